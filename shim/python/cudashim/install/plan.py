"""Decides what to fetch, and fetches it. Making a plan downloads none of NVIDIA's files."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from cudashim.install import InstallError, catalogue, conda, elf, wheels
from cudashim.install.catalogue import Wheel, version_key
from cudashim.install.machine import Node, Releases
from cudashim.install.parts import Part, parts_in, unpack
from cudashim.install.store import ARCHITECTURE, COMPILER_ONLY, Store, publish

NO_TERMINAL = "there is no terminal to ask on; --yes agrees, and --dry-run shows to what"


@dataclass(frozen=True)
class Step:
    """One part that the store lacks."""

    place: Path
    source: str
    size: int | None
    licence: str
    install: Callable[[Path], None]  # takes an empty directory in the store


@dataclass
class Plan:
    store: Store
    libraries: Path  # the directory of libcudashim.so.1
    releases: Releases
    may_fetch_client: bool
    steps: dict[Path, Step] = field(default_factory=dict)
    # The parts that were asked for as libraries, and not only as the shim's linker.
    for_programs: set[Path] = field(default_factory=set)
    present: set[Path] = field(default_factory=set)
    lacks_compat: bool = False
    has_installed: bool = False

    def _add(self, step: Step) -> None:
        if step.place.exists():
            self.present.add(step.place)
        else:
            self.steps.setdefault(step.place, step)

    def _lay_out(self, package: Path, part: Part, stage: Path) -> Path:
        unpack(package, self.libraries, part, stage / "part")
        if part.name == "nvjitlink":
            (stage / "part" / COMPILER_ONLY).touch()
        return stage / "part"

    def _publish(self, finished: Path, place: Path) -> None:
        publish(finished, place)
        self.has_installed = True

    def _part_named(self, name: str, package: Path) -> Part:
        for part in parts_in(package, self.libraries):
            if part.name == name:
                return part
        raise InstallError(f"{package.name} holds no {name}")

    def add_wheel(self, wheel: Wheel, soname: str | None = None) -> Path:
        """Returns the place of the part. With no index in reach, one that is there will do."""
        try:
            release = wheels.client().newest(wheel.project, wheel.series)
        except InstallError:
            own = [
                version.partition("+")[0]
                for version in self.store.versions_of(wheel.part)
                if version.startswith(f"{wheel.series}.") and version.endswith(wheel.variant)
            ]
            if not own:
                raise
            print(f"Cannot ask for a newer {wheel.project}.", file=sys.stderr)
            release = wheels.Release(own[0], None)
        place = self.store.path_of(f"{wheel.part}-{release.version}{wheel.variant}")

        def install(stage: Path) -> None:
            package = wheels.client().fetch(f"{wheel.project}=={release.version}", stage)
            part = self._part_named(wheel.part, package)
            if soname and not part.has_library(soname):
                raise InstallError(f"{package.name} holds no {soname}")
            self._publish(self._lay_out(package, part, stage), place)

        self._add(Step(place, f"{wheel.project} from PyPI", release.size, wheel.licence, install))
        return place

    def add_library(self, soname: str, major: int) -> None:
        first, *needed = catalogue.library_wheels(soname, major)
        self.for_programs |= {self.add_wheel(first, soname), *map(self.add_wheel, needed)}

    def _known_branches(self, version: str) -> list[int] | None:
        read = self.store.branches_of(version)
        return catalogue.KNOWN_NOTES.get(version_key(version)[0]) if read is None else read

    def _candidates(self, node: Node) -> list[conda.Driver]:
        """Newest first, down to the first that is known to list the node's branch."""
        own = [
            conda.Driver(version, None, "", None, ())
            for version in self.store.versions_of("compat")
            if node.branch in (self.store.branches_of(version) or [])
        ]
        try:
            if not (self.may_fetch_client or conda.has_client()):
                raise InstallError(NO_TERMINAL)
            offered = conda.drivers()
        except InstallError:
            if not own:
                raise
            print("Cannot ask for a newer forward-compatibility driver.", file=sys.stderr)
            offered = []
        glibc = version_key(os.confstr("CS_GNU_LIBC_VERSION") or "")
        candidates = []
        for driver in sorted(own + offered, key=lambda d: version_key(d.version), reverse=True):
            branches = self._known_branches(driver.version)
            is_newer = node.branch < driver.branch <= node.last_branch()
            if not is_newer or (branches is not None and node.branch not in branches):
                continue
            if driver.glibc > glibc and not node.is_supposed:
                print(f"Driver {driver.version} needs a newer glibc than this machine's.")
                continue
            candidates.append(driver)
            if branches:
                break
        return candidates

    def add_compat(self, node: Node) -> set[int]:
        """Returns the majors of CUDA that the driver may have."""
        reason = node.why_no_compat()
        candidates = [] if reason else self._candidates(node)
        if not candidates:
            self._refuse_compat(node, reason)
            return set()
        first = candidates[0]
        majors = {self.releases.major_of(driver.branch) for driver in candidates}
        if max(majors) < catalogue.MAJORS[-1]:
            print(
                f"The newest driver for branch {node.branch} and these GPUs is for CUDA "
                f"{max(majors)}, so a program for a later major will still get error 35."
            )
        source = f"{conda.PACKAGE} from conda-forge"
        if not self._known_branches(first.version):
            others = ", or else ".join(driver.version for driver in candidates[1:]) or "none"
            source += f" (if its note lacks branch {node.branch}: {others})"
        place = self.store.path_of(f"compat-{first.version}")
        install = partial(self._install_compat, node, candidates)
        self._add(Step(place, source, first.size, catalogue.DRIVER_LICENCE, install))
        return majors

    def _refuse_compat(self, node: Node, reason: str | None = None) -> None:
        self.lacks_compat = True
        reason = reason or (
            f"conda-forge has no newer one for kernel branch {node.branch}"
            + (" that still runs these GPUs" if node.last_branch() <= 580 else "")
            + ". NVIDIA's own archives may have one, for --from"
        )
        print(f"No forward-compatibility driver: {reason}.")

    def _install_compat(self, node: Node, candidates: list[conda.Driver], stage: Path) -> None:
        for driver in candidates:
            place = self.store.path_of(f"compat-{driver.version}")
            if place.exists():
                return
            (scratch := stage / driver.version).mkdir()
            package = conda.fetch(driver, scratch)
            finished = self._lay_out(package, self._part_named("compat", package), scratch)
            branches = elf.branches_of(finished / "lib/libcuda.so.1")
            if node.branch in branches:
                self._publish(finished, place)
                return
            print(f"Driver {driver.version} does not list branch {node.branch}, and is not kept.")
            self.store.remember_branches(driver.version, branches, stage)
        self._refuse_compat(node)

    def add_from(self, package: Path, part: Part, nodes: list[Node], is_for_programs: bool) -> None:
        place = self.store.path_of(part.label, part.architecture)

        def install(stage: Path) -> None:
            finished = self._lay_out(package, part, stage)
            branches = elf.branches_of(finished / "lib/libcuda.so.1")
            is_for_nodes = part.architecture == ARCHITECTURE and nodes
            if branches and is_for_nodes and all(node.branch not in branches for node in nodes):
                raise InstallError(
                    f"{package.name} is for kernel branches {', '.join(map(str, branches))}, and "
                    f"not {nodes[0].branch}. If it is for other nodes, name theirs with --driver"
                )
            self._publish(finished, place)

        size = package.stat().st_size
        self._add(Step(place, f"from {package}", size, catalogue.OWN_LICENCE, install))
        if is_for_programs:
            self.for_programs.add(place)

    def carry_out(self) -> None:
        if self.steps:
            with self.store.locked():
                for number, step in enumerate(self.steps.values(), 1):
                    print(f"[{number}/{len(self.steps)}] {step.place.name}", file=sys.stderr)
                    if not step.place.exists():
                        with self.store.stage() as stage:
                            step.install(stage)
        for place in self.for_programs:
            if (place / COMPILER_ONLY).exists():
                (place / COMPILER_ONLY).unlink(missing_ok=True)
