"""cudashim for Python programs and build scripts."""

from __future__ import annotations

import _imp
import contextlib
import ctypes
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

__all__ = ["activate", "get_include", "get_library_dir", "load"]

# The file itself may be a link into an installer's cache.
_PREFIX = Path(__file__).parent.resolve()
_SHIM = _PREFIX / "lib/libcudashim.so.1"
# Libraries of the driver's package that modules open by name. The driver finds its own.
_BESIDE_DRIVER = ["nvidia-ml", "nvcuvid", "nvidia-encode", "nvidia-opticalflow", "nvoptix"]
# Asks `cudashim env` for a front, and holds the answer. A program that has started needs one.
_FRONT_VARIABLE = "CUDASHIM_PRIVATE_FRONT"
# Where `cudashim install` has put libraries, if it has.
_INSTALLED_VARIABLE = "CUDASHIM_PRIVATE_INSTALLED"
_is_active = False
# What activate() has changed, with the value that each variable had.
_earlier_values: dict[str, str | None] = {}


def get_include() -> str:
    """Return the directory that holds cudashim.h."""
    return str(_PREFIX / "include")


def get_library_dir() -> str:
    """Return the directory that holds libcudashim.so.1, its link names and its archives."""
    return str(_PREFIX / "lib")


def load() -> None:
    """Load libcudashim.so.1 for an extension that is linked with it, and for no other module."""
    _load_shim(os.RTLD_LOCAL)


def _load_shim(scope: int) -> None:
    """A wheel has copies in place of links, so the one that is preloaded may be another file."""
    try:
        ctypes.CDLL(_SHIM.name, scope | os.RTLD_NOLOAD)
    except OSError:
        ctypes.CDLL(str(_SHIM), scope | os.RTLD_NOW)


def activate(
    *,
    fallback: str | None = None,
    max_version: str | None = None,
    log: str | None = None,
    stand_in: str | int | Iterable[str | int] = (),
    compat: bool = False,
    preload: bool = True,
    retarget: bool = False,
) -> None:
    """Do what `cudashim run` does, for modules imported from now on and for child processes.

    The keywords are the options of `run`; a bad value raises ValueError. With none, this does
    nothing if the shim is already active. Raises RuntimeError if it comes too late: CUDA is already
    loaded, so that some calls would pass the shim by, or an active shim has other settings.
    """
    global _is_active
    settings = {"fallback": fallback, "max-version": max_version, "log": log}
    options = [f"--{name}={value}" for name, value in settings.items() if value is not None]
    stand_ins = [stand_in] if isinstance(stand_in, (str, int)) else stand_in
    options += [f"--stand-in={name}" for name in stand_ins]
    options += ["--compat"] * compat + ["--no-preload"] * (not preload) + ["--retarget"] * retarget

    was_active = _is_active or hasattr(ctypes.CDLL(None), "cudashim_available")
    if was_active and not options:
        return
    if (not was_active or compat) and (library := _loaded_cuda_library()):
        raise _too_late(f"{library} is already loaded", _variables_of_run(options, {}))
    variables = _variables_of_run(options, {_FRONT_VARIABLE: ""})
    front = variables.pop(_FRONT_VARIABLE, None)
    if was_active and (setting := _other_setting(variables)):
        raise _too_late(f"the shim is already active, with another {setting}", variables)

    preloads = _added(variables, "LD_PRELOAD")
    directories = _added(variables, "LD_LIBRARY_PATH")
    for name in variables:
        _earlier_values.setdefault(name, os.environ.get(name))
    os.environ.update(variables)
    if front and not _loaded_cuda_library():
        _load_driver_from(Path(front))
    _load_as_the_loader_would(preloads, [Path(directory) for directory in directories])
    if _INSTALLED_VARIABLE in variables and not _is_active:
        _offer_installed_libraries()
    _is_active = True


def _too_late(reason: str, variables: dict[str, str]) -> RuntimeError:
    # An earlier call may have set some that this one finds in place.
    needed = {name: os.environ[name] for name in _earlier_values if name in os.environ} | variables
    assignments = " ".join(f"{name}={shlex.quote(value)}" for name, value in needed.items())
    return RuntimeError(
        f"cudashim.activate() came too late: {reason}. Call it before importing anything that uses "
        "CUDA, or give this line to the shell that starts Python or the notebook server:\n"
        f"  export {assignments}\n"
        "For one notebook kernel, add this line to its kernel.json instead, and restart it:\n"
        f'  "env": {json.dumps(needed)},'
    )


def _loaded_cuda_library() -> str | None:
    maps = Path("/proc/self/maps").read_text(errors="replace")
    loaded = re.search(r"/.*/libcuda(rt)?(-\w+)?\.so.*", maps)
    return loaded[0] if loaded else None


def _other_setting(variables: dict[str, str]) -> str | None:
    for name in "CUDASHIM_FALLBACK", "CUDASHIM_MAX_VERSION", "CUDASHIM_LOG", "CUDASHIM_RETARGET":
        if name in variables and variables[name].lower() != os.environ.get(name, "").lower():
            return name
    return None


def _variables_of_run(options: list[str], settings: dict[str, str]) -> dict[str, str]:
    program = [sys.executable] if sys.executable and Path(sys.executable).exists() else []
    command = [str(_PREFIX / "bin/cudashim"), "env", *options, "--", *program]
    done = subprocess.run(
        command,
        env={**os.environ, **settings},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=False,
    )
    remarks = done.stderr.decode(errors="replace")
    if done.returncode:
        raise ValueError(remarks.strip())
    if remarks and sys.stderr:
        sys.stderr.write(remarks)
    assignments = (word.partition("=") for word in shlex.split(os.fsdecode(done.stdout))[1::2])
    return {name: value for name, _, value in assignments}


def _added(variables: dict[str, str], name: str) -> list[str]:
    old = os.environ.get(name, "").split(":")
    return [entry for entry in variables.get(name, "").split(":") if entry and entry not in old]


def _load_as_the_loader_would(preloads: list[str], directories: list[Path]) -> None:
    """The loader read its variables at the start, but a loaded library answers to its SONAME."""
    for preload in preloads:
        # A path with a blank comes as a bare name, and its directory goes on the path.
        places = (Path(str(place).replace("$PLATFORM", "")) / preload for place in directories)
        path = next((str(place) for place in places if place.exists()), preload)
        if Path(path).name == _SHIM.name:
            _load_shim(os.RTLD_GLOBAL)
        else:
            ctypes.CDLL(path, os.RTLD_GLOBAL | os.RTLD_NOW)
    for directory in directories:
        for runtime in directory.glob("libcudart.so*"):
            ctypes.CDLL(str(runtime.resolve()))
        _load_driver_from(directory)


def _load_driver_from(directory: Path) -> None:
    if (directory / "libcuda.so.1").exists():
        ctypes.CDLL(str(directory / "libcuda.so.1"))
        ctypes.CDLL(str(_PREFIX / "lib/cudashim/link-name.so"))
    for name in _BESIDE_DRIVER:
        with contextlib.suppress(OSError):
            ctypes.CDLL(str(directory / f"lib{name}.so.1"))


def _offer_installed_libraries() -> None:
    """Under `run`, last-resort.so wraps dlopen. That cannot be done in a running program, so this
    wraps Python's two callers of it."""
    supply = ctypes.CDLL(str(_PREFIX / "lib/cudashim/last-resort.so")).cudashim_private_supply

    def retrying(load: Callable[..., object]) -> Callable[..., object]:
        def load_or_supply(*arguments: object) -> object:
            while True:
                try:
                    return load(*arguments)
                except (ImportError, OSError) as error:
                    name = os.fsencode(str(error).partition(": ")[0])
                    if not supply(name, str(arguments[0]) == os.fsdecode(name)):
                        raise

        return load_or_supply

    for module, name in (_imp, "create_dynamic"), (ctypes, "_dlopen"):
        setattr(module, name, retrying(getattr(module, name)))


def _run_command() -> None:
    # A .pth file may have called activate() in this very interpreter. `cudashim env` would then
    # take its variables for the caller's, and leave them out.
    for variable, value in _earlier_values.items():
        if value is None:
            os.environ.pop(variable, None)
        else:
            os.environ[variable] = value
    # Python ignores these, and the program that `cudashim run` starts would inherit that.
    for number in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(number, signal.SIG_DFL)
    arguments = sys.argv[1:]
    if arguments[:1] in (["check"], ["install"]):
        arguments.insert(1, f"--python-interpreter={sys.executable}")
    # Its advice names the command, and must work where the environment is not activated.
    script = Path(sys.executable).with_name("cudashim")
    own = script if script.exists() else _PREFIX / "bin/cudashim"
    name = "cudashim" if shutil.which("cudashim") == str(own) else str(own)
    os.execv(_PREFIX / "bin/cudashim", [name, *arguments])
