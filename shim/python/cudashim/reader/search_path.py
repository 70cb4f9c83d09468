"""Where the interpreter would look for modules, had it not been started in isolation.

The module `site` would tell, but it runs code from .pth files. None of these directories is put on
this process's own sys.path.
"""

from __future__ import annotations

import ast
import contextlib
import functools
import os
import re
import site
import sys
from collections.abc import Iterator
from pathlib import Path

from cudashim.reader.files import lines_of

# With no PATH, Python does not know its own file.
INTERPRETER = os.path.abspath(sys.executable or os.readlink("/proc/self/exe"))
_PREFIX = Path(INTERPRETER).parent.parent
_VIRTUAL_ENVIRONMENT = lines_of(_PREFIX / "pyvenv.cfg")


def enter_virtual_environment() -> None:
    """Before Python 3.14, it is `site` that does this."""
    if _VIRTUAL_ENVIRONMENT:
        sys.prefix = sys.exec_prefix = str(_PREFIX)


def _site_directories() -> list[str]:
    own = site.getsitepackages([sys.prefix]) if _VIRTUAL_ENVIRONMENT else []
    setting = re.compile(r"\s*include-system-site-packages\s*=\s*false", re.I)
    if any(map(setting.match, _VIRTUAL_ENVIRONMENT)):
        return own
    user = [] if os.environ.get("PYTHONNOUSERSITE") else [site.getusersitepackages()]
    return own + user + site.getsitepackages([sys.base_prefix, sys.base_exec_prefix])


def _added_by_files(directory: str) -> Iterator[str]:
    """Any line of a .pth file that is no comment and no code names a directory."""
    for file in sorted(Path(directory).glob("*.pth")):
        for line in lines_of(file):
            if line.strip() and not line.startswith(("#", "import ", "import\t")):
                yield os.path.join(directory, line.rstrip())


@functools.cache
def directories() -> list[str]:
    found = [entry for entry in os.environ.get("PYTHONPATH", "").split(":") if entry]
    for directory in _site_directories():
        found += [directory, *_added_by_files(directory)]
    return [entry for entry in dict.fromkeys(map(os.path.abspath, found)) if os.path.exists(entry)]


def sites() -> list[str]:
    return [entry for entry in directories() if entry.endswith("-packages")]


def editable_parents(name: str) -> Iterator[str]:
    """An editable install may keep its places as a table in the code that its .pth file runs."""
    for file in (file for each in sites() for file in Path(each).glob("__editable__*_finder.py")):
        for line in lines_of(file):
            if line.startswith("MAPPING"):
                with contextlib.suppress(SyntaxError, ValueError, KeyError, TypeError):
                    yield os.path.dirname(ast.literal_eval(line.partition("=")[2].strip())[name])
