"""The node that parts are chosen for: this one, or one that --driver describes."""

from __future__ import annotations

import json
import re
import subprocess
from dataclasses import dataclass, field

from cudashim.install import InstallError
from cudashim.install.catalogue import version_key


@dataclass(frozen=True)
class Node:
    major: int  # of the driver's CUDA release
    branch: int  # of the kernel module, such as 550
    gpus: dict[str, tuple[int, ...]] = field(default_factory=dict)  # compute capabilities by name
    is_supposed: bool = False
    is_wsl: bool = False

    def why_no_compat(self) -> str | None:
        """A driver's note lists the brands that it serves. These are not among them."""
        if self.is_wsl:
            return "under WSL only Windows' own driver works"
        for name in self.gpus:
            if re.search("GeForce|TITAN", name, re.IGNORECASE):
                return f"{name} cannot use one: they are for data-centre GPUs"
            if re.search("Tegra|Xavier|Orin|Thor", name):
                return f"{name} takes the one that comes with JetPack"
        return None

    def last_branch(self) -> float:
        """Branch 470 is the last that runs Kepler, and 580 the last before Turing."""
        oldest = min(self.gpus.values(), default=(7, 5))
        return 470 if oldest < (5, 0) else 580 if oldest < (7, 5) else float("inf")


class Releases:
    """The command's table of CUDA's releases and their branches: "12.2=535 12.3=545 ..."."""

    def __init__(self, table: str) -> None:
        pairs = (pair.split("=") for pair in table.split())
        self._branches = {version_key(release): int(branch) for release, branch in pairs}

    def major_of(self, branch: int) -> int:
        return max((key[0] for key, first in self._branches.items() if first <= branch), default=10)

    def node_for(self, text: str) -> Node:
        """Takes a release, such as 12.4, or a driver's own number, such as 550.54.15."""
        numbers = version_key(text) if re.fullmatch(r"\s*\d+(\.\d+)*\s*", text) else (0,)
        branch = numbers[0] if numbers[0] >= 100 else self._branches.get((*numbers, 0)[:2], 0)
        if not min(self._branches.values()) <= branch < 1000:
            raise InstallError(
                "--driver takes a release from 11.0 on, such as 12.4, or a driver's number, "
                f"such as 550, not '{text}'"
            )
        return Node(self.major_of(branch), branch, is_supposed=True)

    def this_node(self, command: str) -> Node | None:
        done = subprocess.run([command, "info", "--json"], stdout=subprocess.PIPE, check=False)
        if done.returncode:
            raise InstallError("`cudashim info` fails here; describe the machine with --driver")
        info = json.loads(done.stdout)
        gpus = {gpu["name"]: version_key(gpu["compute_capability"]) for gpu in info["devices"]}
        release = version_key(info["libraries"][0]["version"] or "")
        # The library on the path may itself be a forward-compatibility driver, or a stray old one.
        if info["kernel_module"]:
            branch = version_key(info["kernel_module"])[0]
            return Node(min([self.major_of(branch), *release[:1]]), branch, gpus)
        if release:
            known = (first for key, first in self._branches.items() if key <= release)
            is_wsl = info["libraries"][0]["path"].startswith("/usr/lib/wsl/")
            return Node(release[0], max(known, default=0), gpus, is_wsl=is_wsl)
        return None
