"""Answers what `cudashim check` must know about Python. It runs none of the code that it reads.

The command starts this once, and keeps it until it ends. A request and its answer are each a row
of fields. Every field ends with a NUL, and an empty field ends the row.
"""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator

from cudashim.reader import distributions, imports, pins, search_path, wheels


def environment() -> list[str]:
    """Give the interpreter and its directories of packages."""
    return [search_path.INTERPRETER, *search_path.sites()]


ANSWERS: dict[str, Callable[..., list[str]]] = {
    "environment": environment,
    "find": distributions.find,
    "family": distributions.family,
    "imports": imports.loaded_by,
    "distribution": pins.distribution_of,
    "pin": pins.pin_of,
    "reinstall": pins.reinstall_command,
    "unpack": wheels.unpack,
    "unpacked": wheels.unpacked,
}


def requests() -> Iterator[list[str]]:
    pending = b""
    while received := os.read(0, 1 << 16):
        *rows, pending = (pending + received).split(b"\0\0")
        yield from (os.fsdecode(row).split("\0") for row in rows)


def main() -> None:
    # Ctrl-C reaches this process too. It must still remove the wheels that it has unpacked.
    for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        signal.signal(number, lambda *_: sys.exit(1))
    gc.disable()  # a syntax tree has no cycles, and collecting would double the time to parse
    sys.setrecursionlimit(10000)
    answers = os.fdopen(os.dup(0), "wb")
    search_path.enter_virtual_environment()
    try:
        for name, *arguments in requests():
            fields = [*ANSWERS[name](*arguments), ""]
            answers.write(b"".join(os.fsencode(field) + b"\0" for field in fields))
            answers.flush()
    finally:
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            signal.signal(number, signal.SIG_IGN)
        wheels.remove_all()
