"""Print docs/coverage.md: coverage.py LIST COMPARED-SCRIPT."""

import os
import subprocess
import sys
from pathlib import Path
from textwrap import fill

from symbol_list import Row, dotted, read_list
from values import Values, read_values

REASONS = {
    "undeclared": "No public header declares them, or the driver functions behind them",
    "": "It has no bridge yet",
}
LIMITS = {
    "cudaStreamBeginRecaptureToGraph": (
        "returns 801 if it is given a callback. The callback would receive nodes in the "
        "runtime's terms, which only a runtime that has the function can give"
    ),
}
TREATMENTS = {
    "served": "the shim serves it through the driver",
    "passed": "an older runtime passes it to the driver unchanged, so it needs no wrapper",
    "new": "only functions that came with it, or after it, take it",
    "ambiguous": "the answer depends on the program's own release: see [fallbacks](fallbacks.md)",
    "untested": "it is left to the runtime, and no driver or GPU that the tests have can try it",
}
PROOFS = {"TRY": "GPU", "BAD": "GPU, refusals only", "": "fake only"}

INTRODUCTION = """\
# Coverage

`make docs/coverage.md` writes this page from `symbols.list`, `scripts/values.list` and the GPU
tests. [Fallbacks](fallbacks.md) explains its terms.

Every one of the {drivers} driver functions and {runtimes} runtime functions is forwarded
where the real library has it. {late} runtime functions came later than their major's first
release, and {bridged} of them are bridged, with their `_ptsz` forms. A bridge works where the
driver has the function that it needs; elsewhere the name is a stub.

*Compared* says how a bridge was tested. **GPU**: its results, return codes and last errors equal
those of the major's newest runtime, on a GPU (`make test-gpu`). **GPU, refusals only**: the same,
but no call was required to succeed, because that takes managed memory, a graphics API or other
hardware. **fake only**: against a recording fake driver, as for any bridge that needs a driver
newer than those in `tests/packages.list`.
"""


def driver_function(row: Row) -> str:
    """Return what its bridge needs, or nothing if it has no bridge."""
    return row.value("twin") or row.value("bridge")


def print_unbridged(rows: list[Row]) -> None:
    for row in rows:
        if row.value("unbridged") not in REASONS:
            sys.exit(f"{row.name}: add the reason '{row.value('unbridged')}' to {__file__}")
    print("\n## Not bridged\n\n| Functions | Why |\n|---|---|")
    for key, reason in REASONS.items():
        if names := [f"`{row.name}`" for row in rows if row.value("unbridged") == key]:
            print(f"| {', '.join(dict.fromkeys(names))} | {reason} |")


def check_wrappers(values: Values, rows: dict[str, Row]) -> None:
    major, minor = values.release.split(".")
    for name in values.functions:
        wrapped_before = dict(
            release.split(".") for release in rows[name].value("newer").split(",") if release
        )
        if int(wrapped_before.get(major, 0)) < int(minor):
            sys.exit(f"{name} takes a value of {values.release}: give it a newer= of that or later")


def shortened(names: list[str]) -> str:
    """Print what the names start with only once."""
    start = os.path.commonprefix([name + " " for name in names]).rstrip()
    while start and not all(name[len(start) :][:1].isupper() for name in names):
        start = start[:-1]
    rests = ", ".join(f"`{name[len(start) :]}`" for name in names)
    return (
        f"`{start}`… {rests}"
        if len(names) > 1 and start
        else ", ".join(f"`{name}`" for name in names)
    )


def print_values(rows: dict[str, Row]) -> None:
    print("\n## Newer values\n")
    print("What a release added to older functions, and what happens to it on an older runtime:\n")
    for treatment, meaning in TREATMENTS.items():
        print(f"- **{treatment}**: {meaning}.")
    print("\nA date with a `?` is inferred, since no package has that release's headers.\n")
    print("| Since | Type | Values | Treatment | In calls such as |\n|---|---|---|---|---|")
    for values in read_values():
        if values.treatment not in TREATMENTS:
            sys.exit(f"{values.names[0]}: add the treatment '{values.treatment}' to {__file__}")
        if values.treatment == "served":
            check_wrappers(values, rows)
        functions = ", ".join(f"`{name}`" for name in values.functions)
        print(
            f"| {values.release}{'?' * values.is_inferred} | {values.type} "
            f"| {shortened(values.names)} | {values.treatment} | {functions} |"
        )
    print("\nEach of these functions is wrapped on the runtimes before one release of a major:\n")
    print("| Releases | Functions |\n|---|---|")
    wrapped = [row for row in rows.values() if row.value("newer")]
    for releases in sorted({row.value("newer") for row in wrapped}):
        names = ", ".join(f"`{row.name}`" for row in wrapped if row.value("newer") == releases)
        print(f"| {releases.replace(',', ', ')} | {names} |")


def print_names(title: str, text: str, rows: list[Row]) -> None:
    print(f"\n## {title}\n\n{text}\n\n" + ",\n".join(f"`{row.name}`" for row in rows))


def main() -> None:
    _, rows = read_list(Path(sys.argv[1]))
    plain = [row for row in rows.values() if "_pt" not in row.name]
    late = sorted(
        ((release, row) for row in plain for release in row.releases if release[1]),
        key=lambda pair: (pair[0], pair[1].name),
    )
    late = [pair for pair in late if pair[1].library == "runtime"]
    bridged = [(release, row) for release, row in late if driver_function(row)]
    drivers = sum(row.library == "driver" for row in rows.values())
    counts = {"drivers": drivers, "runtimes": len(rows) - drivers}
    print(INTRODUCTION.format(**counts, late=len(late), bridged=len(bridged)), end="")

    for major in sorted({release[0] for release, _ in bridged}):
        listing = subprocess.check_output([sys.argv[2], str(major)], text=True)
        proofs = dict(line.split() for line in listing.splitlines())
        print(f"\n## Bridges in CUDA {major}\n")
        print("| Function | Since | Needs | In driver | Compared |\n|---|---|---|---|---|")
        for release, row in bridged:
            twin = rows[driver_function(row)]
            since = "any" if twin.value("bridge") else dotted(twin.releases[0])
            proof = PROOFS[proofs.get(row.name, "")]
            if release[0] == major:
                print(f"| `{row.name}` | {dotted(release)} | `{twin.name}` | {since} | {proof} |")
        for release, row in bridged:
            if release[0] == major and row.name in LIMITS:
                print("\n" + fill(f"The bridge of `{row.name}` {LIMITS[row.name]}.", 100))

    print_unbridged([row for _, row in late if not driver_function(row)])
    print_values(rows)
    print_names(
        "Emulated",
        "With `CUDASHIM_FALLBACK=emulate`: these, and the runtime functions that need them above.",
        [row for row in plain if "emulate" in row.attributes],
    )
    print_names(
        "Wrapped",
        "These too, while their [group](architecture.md#adding-a-wrapper) needs to see the calls.",
        [row for row in plain if row.value("wrap")],
    )


if __name__ == "__main__":
    main()
