"""Finds the parts in a package, by its files and not its name, and lays each out for the store."""

from __future__ import annotations

import lzma
import os
import re
import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from cudashim.install import InstallError, catalogue, elf
from cudashim.install.archives import entries


@dataclass
class Part:
    name: str
    version: str
    architecture: str
    # By their places in the part: the files' paths in the package, and the links' targets.
    files: dict[str, PurePosixPath] = field(default_factory=dict)
    links: dict[str, str] = field(default_factory=dict)

    @property
    def label(self) -> str:
        return f"{self.name}-{self.version}"

    def has_library(self, soname: str) -> bool:
        places = [*self.files, *self.links]
        return any(f"{place}.".lower().startswith(f"lib/{soname}.".lower()) for place in places)


@contextmanager
def _reading(package: Path) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError) as error:
        raise InstallError(
            f"{package.name} is damaged, or is no wheel, conda package or tar archive ({error})"
        ) from None


def _place_of(path: PurePosixPath) -> tuple[str, str] | None:
    """The part that a file belongs to, and its place there."""
    if "stubs" in path.parts:
        return None
    if path.parts[-2:] == ("bin", "ptxas"):
        return "ptxas", "bin/ptxas"
    if re.fullmatch(r"lib(cuda|cudadebugger|nvidia-[\w-]+)\.so[.\d]*", path.name):
        return "compat", f"lib/{path.name}"
    # NVSHMEM opens plugins that lie beside it.
    if re.fullmatch(r"nvshmem_\w+\.so[.\d]*", path.name):
        return "nvshmem", f"lib/{path.name}"
    libraries = catalogue.libraries_with(path.name)
    return (libraries[0].part, f"lib/{path.name}") if libraries else None


def _version_in(path: PurePosixPath, start: bytes) -> str | None:
    if path.parent.suffix == ".dist-info" and path.name == "METADATA":
        found = re.search(r"-(\d\w*(\.\w+)*)\.dist-info", path.parent.name)
    elif str(path) == "info/index.json":
        found = re.search(r'"version": *"(\d\w*(\.\w+)*)"', start.decode(errors="replace"))
    else:
        found = re.match(r"[^/]*-linux-\w+-(\d+(\.\d+)*)[^/]*-archive/", str(path))
    return found[1] if found else None


def parts_in(package: Path, libraries: Path) -> list[Part]:
    parts: dict[str, Part] = {}
    links: list[tuple[str, str, str]] = []
    licences: dict[str, PurePosixPath] = {}
    version = variant = ""
    with _reading(package):
        for entry in entries(package, libraries):
            path, place = entry.path, _place_of(entry.path)
            start = entry.contents.read(1 << 16) if entry.contents else b""
            version = version or _version_in(path, start) or ""
            if major := re.match(r"[^/]*(?:_cu(\d\d)-|_cuda(\d\d)-archive)", str(path)):
                variant = f"+cu{major[1] or major[2]}"
            if place and entry.target:
                links.append((*place, PurePosixPath(entry.target).name))
            elif place and (architecture := elf.architecture_of(start)):
                part = parts.setdefault(place[0], Part(place[0], "", architecture))
                part.files.setdefault(place[1], path)
            elif (
                start and re.search("(?i)licen[cs]e|eula", path.name) and "recipe" not in path.parts
            ):
                licences.setdefault(path.name, path)

    for name, link, target in links:
        if name in parts and link not in parts[name].files and link != f"lib/{target}":
            parts[name].links[link] = target
    for part in parts.values():
        part.version = _version_of(part, version, variant)
        part.files.update(licences)
    return [part for part in parts.values() if part.version]


def _version_of(part: Part, version: str, variant: str) -> str:
    if part.name != "compat":
        return version and version + variant * catalogue.is_released_apart(part.name)
    # NVIDIA names the real file for the driver's version, and an archive may lack the links.
    drivers = [
        place for place in part.files if re.fullmatch(r"lib/libcuda\.so\.\d+\.[.\d]+", place)
    ]
    if drivers and "lib/libcuda.so.1" not in part.files:
        part.links.setdefault("lib/libcuda.so.1", PurePosixPath(drivers[0]).name)
    return drivers[0].partition(".so.")[2] if drivers else ""


def unpack(package: Path, libraries: Path, part: Part, directory: Path) -> None:
    """Only the last component of a name is used, so no package can write elsewhere."""
    directory.mkdir()
    (directory / ("bin" if part.name == "ptxas" else "lib")).mkdir()
    places = {path: place for place, path in part.files.items()}
    with _reading(package):
        for entry in entries(package, libraries):
            if entry.contents and (place := places.pop(entry.path, None)):
                mode = 0o777 if "/" in place else 0o666
                created = os.open(directory / place, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
                with open(created, "wb") as file:
                    shutil.copyfileobj(entry.contents, file, 1 << 20)
                    file.flush()
                    os.fsync(file.fileno())
    for link, target in part.links.items():
        (directory / link).symlink_to(target)
