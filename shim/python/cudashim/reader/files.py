"""Reads files that anyone may have made."""

from __future__ import annotations

import os
import stat
from pathlib import Path

MAX_SIZE = 32 << 20


def read(path: str | Path) -> bytes | None:
    """Give None for what is too large, or is no plain file: to open a FIFO would wait for ever."""
    try:
        status = os.stat(path)
        is_readable = stat.S_ISREG(status.st_mode) and status.st_size <= MAX_SIZE
        return Path(path).read_bytes() if is_readable else None
    except OSError:
        return None


def lines_of(path: Path) -> list[str]:
    return (read(path) or b"").decode("utf-8-sig", "replace").splitlines()
