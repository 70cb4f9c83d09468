"""Lays wheels out as pip would install them, each in a mirror of this machine's directories."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from cudashim.reader.distributions import distribution_named_by, files_of, installed_in

MAX_UNPACKED = 16 << 30
READ_SUFFIXES = (".py", ".ptx", ".cubin", ".fatbin", ".dist-info/RECORD", ".dist-info/METADATA")
_mirrors: list[str] = []
_answers: dict[str, list[str]] = {}


def _place_of(member: str, paths: dict[str, str]) -> Path:
    top, *below = parts = [part for part in member.split("/") if part not in ("", ".", "..")]
    if top.endswith(".data") and below[1:] and below[0] in paths:
        return Path(paths[below[0]], *below[1:])
    return Path(paths["platlib"], *parts)


def _links_into(
    mirror: Path, trees: list[Path], replaced: set[Path]
) -> Iterator[tuple[Path, Path]]:
    """Give each link that makes the mirror show those trees too, and its target.

    A run path such as $ORIGIN/../nvidia/cublas/lib must lead to what is installed beside the wheel.
    """
    by_name: dict[str, list[Path]] = {}
    for entry in (entry for tree in trees for entry in tree.glob("*") if entry not in replaced):
        by_name.setdefault(entry.name, []).append(entry)
    for name, entries in by_name.items():
        own = mirror / name
        if own.is_dir() or (not own.exists() and entries[1:] and entries[0].is_dir()):
            yield from _links_into(own, entries, replaced)
        elif not own.exists():
            yield own, entries[0]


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


def _unpack_alone(wheel: str, paths: dict[str, str]) -> list[str]:
    import tempfile

    site = paths["platlib"]
    try:
        _mirrors.append(mirror := os.path.realpath(tempfile.mkdtemp(prefix="cudashim-")))
        Path(mirror + site).mkdir(parents=True)
        places = _extract(wheel, mirror, paths)
    # zipfile passes on whatever its decompressors raise, and the other wheels are still checked.
    except Exception as error:
        return [f"cannot be read as a wheel: {getattr(error, 'strerror', None) or error}"]
    tops = {
        Path(site, place.relative_to(site).parts[0]) if place.is_relative_to(site) else place
        for place in places
    }
    return [mirror, mirror + site, *sorted(f"{mirror}{top}" for top in tops)]


def unpack(*wheels: str) -> list[str]:
    """Each wheel sees one wheel of every other distribution among these, and what is installed."""
    import sysconfig

    prefix = {"base": sys.prefix, "platbase": sys.exec_prefix}
    paths = {key: os.path.realpath(path) for key, path in sysconfig.get_paths(vars=prefix).items()}
    site = paths["purelib"] = paths["platlib"]
    _answers.update({wheel: _unpack_alone(wheel, paths) for wheel in wheels})
    mirrors = {wheel: Path(answer[0]) for wheel, answer in _answers.items() if answer[1:]}
    by_distribution = {distribution_named_by(wheel): mirror for wheel, mirror in mirrors.items()}
    old = [info for name, info in installed_in(site).items() if name in by_distribution]
    replaced = {Path(site, file) for info in old for file in files_of(info)}
    # All are found before any is made, so that no path leads through a link to the real files.
    links: list[tuple[Path, Path]] = []
    for wheel, mirror in mirrors.items():
        others = [
            tree for name, tree in by_distribution.items() if name != distribution_named_by(wheel)
        ]
        links += _links_into(mirror, [*others, Path("/")], replaced)
    for link, target in links:
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(target)
    return []


def unpacked(wheel: str) -> list[str]:
    """Give the mirror, its directory of packages and the wheel's top-level paths; or a problem."""
    return _answers[wheel]


def remove_all() -> None:
    import shutil

    for mirror in _mirrors:
        shutil.rmtree(mirror, ignore_errors=True)
