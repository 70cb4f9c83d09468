"""`cudashim check` with what only Python knows: the environment, modules and wheels."""

import os
import re
import subprocess
import sys
import tempfile
import zipfile
import zlib
from pathlib import Path
from typing import NoReturn

from cudashim._modules import companions_of, places_of

MAX_UNPACKED = 16 << 30


def _fail(message: str) -> NoReturn:
    print(f"cudashim: {message}", file=sys.stderr)
    sys.exit(2)


def _sites() -> list[Path]:
    return [Path(entry) for entry in sys.path if entry.rstrip("/").endswith("-packages")]


def _module_options(name: str) -> list[str]:
    places = places_of(name)
    if not places:
        _fail(f"{sys.executable} finds no file of a module named {name!r}")
    sites = [place.absolute().parents[name.count(".")] for place in places]
    return [f"--python-site={site}" for site in sites] + [
        f"--python-module={name}={place}" for place in places + companions_of(name)
    ]


def _unpack(wheel: str, into: Path) -> list[str]:
    """Lay the wheel out as if it were installed here, and return its top-level paths."""
    into.mkdir(parents=True)
    try:
        with zipfile.ZipFile(wheel) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                _fail(f"{wheel} holds more than {MAX_UNPACKED >> 30} GiB")
            for member in archive.infolist():
                with archive.open(member) as content:
                    is_read = content.read(4) == b"\x7fELF" or member.filename.endswith(".py")
                if is_read:
                    member.filename = re.sub(r"^[^/]*\.data/(plat|pure)lib/", "", member.filename)
                    archive.extract(member, into)
    except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        _fail(f"{wheel} cannot be read as a wheel: {getattr(error, 'strerror', None) or error}")
    own = sorted(str(path) for path in into.iterdir())
    # A run path such as $ORIGIN/../nvidia/cublas/lib leads to the packages beside it.
    for package in (path for site in _sites() for path in site.glob("*") if path.is_dir()):
        if own and not os.path.lexists(into / package.name):
            (into / package.name).symlink_to(package.absolute())
    return own or [str(into)]


def _translate(arguments: list[str], scratch: Path) -> list[str]:
    """Replace each -m and each wheel by what the command can read."""
    translated: list[str] = []
    rest = iter(arguments)
    for argument in rest:
        if argument.startswith("-m") and "--" not in translated:
            name = argument[2:] or next(rest, None) or _fail("-m needs a value")
            translated += _module_options(name.strip())
        elif argument.endswith(".whl") and not os.path.isdir(argument):
            into = scratch / str(len(translated)) / Path(argument).name
            translated = [f"--python-site={into}", *translated, *_unpack(argument, into)]
        else:
            translated.append(argument)
    return translated


def check(command: Path, name: str, arguments: list[str]) -> int:
    """Run the command's check under that name, and return its exit status."""
    known = [f"--python-interpreter={sys.executable}"]
    known += [f"--python-site={site}" for site in _sites()]
    with tempfile.TemporaryDirectory() as directory:
        scratch = Path(directory).resolve()
        line = [name, "check", *known, *_translate(arguments, scratch)]
        has_wheel = any(scratch.iterdir())
        done = subprocess.run(line, executable=command, capture_output=has_wheel)
    # A file is shown as NAME.whl/PATH.
    unpacked = re.escape(os.fsencode(scratch)) + rb"/\d+/"
    for stream, text in (sys.stdout, done.stdout), (sys.stderr, done.stderr):
        stream.buffer.write(re.sub(unpacked, b"", text or b""))
    return done.returncode
