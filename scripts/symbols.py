"""Compare symbols.list with NVIDIA's libraries and headers, or add their release to it.

    symbols.py check|add LIST PATH...

A PATH is a libcuda, its link stub, a libcudart, a cudaTypedefs.h, or a directory that holds some,
such as a toolkit. With no real driver, the headers say what a lookup gives.
Exit 0: they agree, or were added. Exit 1: they differ. Exit 2: a PATH cannot be used.
"""

import argparse
import sys
from pathlib import Path

from nvidia_files import Headers, Library, ask_lookup_version, read_paths
from symbol_list import Release, Row, Rows, dotted, read_list, write_list


def check_library(library: Library, rows: Rows) -> bool:
    # The list does not say which of its oldest names a still older driver lacks.
    oldest = min(release for row in rows.values() for release in row.releases)
    is_older = library.release < oldest
    listed = {
        row.name
        for row in rows.values()
        if row.library == library.kind
        and (since := row.since(library.release[0]))
        and since <= max(library.release, oldest)
        and (row.name in library.names or not ("private" in row.attributes or is_older))
    }
    agrees = listed == library.names
    summary = f"CUDA {dotted(library.release)} {library.kind}, {len(library.names)} functions"
    print(f"{library.path}: {summary}{', as listed' if agrees else ''}")
    for name in sorted(listed ^ library.names):
        print(f"  {'not exported' if name in listed else 'not in the list'}: {name}")
    return agrees


def check_headers(headers: Headers, rows: Rows) -> bool:
    """Headers leave out old variants and other APIs, so only what they add is a difference."""
    unlisted = sorted(headers.lookups.keys() - rows.keys())
    if unlisted:
        print(f"{headers.path}: CUDA {dotted(headers.release)} driver headers")
    for name in unlisted:
        print(f"  not in the list: {name}")
    return not unlisted


def add_name(rows: Rows, name: str, kind: str, release: Release, lookup: int = 0) -> None:
    row = rows.setdefault(name, Row(name, kind, [], []))
    row.releases.append(release)
    if lookup:
        row.attributes.append(f"lookup={lookup}")
    print(f"added {name} {dotted(release)}")


def add_library(library: Library, headers: Headers | None, rows: Rows) -> None:
    for name in sorted(library.names):
        if name in rows and rows[name].since(library.release[0]):
            continue
        if library.kind == "runtime":
            add_name(rows, name, "runtime", library.release)
        elif library.answers:
            add_name(rows, name, "driver", library.release, ask_lookup_version(library, name))
        elif headers:
            add_name(rows, name, "driver", library.release, headers.lookups.get(name, 0))
        else:
            raise ValueError(
                f"{library.path} cannot say its release, or how {name} is looked up: "
                "name its cudaTypedefs.h too"
            )


def add(path: Path, libraries: list[Library], every_headers: list[Headers]) -> None:
    header, rows = read_list(path)
    headers_of = {one.release: one for one in every_headers}
    for release in sorted({*headers_of, *(one.release for one in libraries)}):
        headers = headers_of.get(release)
        own = [one for one in libraries if one.release == release]
        for library in own:
            add_library(library, headers, rows)
        # A library shows what is exported. Headers only stand in for one.
        if headers and not any(library.kind == "driver" for library in own):
            for name in sorted(headers.lookups.keys() - rows.keys()):
                add_name(rows, name, "driver", release, headers.lookups[name])
    for major in sorted({release[0] for row in rows.values() for release in row.releases}):
        if not any(line.split()[:2] == ["major", str(major)] for line in header):
            header.insert(-1, f"major {major} libcudart.so.{major}")
    write_list(path, header, rows)


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("action", choices=["check", "add"])
    parser.add_argument("list", type=Path)
    parser.add_argument("paths", type=Path, nargs="+")
    options = parser.parse_args()
    try:
        _, rows = read_list(options.list)
        libraries, headers = read_paths(options.paths, rows)
        if options.action == "add":
            add(options.list, libraries, headers)
            return 0
    except (OSError, ValueError) as error:
        print(f"symbols.py: {error}", file=sys.stderr)
        return 2
    agreements = [check_library(library, rows) for library in libraries]
    agreements += [check_headers(one, rows) for one in headers]
    return 0 if all(agreements) else 1


if __name__ == "__main__":
    sys.exit(main())
