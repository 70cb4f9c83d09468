"""What NVIDIA's libraries and headers say about their release and their functions."""

import contextlib
import ctypes
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from symbol_list import Release, Rows, release_of, split_name, version_of


@dataclass
class Library:
    path: Path
    kind: str
    names: set[str]
    release: Release
    # A link stub, a library for another machine and an 11.x runtime cannot be asked for anything.
    answers: bool


@dataclass
class Headers:
    """cudaTypedefs.h, which has a type for each variant of a driver function, and its cuda.h."""

    path: Path
    release: Release
    lookups: dict[str, int]


def read_headers(path: Path, rows: Rows) -> Headers:
    declarations = path.with_name("cuda.h").read_text()
    version = re.search(r"#define CUDA_VERSION\s+(\d+)", declarations)
    if not version:
        raise ValueError(f"the cuda.h beside {path} has no CUDA_VERSION")
    types = re.findall(r"\*\s*PFN_(cu\w+)_v(\d+)(_pt\w\w)?\)", path.read_text())
    listed = {(*split_name(row.name), row.lookup): row.name for row in rows.values()}

    # A type is named for its version, and an export for its place among the variants.
    lookups: dict[str, int] = {}
    for base, number, form in sorted(types, key=lambda found: int(found[1])):
        name = listed.get((base, form, int(number)))
        if not name:
            variants = [base, *(f"{base}_v{place}" for place in range(2, 10))]
            declared = [v + form for v in variants if re.search(rf"\b{v}\b", declarations)]
            free = [v for v in declared if v not in lookups and not (v in rows and rows[v].lookup)]
            name = free[0] if free else None
        if name:
            lookups[name] = int(number)
    # A new function may have no type yet, as four had in 12.4. They answered to their release.
    known = {split_name(name)[0] for name in [*rows, *lookups]}
    for name in set(re.findall(r"CUDAAPI (cu[A-Za-z0-9]+)\(", declarations)) - known:
        lookups[name] = int(version[1])
        if f"__CUDA_API_PTSZ({name})" in declarations:
            lookups[f"{name}_ptsz"] = int(version[1])
    return Headers(path, release_of(int(version[1])), lookups)


def read_library(path: Path, rows: Rows, headers: list[Headers]) -> Library:
    listing = subprocess.run(["nm", "-D", "--defined-only", path], capture_output=True, text=True)
    found = re.findall(r" T ((?:__)?cu(?:da)?[A-Z]\w+)(?:@@libcudart\.so\.(\d+))?", listing.stdout)
    if not found:
        raise ValueError(f"{path} exports no CUDA function")
    names, major = {name for name, _ in found}, int(found[0][1] or 0)
    kind = "runtime" if major else "driver"

    version = ctypes.c_int(0)
    query = "cudaRuntimeGetVersion" if major else "cuDriverGetVersion"
    with contextlib.suppress(OSError, AttributeError):
        if major != 11 and ctypes.CDLL(str(path))[query](ctypes.byref(version)) == 0:
            return Library(path, kind, names, release_of(version.value), answers=True)
    # Its names date it, unless some are new: then it is as new as the headers that came with it.
    firsts = [rows[name].since(major) for name in names & rows.keys()]
    release = max(filter(None, firsts), default=(major, 0))
    new = names - rows.keys()
    fitting = [one for one in headers if one.release >= release and major in (0, one.release[0])]
    if new and fitting:
        release = max(fitting, key=lambda one: len(new & one.lookups.keys())).release
    return Library(path, kind, names, release, answers=False)


def ask_lookup_version(library: Library, name: str) -> int:
    """Ask the driver from which version cuGetProcAddress gives the function. 0: from none."""
    driver, address = ctypes.CDLL(str(library.path)), ctypes.c_void_p()
    wanted = ctypes.cast(driver[name], ctypes.c_void_p).value
    base, form = split_name(name)
    flags = ctypes.c_uint64(2 if form else 1)
    for version in range(2000, version_of(library.release) + 1, 10):
        driver.cuGetProcAddress(base.encode(), ctypes.byref(address), version, flags)
        if address.value == wanted:
            return version
    return 0


def read_paths(paths: list[Path], rows: Rows) -> tuple[list[Library], list[Headers]]:
    """Read the libraries and the headers, oldest first, in those files and directories."""
    files: set[Path] = set()
    for path in paths:
        patterns = ["libcuda.so*", "libcudart.so*", "cudaTypedefs.h"]
        found = [path] if path.is_file() else [f for name in patterns for f in path.rglob(name)]
        if not found:
            raise ValueError(f"there is no libcuda or libcudart in {path}")
        files.update(file.resolve() for file in found)
    headers = [read_headers(file, rows) for file in sorted(files) if file.suffix == ".h"]
    headers.sort(key=lambda one: one.release)
    libraries = [read_library(file, rows, headers) for file in sorted(files) if file.suffix != ".h"]
    # Of two libraries of one release, the one that can be asked knows more.
    return sorted(libraries, key=lambda one: (one.release, not one.answers)), headers
