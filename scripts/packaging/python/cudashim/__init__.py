"""cudashim for Python programs and build scripts."""

import ctypes
import os
import re
import signal
import sys
from pathlib import Path

__all__ = ["activate", "get_include", "get_library_dir"]

_PREFIX = Path(__file__).resolve().parent


def get_include() -> str:
    """Return the directory that holds cudashim.h."""
    return str(_PREFIX / "include")


def get_library_dir() -> str:
    """Return the directory that holds libcudashim.so.1, its link names and its archives."""
    return str(_PREFIX / "lib")


def activate() -> None:
    """Send the CUDA calls of modules that are imported from now on through the shim.

    Does nothing if the shim is already active. Raises RuntimeError if CUDA is already loaded, for
    then some calls would pass the shim by.
    """
    if hasattr(ctypes.CDLL(None), "cudashim_available"):
        return
    maps = Path("/proc/self/maps").read_text(errors="replace")
    if loaded := re.search(r"/.*/libcuda(rt)?(-\w+)?\.so.*", maps):
        raise RuntimeError(
            f"cudashim.activate() came too late: {loaded[0]} is already loaded. "
            "Call it before importing anything that uses CUDA, or use `cudashim run`."
        )
    ctypes.CDLL(str(_PREFIX / "lib/libcudashim.so.1"), os.RTLD_GLOBAL | os.RTLD_NOW)


def _run_command() -> None:
    # Python ignores these, and the program that `cudashim run` starts would inherit that.
    for number in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(number, signal.SIG_DFL)
    os.execv(_PREFIX / "bin/cudashim", ["cudashim", *sys.argv[1:]])
