"""The command line, the question and the exit status."""

from __future__ import annotations

import argparse
import os
import signal
import sys
from pathlib import Path
from typing import NoReturn

from cudashim.install import InstallError, catalogue
from cudashim.install.machine import Node, Releases
from cudashim.install.parts import Part, parts_in
from cudashim.install.plan import NO_TERMINAL, Plan
from cudashim.install.store import Store, xdg_directory

EXIT_NOT_INSTALLED, EXIT_TROUBLE = 1, 2


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InstallError(f"{message} (see cudashim install --help)")


def _parse(arguments: list[str]) -> argparse.Namespace:
    """shim/cli/install/install.c has the help."""
    parser = _Parser(add_help=False)
    parser.add_argument("-y", "--yes", action="store_true")
    parser.add_argument("--dry-run", action="store_true")
    parser.add_argument("--driver", action="append", default=[])
    parser.add_argument("--into")
    parser.add_argument("--from", action="append", default=[], dest="files")
    parser.add_argument("parts", nargs="*")
    options = parser.parse_intermixed_args(arguments)
    if options.into == "" or "" in options.files:
        parser.error("--into and --from take a path")
    options.parts = [_part_name(word) for word in options.parts if word.strip()]
    return options


def _part_name(word: str) -> str:
    """A SONAME is often pasted from the loader's message, with its colon."""
    name = Path(word.strip().strip(":,")).name
    if name.lower() in ("compiler", "compat"):
        return name.lower()
    if catalogue.libraries_with(name):
        return name
    if name.startswith(("libcuda.so", "libnvidia-")):
        raise InstallError(
            f"{name} comes with NVIDIA's driver. For a newer one, the part is compat"
        )
    raise InstallError(
        f"a part is compiler, compat, or one of NVIDIA's libraries, such as libcublas.so.12, not "
        f"'{word}'"
    )


def _is_named(part: Part, name: str) -> bool:
    if name == "compiler":
        return part.name in ("ptxas", "nvjitlink")
    return name == part.name or part.has_library(name)


def _plan_from_files(plan: Plan, files: list[str], names: list[str], nodes: list[Node]) -> None:
    """With names, a file gives those parts and what their libraries need. Without, all it has."""
    sonames = [name for name in names if name.startswith("lib")]
    needed = {
        wheel.part
        for soname in sonames
        for wheel in catalogue.library_wheels(soname, catalogue.MAJORS[-1])
    }
    absent = set(names)
    for package in (Path(file).expanduser() for file in files):
        package.stat()
        parts = parts_in(package, plan.libraries) if package.is_file() else []
        if not parts:
            raise InstallError(f"{package} is no package with ptxas, a driver or a CUDA library")
        for part in parts:
            matching = {name for name in names if _is_named(part, name)}
            absent -= matching
            if matching or not names or part.name in needed:
                plan.add_from(package, part, nodes, part.name in needed)
    if absent:
        raise InstallError(f"{', '.join(sorted(absent))} is not in {', '.join(files)}")


def _plan_from_network(plan: Plan, names: list[str], nodes: list[Node]) -> None:
    if not nodes and (not names or "compat" in names):
        raise InstallError(
            "this machine has no NVIDIA driver. Name the one that the GPU nodes have, as "
            "nvidia-smi shows it there: --driver 550"
        )
    majors = {node.major for node in nodes} or set(catalogue.MAJORS)
    for node in nodes:
        if "compat" in names or (not names and node.major < catalogue.MAJORS[-1]):
            majors |= plan.add_compat(node)
    if "compiler" in names or not names:
        # Under `run`, a driver from the store takes the place of the node's own.
        for version in plan.store.versions_of("compat"):
            if any(node.branch in (plan.store.branches_of(version) or []) for node in nodes):
                majors.add(plan.releases.major_of(catalogue.version_key(version)[0]))
        if not majors & set(catalogue.MAJORS):
            raise InstallError(f"there is no compiler here for a CUDA {max(majors)} driver")
        for major in sorted(majors & set(catalogue.MAJORS)):
            for wheel in catalogue.compiler_wheels(major):
                plan.add_wheel(wheel)
    for soname in (name for name in names if name not in ("compiler", "compat")):
        # A library for an earlier major works on a later driver too.
        plan.add_library(soname, min((node.major for node in nodes), default=12))


def _describe(plan: Plan) -> None:
    for place in sorted(plan.present):
        print(f"{place.name} is already in {place.parent}")
    if not plan.steps:
        return
    print(f"To install in {plan.store.root}:")
    for step in plan.steps.values():
        size = f"{step.size / 1e6:.1f} MB" if step.size else "size unknown"
        print(f"  {step.place.name:24} {size:>9}  {step.source}")
    print("Using these files accepts their licences, which are kept beside them:")
    for licence in dict.fromkeys(step.licence for step in plan.steps.values()):
        names = (step.place.name for step in plan.steps.values() if step.licence == licence)
        print(f"  {', '.join(names)}: {licence}")


def _agrees() -> bool:
    if not os.isatty(0):
        raise InstallError(NO_TERMINAL)
    print("Install? [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _install(command: str, libraries: Path, releases: Releases, arguments: list[str]) -> int:
    options = _parse(arguments)
    searched = [
        xdg_directory("XDG_DATA_HOME", ".local/share") / "cudashim",
        libraries / "cudashim/store",
    ]
    root = Path(options.into).expanduser().absolute() if options.into else searched[0]
    nodes = [releases.node_for(text) for text in options.driver]
    if not nodes and (node := releases.this_node(command)):
        nodes = [node]

    can_go_on = options.yes or options.dry_run or os.isatty(0)
    plan = Plan(Store(root), libraries, releases, may_fetch_client=can_go_on)
    if options.files:
        _plan_from_files(plan, options.files, options.parts, nodes)
    else:
        _plan_from_network(plan, options.parts, nodes)
    _describe(plan)
    if root.resolve() not in [store.resolve() for store in searched]:
        print(f"The shim does not look in {root}, only in {searched[0]} and {searched[1]}.")
    if not options.dry_run:
        if plan.steps and not options.yes and not _agrees():
            return EXIT_NOT_INSTALLED
        plan.carry_out()
        if plan.has_installed:
            print("Done. Start programs with: cudashim run -- PROGRAM")
    return EXIT_NOT_INSTALLED if plan.lacks_compat and "compat" in options.parts else 0


def main(arguments: list[str]) -> int:
    """The command gives its own path, its library's directory and its table of releases first."""
    command, libraries, releases, *arguments = arguments
    sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")  # type: ignore[union-attr]
    for number in signal.SIGTERM, signal.SIGHUP:
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    try:
        return _install(command, Path(libraries), Releases(releases), arguments)
    except InstallError as error:
        print(f"cudashim: {error}", file=sys.stderr)
    except OSError as error:
        subject = error.filename or "cannot install"
        print(f"cudashim: {subject}: {error.strerror or error}", file=sys.stderr)
    except KeyboardInterrupt:
        print("\ncudashim: interrupted; no part is half installed", file=sys.stderr)
        return 128 + signal.SIGINT
    return EXIT_TROUBLE
