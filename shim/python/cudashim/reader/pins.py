"""Which distribution a file belongs to, and which of NVIDIA's wheels that one asks for."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from cudashim.install import InstallError, catalogue
from cudashim.reader.distributions import files_of, installed_in, normal_name
from cudashim.reader.files import lines_of

# Such as `Requires-Dist: cuda-toolkit[cublas,nvrtc] (==13.0.2) ; platform_system == "Linux"`.
REQUIREMENT = re.compile(r"Requires-Dist: *([\w.-]+) *(?:\[(.*?)\])? *\(?([^;)]*)\)? *;?(.*)")


def _owners(site: str, file: str) -> list[Path]:
    return [info for info in installed_in(site).values() if file in files_of(info)]


def distribution_of(site: str, file: str) -> list[str]:
    """Give the name of the distribution that installed a file, whose path is within the site."""
    return [info.name.split("-")[0].replace("_", "-") for info in _owners(site, file)[:1]]


def _requirements(site: str, first: list[Path]) -> Iterator[tuple[str, str]]:
    """Give names and version specifiers, the nearest first, with those of the requirements."""
    queue: list[tuple[Path, str]] = [(info, "") for info in first]
    for info, extras in queue:
        for match in filter(None, map(REQUIREMENT.match, lines_of(info / "METADATA"))):
            name, its_extras, versions, marker = match.groups("")
            extra = re.search(r"extra *== *.([\w.-]+)", marker)
            if extra and extra[1] not in re.split(", *", extras):
                continue
            yield name, versions.replace(" ", "")
            required = installed_in(site).get(normal_name(name))
            if required and (required, its_extras) not in queue:
                queue.append((required, its_extras))


def pin_of(site: str, file: str, soname: str) -> list[str]:
    """Give the requirement through which a file gets that library, or nothing."""
    try:
        wheels = [catalogue.library_wheels(soname, major)[0] for major in catalogue.MAJORS]
    except InstallError:
        return []
    projects = {normal_name(wheel.project) for wheel in wheels}
    found = [
        name + versions
        for name, versions in _requirements(site, _owners(site, file))
        if normal_name(name) in projects
    ]
    return [pin for pin in found if "==" in pin][:1] or found[:1]


def reinstall_command(site: str, file: str, python: str, *pins: str) -> list[str]:
    """Give the line that puts the pins back, with the tool that installed the file.

    A plain install would do nothing where another wheel has overwritten the files of a pin.
    """
    tools = [line for info in _owners(site, file) for line in lines_of(info / "INSTALLER")]
    if "uv" in tools:
        return [
            shlex.join(["uv", "pip", "install", "-p", python, "--reinstall", "--no-deps", *pins])
        ]
    return [shlex.join([python, "-m", "pip", "install", "--force-reinstall", "--no-deps", *pins])]
