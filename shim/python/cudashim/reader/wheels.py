"""Lays a wheel out as pip would install it, in a mirror of this machine's directories."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from cudashim.reader.distributions import files_of, installed_in, normal_name

MAX_UNPACKED = 16 << 30
READ_SUFFIXES = (".py", ".ptx", ".cubin", ".fatbin", ".dist-info/RECORD", ".dist-info/METADATA")
_mirrors: list[str] = []


def _place_of(member: str, paths: dict[str, str]) -> Path:
    top, *below = parts = [part for part in member.split("/") if part not in ("", ".", "..")]
    if top.endswith(".data") and below[1:] and below[0] in paths:
        return Path(paths[below[0]], *below[1:])
    return Path(paths["platlib"], *parts)


def _link_the_rest(real: Path, mirror: Path, replaced: set[Path]) -> None:
    """A run path such as $ORIGIN/../nvidia/cublas/lib must lead to what is installed already."""
    for entry in real.glob("*"):
        own = mirror / entry.name
        if own.is_dir():
            _link_the_rest(entry, own, replaced)
        elif not own.exists() and entry not in replaced:
            own.symlink_to(entry)


def _extract(wheel: str, mirror: str, paths: dict[str, str]) -> list[Path]:
    """Write the files that check reads, and give the paths that they would have if installed."""
    import shutil
    import zipfile

    places = []
    with zipfile.ZipFile(wheel) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise ValueError(f"it holds more than {MAX_UNPACKED >> 30} GiB")
        for name in archive.namelist():
            with archive.open(name) as content:
                start = content.read(4)
                if start == b"\x7fELF" or name.endswith(READ_SUFFIXES):
                    places.append(_place_of(name, paths))
                    own = Path(f"{mirror}{places[-1]}")
                    own.parent.mkdir(parents=True, exist_ok=True)
                    with own.open("wb") as file:
                        file.write(start)
                        shutil.copyfileobj(content, file)
    return places


def unpack(wheel: str) -> list[str]:
    """Give the mirror, its directory of packages and the wheel's top-level paths; or a problem."""
    import sysconfig
    import tempfile

    prefix = {"base": sys.prefix, "platbase": sys.exec_prefix}
    paths = {key: os.path.realpath(path) for key, path in sysconfig.get_paths(vars=prefix).items()}
    site = paths["purelib"] = paths["platlib"]
    try:
        _mirrors.append(mirror := os.path.realpath(tempfile.mkdtemp(prefix="cudashim-")))
        Path(mirror + site).mkdir(parents=True)
        places = _extract(wheel, mirror, paths)
        old = installed_in(site).get(normal_name(Path(wheel).name.split("-")[0]))
        replaced = {Path(site, file) for file in files_of(old)} if old else set()
        _link_the_rest(Path("/"), Path(mirror), replaced)
    # zipfile passes on whatever its decompressors raise, and the other wheels are still checked.
    except Exception as error:
        return [f"cannot be read as a wheel: {getattr(error, 'strerror', None) or error}"]
    tops = {
        Path(site, place.relative_to(site).parts[0]) if place.is_relative_to(site) else place
        for place in places
    }
    return [mirror, mirror + site, *sorted(f"{mirror}{top}" for top in tops)]


def remove_all() -> None:
    import shutil

    for mirror in _mirrors:
        shutil.rmtree(mirror, ignore_errors=True)
