"""Compare symbols.list with NVIDIA's libraries, or add their release to it.

    symbols.py check|add LIST PATH...

A PATH is a libcuda, a libcudart, or a directory that holds some, such as a toolkit.
Exit 0: they agree, or were added. Exit 1: they differ. Exit 2: a PATH cannot be used.
"""

import argparse
import contextlib
import ctypes
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

Release = tuple[int, int]


@dataclass
class Row:
    name: str
    library: str
    releases: list[Release]
    attributes: list[str]
    # A parameter list, a comment, or both: kept as written.
    rest: str = ""

    def since(self, major: int) -> Release | None:
        """Return the first release that has it: for the runtime, within that major."""
        own = [r for r in self.releases if self.library == "driver" or r[0] == major]
        return own[0] if own else None

    def line(self) -> str:
        releases = ",".join(map(dotted, sorted(self.releases)))
        attributes = " ".join([*self.attributes, self.rest])
        return f"{self.name:53} {self.library:7} {releases:14} {attributes}".rstrip()


@dataclass
class Library:
    path: Path
    kind: str
    names: set[str]
    release: Release


def dotted(release: Release) -> str:
    return f"{release[0]}.{release[1]}"


def read_list(path: Path) -> tuple[list[str], dict[str, Row]]:
    """Return the lines before the first function, and the functions."""
    header: list[str] = []
    rows: dict[str, Row] = {}
    for line in path.read_text().splitlines():
        if re.match(r"(__)?cu", line):
            fields = re.split(r"[(#]", line)[0]
            name, library, releases, *attributes = fields.split()
            pairs = [(int(a), int(b)) for a, b in re.findall(r"(\d+)\.(\d+)", releases)]
            rows[name] = Row(name, library, pairs, attributes, line[len(fields) :])
        elif not rows:
            header.append(line)
    return header, rows


def read_library(path: Path, rows: dict[str, Row]) -> Library:
    listing = subprocess.run(["nm", "-D", "--defined-only", path], capture_output=True, text=True)
    found = re.findall(r" T ((?:__)?cu(?:da)?[A-Z]\w+)(?:@@libcudart\.so\.(\d+))?", listing.stdout)
    if not found:
        raise ValueError(f"{path} exports no CUDA function")
    names, major = {name for name, _ in found}, int(found[0][1] or 0)
    kind = "runtime" if major else "driver"

    # Date by its names a link stub, a foreign library, or an 11.x runtime, which would need a GPU.
    version = ctypes.c_int(0)
    query = "cudaRuntimeGetVersion" if major else "cuDriverGetVersion"
    with contextlib.suppress(OSError):
        if major != 11 and ctypes.CDLL(str(path))[query](ctypes.byref(version)) == 0:
            return Library(path, kind, names, divmod(version.value // 10, 100))
    firsts = [rows[name].since(major) for name in names & rows.keys()]
    return Library(path, kind, names, max(filter(None, firsts), default=(major, 0)))


def find_libraries(path: Path) -> list[Path]:
    files = [path] if path.is_file() else [*path.rglob("libcuda.so*"), *path.rglob("libcudart.so*")]
    if not files:
        raise ValueError(f"there is no libcuda or libcudart in {path}")
    return sorted({file.resolve() for file in files})


def check(library: Library, rows: dict[str, Row]) -> bool:
    listed = {
        row.name
        for row in rows.values()
        if row.library == library.kind
        and (since := row.since(library.release[0]))
        and since <= library.release
        and ("private" not in row.attributes or row.name in library.names)
    }
    agrees = listed == library.names
    summary = f"CUDA {dotted(library.release)} {library.kind}, {len(library.names)} functions"
    print(f"{library.path}: {summary}{', as listed' if agrees else ''}")
    for name in sorted(listed ^ library.names):
        print(f"  {'not exported' if name in listed else 'not in the list'}: {name}")
    return agrees


def lookup_attribute(library: Library, name: str) -> list[str]:
    """Ask the driver from which version cuGetProcAddress gives the function."""
    driver, address = ctypes.CDLL(str(library.path)), ctypes.c_void_p()
    wanted = ctypes.cast(driver[name], ctypes.c_void_p).value
    flags = ctypes.c_uint64(2 if "_pt" in name else 1)
    for version in range(2000, library.release[0] * 1000 + library.release[1] * 10 + 1, 10):
        driver.cuGetProcAddress(name.split("_")[0].encode(), ctypes.byref(address), version, flags)
        if address.value == wanted:
            return [f"lookup={version}"]
    return []


def add(library: Library, header: list[str], rows: dict[str, Row]) -> None:
    major = library.release[0]
    if not any(line.split()[:2] == ["major", str(major)] for line in header):
        header.insert(-1, f"major {major} libcudart.so.{major}")
    for name in sorted(library.names):
        row = rows.setdefault(name, Row(name, library.kind, [], []))
        if not row.since(major):
            row.releases.append(library.release)
            if library.kind == "driver":
                row.attributes += lookup_attribute(library, name)
            print(f"added {name} {dotted(library.release)}")


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("action", choices=["check", "add"])
    parser.add_argument("list", type=Path)
    parser.add_argument("paths", type=Path, nargs="+")
    options = parser.parse_args()
    try:
        header, rows = read_list(options.list)
        files = [file for path in options.paths for file in find_libraries(path)]
        libraries = [read_library(file, rows) for file in files]
    except (OSError, ValueError) as error:
        print(f"symbols.py: {error}", file=sys.stderr)
        return 2
    if options.action == "check":
        return [check(library, rows) for library in libraries].count(False) > 0
    for library in sorted(libraries, key=lambda library: library.release):
        add(library, header, rows)
    for kind in "driver", "runtime":
        header += [*(rows[name].line() for name in sorted(rows) if rows[name].library == kind), ""]
    options.list.write_text("\n".join(header))
    return 0


if __name__ == "__main__":
    sys.exit(main())
