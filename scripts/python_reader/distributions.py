"""Finds the files of a Python module without importing it."""

import importlib.machinery
import importlib.metadata
import importlib.util
import re
import sys
from pathlib import Path


def places_of(name: str) -> list[Path]:
    """Return the module's file, or its package's directories; nothing if there is no module."""
    if not all(part.isidentifier() for part in name.split(".")):
        return []
    top, *below = name.split(".")
    # As `python -c` does. Given a dotted name, find_spec would import the parents.
    sys.path.insert(0, "")
    try:
        spec = importlib.util.find_spec(top)
    except ValueError:
        spec = None
    finally:
        del sys.path[0]
    for part in below:
        directories = list(spec.submodule_search_locations or []) if spec else []
        spec = importlib.machinery.PathFinder.find_spec(part, directories)
    if spec and spec.submodule_search_locations:
        return [Path(place) for place in spec.submodule_search_locations]
    return [Path(spec.origin)] if spec and spec.origin and spec.has_location else []


def _top_levels(distribution: importlib.metadata.Distribution) -> set[str]:
    lines = (distribution.read_text("RECORD") or "").splitlines()
    names = {re.split("[/,]", line)[0] for line in lines}
    return {name for name in names if name.isidentifier() or name.endswith(".so")}


def _requirements_named_after(
    name: str, distribution: importlib.metadata.Distribution
) -> list[importlib.metadata.Distribution]:
    """Those that are installed, with the optional ones: jax-cuda12-plugin, for jax."""
    found = []
    for requirement in distribution.requires or []:
        required = re.split(r"[^\w.-]", requirement)[0]
        if re.fullmatch(rf"(lib)?{name}(lib|[-_](cu|nvidia).*)?", required, re.IGNORECASE):
            found += list(importlib.metadata.distributions(name=required))
    return found


def companions_of(name: str) -> list[Path]:
    """Return where a top-level package keeps code outside itself, as cupy does in cupy_backends."""
    pending = [each for each in importlib.metadata.distributions() if name in _top_levels(each)]
    seen: set[str] = set()
    places: set[Path] = set()
    while pending:
        distribution = pending.pop()
        if distribution.metadata["Name"] not in seen:
            seen.add(distribution.metadata["Name"])
            others = _top_levels(distribution) - {name, "__pycache__"}
            places |= {Path(str(distribution.locate_file(other))) for other in others}
            pending += _requirements_named_after(name, distribution)
    return sorted(place for place in places if place.exists())
