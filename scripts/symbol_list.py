"""Read and write symbols.list, whose first lines describe its format."""

import re
from dataclasses import dataclass
from pathlib import Path

Release = tuple[int, int]


def dotted(release: Release) -> str:
    return f"{release[0]}.{release[1]}"


def release_of(version: int) -> Release:
    return divmod(version // 10, 100)


def version_of(release: Release) -> int:
    return release[0] * 1000 + release[1] * 10


def split_name(name: str) -> tuple[str, str]:
    """Return the name that a lookup takes, and the suffix of a per-thread form, if it is one."""
    return name.split("_")[0], name[-5:] if name.endswith(("_ptds", "_ptsz")) else ""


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

    def value(self, key: str) -> str:
        found = [item for item in self.attributes if item.startswith(f"{key}=")]
        return found[0].split("=")[1].split("/")[0] if found else ""

    @property
    def lookup(self) -> int:
        return int(self.value("lookup") or 0)

    def line(self) -> str:
        releases = ",".join(map(dotted, sorted(self.releases)))
        attributes = " ".join([*self.attributes, self.rest])
        return f"{self.name:53} {self.library:7} {releases:14} {attributes}".rstrip()


Rows = dict[str, Row]


def read_list(path: Path) -> tuple[list[str], Rows]:
    """Return the lines before the first function, and the functions."""
    header: list[str] = []
    rows: Rows = {}
    for line in path.read_text().splitlines():
        if re.match(r"(__)?cu", line):
            fields = re.split(r"[(#]", line)[0]
            name, library, releases, *attributes = fields.split()
            pairs = [(int(a), int(b)) for a, b in re.findall(r"(\d+)\.(\d+)", releases)]
            rows[name] = Row(name, library, pairs, attributes, line[len(fields) :])
        elif not rows:
            header.append(line)
    return header, rows


def write_list(path: Path, header: list[str], rows: Rows) -> None:
    lines = list(header)
    for kind in "driver", "runtime":
        lines += [*(rows[name].line() for name in sorted(rows) if rows[name].library == kind), ""]
    path.write_text("\n".join(lines))
