"""What importing some modules would load, in order."""

from __future__ import annotations

import functools
import os
from typing import NamedTuple

from cudashim.reader.sources import Source, source_at


class Module(NamedTuple):
    """What a name in a directory stands for. Any part may be empty."""

    directory: str = ""
    source: str = ""
    extension: str = ""


@functools.cache
def _modules_in(directory: str) -> dict[str, Module]:
    modules: dict[str, Module] = {}
    try:
        files = sorted(os.listdir(directory))
    except OSError:
        return modules
    for file in files:
        name, dot, suffix = file.partition(".")
        kind = "directory" if not dot else "source" if suffix == "py" else "extension"
        if name and (kind != "extension" or file.endswith(".so")):
            modules[name] = modules.get(name, Module())._replace(**{kind: f"{directory}/{file}"})
    return modules


class Interpreter:
    def __init__(self, sites: tuple[str, ...]) -> None:
        self.sites = sites
        self.is_certain: dict[str, bool] = {}  # for each file that is imported
        self.events: list[str] = []
        self.sources: dict[str, Source] = {}

    def import_name(self, name: str, is_certain: bool, directory: str = "") -> None:
        parts = name.split(".")
        sites = (site for site in self.sites if parts[0] in _modules_in(site))
        directory = directory or next(sites, "")
        for part in parts:
            module = _modules_in(directory).get(part) if directory else None
            if not module:
                return
            directory = module.directory
            self.import_module(_modules_in(directory).get("__init__", module), is_certain)

    def import_module(self, module: Module, is_certain: bool) -> None:
        path = module.extension or module.source
        # An import under `try` does not excuse a later one that is not.
        if not path or (path in self.is_certain and self.is_certain[path] >= is_certain):
            return
        self.is_certain[path] = is_certain
        if module.extension:
            self.events += ["loads" if is_certain else "may-load", path, "-"]
            return
        source = self.sources[path] = source_at(path)
        for found in source.imports:
            start = os.path.normpath(path + "/.." * found.level) if found.level else ""
            self.import_name(found.name, is_certain and found.is_certain, start)

    def package_of(self, path: str) -> str:
        site = max(
            (site for site in self.sites if path.startswith(site + "/")), key=len, default=""
        )
        return path[len(site) :].split("/")[1]

    def opened_libraries(self) -> list[str]:
        """A package may keep the names of its libraries in another file than the one that opens."""
        openers = {self.package_of(path) for path, it in self.sources.items() if it.opens_libraries}
        events: list[str] = []
        for path, source in self.sources.items():
            if source.opens_libraries and not source.library_names:
                events += ["opens-any", path, "-"]
            for name, is_first in source.library_names.items():
                if self.package_of(path) in openers:
                    is_first &= source.opens_libraries
                    events += ["opens-first" if is_first else "opens", path, name]
        return events


def loaded_by(certain: str, possible: str, *sites: str) -> list[str]:
    """Import the modules of two blank-separated lists. Give triples of a kind, a file and a name.

    loads, may-load      the file is an extension module
    opens-first, opens   the file names a library, and its package opens libraries by itself.
                         The second kind is tried only once something has failed
    opens-any            the file opens libraries whose names it computes
    """
    interpreter = Interpreter(sites)
    for names, is_certain in (certain, True), (possible, False):
        for name in names.split():
            interpreter.import_name(name, is_certain)
    return interpreter.opened_libraries() + interpreter.events
