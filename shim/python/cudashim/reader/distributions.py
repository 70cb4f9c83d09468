"""Finds the files of a module, and of the distribution that installed it, without importing it."""

from __future__ import annotations

import functools
import importlib.machinery
import os
import re
from pathlib import Path

from cudashim.reader.files import lines_of
from cudashim.reader.search_path import directories, editable_parents, sites


def normal_name(name: str) -> str:
    return re.sub(r"[-_.]+", "_", name).lower()


def distribution_named_by(path: str | Path) -> str:
    """The name of a wheel, or of a .dist-info, starts with that of its distribution."""
    return normal_name(Path(path).name.split("-")[0])


@functools.cache
def installed_in(site: str) -> dict[str, Path]:
    """Map the name of each distribution in a directory to its .dist-info."""
    return {distribution_named_by(info): info for info in Path(site).glob("*.dist-info")}


def files_of(info: Path) -> list[str]:
    return [line.rsplit(",", 2)[0] for line in lines_of(info / "RECORD")]


@functools.cache
def _top_levels(info: Path) -> set[str]:
    names = {file.split("/")[0] for file in files_of(info)} - {"__pycache__"}
    return {name for name in names if name.isidentifier() or name.endswith((".so", ".libs"))}


def _requirements_named_after(package: str, info: Path) -> list[Path]:
    """Optional ones count too: a package `solver` may have its kernels in `solver-cuda13`."""
    required = re.findall(
        r"^Requires-Dist: *([\w.-]+)", "\n".join(lines_of(info / "METADATA")), re.M
    )
    pattern = rf"(lib)?{re.escape(normal_name(package))}(lib|_.*)?"
    names = [name for name in map(normal_name, required) if re.fullmatch(pattern, name)]
    places = [installed_in(site) for site in dict.fromkeys([str(info.parent), *sites()])]
    return [place[name] for name in names for place in places if name in place]


def family(site: str, package: str) -> list[str]:
    """Give the top-level files and directories that were installed together with a package."""
    found = [info for info in installed_in(site).values() if package in _top_levels(info)]
    for info in found:
        found += [other for other in _requirements_named_after(package, info) if other not in found]
    places = {info.parent / name for info in found for name in _top_levels(info)}
    return sorted(str(place) for place in places if place.exists())


def _places_of(name: str) -> list[Path]:
    if not all(part.isidentifier() for part in name.split(".")):
        return []
    top, *below = name.split(".")
    # `python -c` looks in the working directory first.
    first = [] if os.environ.get("PYTHONSAFEPATH") else [os.getcwd()]
    # Given a dotted name, importlib would import the parents.
    find_spec = importlib.machinery.PathFinder.find_spec
    spec = find_spec(top, [*first, *directories(), *editable_parents(top)])
    for part in below:
        spec = find_spec(part, list(spec.submodule_search_locations or []) if spec else [])
    if spec and spec.submodule_search_locations:
        return [Path(place).absolute() for place in spec.submodule_search_locations]
    return [Path(spec.origin).absolute()] if spec and spec.origin and spec.has_location else []


def find(name: str) -> list[str]:
    """Give the directory that a module is imported from, and then each place that has its code."""
    places = _places_of(name)
    if not places:
        return []
    site = str(places[0].parents[name.count(".")])
    return [site, *dict.fromkeys([*map(str, places), *family(site, name)])]
