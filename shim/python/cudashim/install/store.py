"""The store: ARCHITECTURE/NAME-VERSION for each part. The shim searches no name with a full stop
in front, so unfinished work has such a name, and a part appears by one rename."""

from __future__ import annotations

import errno
import fcntl
import os
import platform
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cudashim.install import elf
from cudashim.install.catalogue import version_key

ARCHITECTURE = platform.machine()
# In an nvJitLink that came only as the shim's own linker. `run` then adds nothing for its sake.
COMPILER_ONLY = ".compiler-only"


def xdg_directory(variable: str, default: str) -> Path:
    value = os.environ.get(variable, "").strip()
    return Path(value) if value.startswith("/") else Path.home() / default


class Store:
    def __init__(self, root: Path) -> None:
        self.root = root

    def path_of(self, label: str, architecture: str = ARCHITECTURE) -> Path:
        return self.root / architecture / label

    def versions_of(self, name: str) -> list[str]:
        """Newest first."""
        paths = (self.root / ARCHITECTURE).glob(f"{name}-[0-9]*")
        return sorted((path.name[len(name) + 1 :] for path in paths), key=version_key, reverse=True)

    def branches_of(self, version: str) -> list[int] | None:
        """What the note of that driver lists, if it is here or was once turned down."""
        with suppress(OSError, ValueError):
            return [int(word) for word in self._note_path(version).read_text().split()]
        driver = self.path_of(f"compat-{version}") / "lib/libcuda.so.1"
        return elf.branches_of(driver) if driver.exists() else None

    def remember_branches(self, version: str, branches: list[int], stage: Path) -> None:
        (stage / "note").write_text(" ".join(map(str, branches)))
        (stage / "note").rename(self._note_path(version))

    def _note_path(self, version: str) -> Path:
        return self.root / f".branches-{ARCHITECTURE}-{version}"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The lock saves a second download, and tells what a killed installer left behind."""
        self.root.mkdir(parents=True, exist_ok=True)
        with (self.root / ".lock").open("a") as lock:
            # Some cluster file systems have no locks. The rename keeps a part whole there too.
            with suppress(OSError):
                try:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    print("Waiting for another `cudashim install`.", file=sys.stderr)
                    fcntl.flock(lock, fcntl.LOCK_EX)
                self._remove_unfinished()
            yield

    def _remove_unfinished(self) -> None:
        # Where a lock holds on one node only, its owner may be alive. After the rename it fails,
        # and cannot publish a directory that has lost half of its files.
        for stage in list(self.root.glob(".unfinished-*")):
            shutil.rmtree(stage.rename(f"{stage}~"), ignore_errors=True)

    @contextmanager
    def stage(self) -> Iterator[Path]:
        stage = Path(tempfile.mkdtemp(prefix=".unfinished-", dir=self.root))
        try:
            yield stage
        finally:
            shutil.rmtree(stage, ignore_errors=True)


def publish(finished: Path, place: Path) -> None:
    """Of two installers that finish the same directory, the first wins."""
    place.parent.mkdir(exist_ok=True)
    try:
        finished.rename(place)
    except OSError as error:
        if error.errno not in (errno.ENOTEMPTY, errno.EEXIST):
            raise
