"""The forward-compatibility drivers of conda-forge, through py-rattler. PyPI has none."""

from __future__ import annotations

import asyncio
import hashlib
import os
import re
import sys
import tempfile
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import IO, Any

from cudashim.install import InstallError, wheels
from cudashim.install.catalogue import version_key
from cudashim.install.store import ARCHITECTURE, publish, xdg_directory

PACKAGE = "cuda-compat-impl"
# 0.25 is the last for Python 3.9.
_RATTLER_SERIES = "0.30" if sys.version_info >= (3, 10) else "0.25"


@dataclass(frozen=True)
class Driver:
    version: str
    size: int | None
    url: str
    sha256: bytes | None
    glibc: tuple[int, ...]  # the oldest that it loads on

    @property
    def branch(self) -> int:
        return version_key(self.version)[0]


def _cache() -> Path:
    return xdg_directory("XDG_CACHE_HOME", ".cache") / "cudashim"


def _rattler_home() -> Path:
    return _cache() / f"py-rattler-{_RATTLER_SERIES}-{ARCHITECTURE}"


def has_client() -> bool:
    with suppress(PackageNotFoundError):
        if version_key(version("py-rattler")) >= (0, 25):
            return True
    return _rattler_home().exists()


@cache
def _rattler() -> Any:
    """It is large and is needed once, so it is no dependency of the wheel."""
    home = _rattler_home()
    if not has_client():
        print(f"To read conda-forge, py-rattler (27 MB, BSD) goes into {home}.", file=sys.stderr)
        home.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=home.parent) as scratch:
            fetched = wheels.client().fetch(f"py-rattler=={_RATTLER_SERIES}.*", Path(scratch))
            if fetched.is_file():
                with zipfile.ZipFile(fetched) as wheel:
                    wheel.extractall(fetched := Path(scratch, "unpacked"))
            publish(fetched, home)
    sys.path.insert(0, str(home))
    return import_module("rattler")


def _channel() -> str:
    """py-rattler does not read conda's settings, which is where a site names its mirror."""
    mirror = os.environ.get("CONDA_CHANNEL_ALIAS", "").strip()
    for path in os.environ.get("CONDARC", ""), Path.home() / ".condarc", "/etc/conda/.condarc":
        with suppress(OSError, ValueError):
            setting = r"""(?m)^(?:channel_alias| +conda-forge): *["']?([^\s"']+)"""
            mirror = mirror or "".join(re.findall(setting, Path(path).read_text())[-1:])
    return f"{mirror.rstrip('/')}/conda-forge" if mirror else "conda-forge"


def drivers() -> list[Driver]:
    """The newest of each branch, newest first."""
    rattler = _rattler()
    subdirectory = "linux-64" if ARCHITECTURE == "x86_64" else f"linux-{ARCHITECTURE}"

    async def query() -> Any:
        gateway = rattler.Gateway(_cache() / "repodata", client=rattler.Client.default_client())
        return await gateway.query([_channel()], [subdirectory], [PACKAGE], recursive=False)

    try:
        records = [record for source in asyncio.run(query()) for record in source]
    except Exception as error:  # py-rattler's errors have no base of their own
        raise InstallError(f"cannot read conda-forge: {error}") from None
    newest = {}
    for record in sorted(records, key=lambda record: (record.version, record.build_number)):
        glibc = re.search(r"__glibc >=([\d.]+)", " ".join(record.depends))
        oldest = version_key(glibc[1]) if glibc else ()
        driver = Driver(str(record.version), record.size, record.url, record.sha256, oldest)
        newest[driver.branch] = driver
    return list(newest.values())[::-1]


class _Download:
    def __init__(self, file: IO[bytes], size: int | None) -> None:
        self._file, self._size = file, size
        self.digest = hashlib.sha256()

    def write(self, chunk: bytes) -> None:
        self._file.write(chunk)
        self.digest.update(chunk)
        if self._size and sys.stderr.isatty():
            end = "\n" if self._file.tell() == self._size else ""
            print(f"\r  {self._file.tell() / self._size:4.0%}", end=end, file=sys.stderr)


def fetch(driver: Driver, scratch: Path) -> Path:
    rattler = _rattler()
    path = scratch / driver.url.rpartition("/")[2]

    async def download(writer: _Download) -> None:
        streaming = import_module("rattler.package_streaming")
        await streaming.download_to_writer(rattler.Client.default_client(), driver.url, writer)

    with path.open("wb") as file:
        writer = _Download(file, driver.size)
        try:
            asyncio.run(download(writer))
        except Exception as error:
            raise InstallError(f"cannot fetch {path.name}: {error}") from None
    if driver.sha256 and writer.digest.digest() != driver.sha256:
        raise InstallError(f"{path.name} is damaged: its SHA-256 is not the channel's")
    return path
