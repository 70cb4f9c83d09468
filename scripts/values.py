"""Check scripts/values.list against NVIDIA's headers: values.py RELEASE=INCLUDE-DIRECTORY..."""

import re
import sys
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

LIST = Path(__file__).with_name("values.list")
HEADERS = ("driver_types.h", "texture_types.h", "surface_types.h", "cuda_egl_interop.h")
FLAGS = "flags"


@dataclass
class Values:
    """One entry of the list."""

    release: str
    is_inferred: bool
    treatment: str
    type: str
    names: list[str]
    functions: list[str]


def read_values() -> list[Values]:
    entries = []
    for entry in re.split(r"\n(?=\d)", re.sub(r"#.*", "", LIST.read_text()).strip()):
        values, _, functions = entry.partition("|")
        release, treatment, kind, *names = values.split()
        dated = release.rstrip("?")
        entries.append(Values(dated, dated != release, treatment, kind, names, functions.split()))
    return entries


def body_at(text: str, start: int) -> str:
    depth = 1
    for brace in re.finditer("[{}]", text[start:]):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return text[start : start + brace.start()]
    return text[start:]


def declared(include: Path) -> set[tuple[str, str]]:
    """Return each enumerator and field with its type, and each flag that is a macro."""
    text = "\n".join((include / name).read_text(errors="replace") for name in HEADERS)
    text = re.sub(r"/\*.*?\*/|//[^\n]*|__device_builtin__", "", text, flags=re.DOTALL)
    found = {(FLAGS, name) for name in re.findall(r"#define\s+(cuda\w+)[ \t]+[0-9(]", text)}
    text = re.sub(r"^\s*#.*", "", text, flags=re.MULTILINE)
    for start in re.finditer(r"(enum|struct|union)\s+(\w+)\s*\{", text):
        member = r"(?:^|,)\s*(\w+)" if start[1] == "enum" else r"(\w+)\s*(?:\[[^]]*\])*\s*;"
        found |= {(start[2], name) for name in re.findall(member, body_at(text, start.end()))}
    return {pair for pair in found if not re.search("[rR]eserved[0-9]*$|^unused$|Max$", pair[1])}


def added(older: Path, newer: Path) -> list[tuple[str, str]]:
    """A type that is new comes with new functions, so only the members of older types count."""
    before = declared(older)
    types = {kind for kind, _ in before}
    return sorted(pair for pair in declared(newer) - before if pair[0] in types)


def main() -> None:
    dates = {(one.type, name, one.release) for one in read_values() for name in one.names}
    toolkits = [argument.split("=") for argument in sys.argv[1:]]
    missing = [
        f"{release} added {name} to {kind}, and {LIST.name} does not say so"
        for (earlier, older), (release, newer) in pairwise(toolkits)
        if earlier.split(".")[0] == release.split(".")[0]
        for kind, name in added(Path(older), Path(newer))
        if (kind, name, release) not in dates
    ]
    sys.exit("\n".join(missing) or 0)


if __name__ == "__main__":
    main()
