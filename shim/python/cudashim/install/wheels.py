"""Wheels come through pip or uv, so that their settings for mirrors and proxies apply."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import urllib.request
from dataclasses import dataclass
from functools import cache
from http.client import HTTPException
from importlib.util import find_spec
from pathlib import Path
from subprocess import CompletedProcess
from typing import Any

from cudashim.install import InstallError
from cudashim.install.catalogue import version_key

# An environment's constraints, as in NVIDIA's containers, are not for the store.
_IGNORED = ("PIP_CONSTRAINT", "PIP_QUIET", "PIP_VERBOSE", "UV_CONSTRAINT", "UV_OVERRIDE")
_SETTINGS = {"PIP_REQUIRE_VIRTUALENV": "0", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
_PYTHON_VERSION = "{}.{}".format(*sys.version_info)


@dataclass(frozen=True)
class Release:
    version: str
    size: int | None


def _run(command: list[str], settings: dict[str, str], **options: Any) -> CompletedProcess[str]:
    kept = {name: value for name, value in os.environ.items() if name not in _IGNORED}
    return subprocess.run(command, env=kept | _SETTINGS | settings, text=True, **options)


def _not_found(requirement: str, output: str) -> InstallError:
    reasons = re.findall(r"(?m)^ *((?:Could not fetch|ERROR|error|Caused by|cause|×|╰).*)", output)
    return InstallError("\n  ".join([f"cannot find {requirement}", *reasons[:3]]))


def _fetch(command: list[str], requirement: str, scratch: Path, errors: int | None = None) -> None:
    """The client shows its own progress. Its temporary files go where the part will need room."""
    command = [*command, "--no-deps", "--only-binary=:all:", requirement]
    done = _run(command, {"TMPDIR": str(scratch)}, stdout=sys.stderr, stderr=errors)
    if done.returncode:
        reason = (done.stderr or "the lines above say why").strip()
        # pip reports a full disk with a traceback.
        reason = reason.splitlines()[-1] if "Traceback" in reason else reason
        raise InstallError(f"cannot fetch {requirement}: {reason}")


def _size_at(url: str) -> int | None:
    try:
        with urllib.request.urlopen(urllib.request.Request(url, method="HEAD"), timeout=10) as head:
            return int(head.headers["Content-Length"])
    except (OSError, ValueError, TypeError, HTTPException):
        return None


@dataclass(frozen=True)
class Pip:
    command: tuple[str, ...]

    def newest(self, project: str, series: str) -> Release:
        # Before pip 25.3 a dry run downloads the wheel. This reads only the index.
        query = ["index", "versions", "-vv", "--only-binary=:all:", project]
        command = [*self.command, *query, f"--python-version={_PYTHON_VERSION}"]
        output = _run(command, {}, stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
        links = re.findall(r"(?m)Found link (\S+) .*version: ([\d.]+(?:post\d+)?)$", output)
        urls = {version: url for url, version in links if f"{version}.".startswith(f"{series}.")}
        if not urls:
            raise _not_found(f"{project}=={series}.*", output)
        version = max(urls, key=version_key)
        return Release(version, _size_at(urls[version]))

    def fetch(self, requirement: str, scratch: Path) -> Path:
        options = ["--no-cache-dir", f"--python-version={_PYTHON_VERSION}"]
        command = [*self.command, "download", *options, f"--dest={scratch}"]
        _fetch(command, requirement, scratch, subprocess.PIPE)
        return next(scratch.glob("*.whl"))


@dataclass(frozen=True)
class Uv:
    program: str

    def _command(self, verb: str) -> list[str]:
        return [self.program, "pip", verb, "--no-cache", f"--python={sys.executable}"]

    def newest(self, project: str, series: str) -> Release:
        query = ["-", "--no-deps", "--only-binary=:all:", "--format=pylock.toml"]
        requirement = f"{project}=={series}.*"
        done = _run(self._command("compile") + query, {}, input=requirement, capture_output=True)
        version = re.search(r'(?m)^version = "(.*)"', done.stdout)
        if not version:
            raise _not_found(requirement, done.stderr)
        size, url = re.search(r"size = (\d+)", done.stdout), re.search('url = "(.*?)"', done.stdout)
        return Release(version[1], int(size[1]) if size else _size_at(url[1]) if url else None)

    def fetch(self, requirement: str, scratch: Path) -> Path:
        """uv cannot download a wheel without unpacking it."""
        unpacked = scratch / requirement
        _fetch([*self._command("install"), f"--target={unpacked}"], requirement, scratch)
        return unpacked


@cache
def client() -> Pip | Uv:
    if find_spec("pip"):
        return Pip((sys.executable, "-m", "pip"))
    if uv := shutil.which(os.environ.get("UV", "uv")):
        return Uv(uv)
    if pip := shutil.which("pip3"):
        return Pip((pip,))
    # Python's own copy, from which it would make a venv, runs without being installed.
    for wheel in Path(sysconfig.get_path("stdlib")).glob("ensurepip/_bundled/pip-*.whl"):
        return Pip((sys.executable, f"{wheel}/pip"))
    raise InstallError("fetching takes pip or uv, and there is neither. --from needs none")
