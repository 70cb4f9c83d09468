"""What one source file imports, and which libraries it opens."""

from __future__ import annotations

import ast
import functools
import itertools
import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from cudashim.reader.files import read

# These are ctypes' and cffi's ways to open a library.
OPENERS = {"CDLL", "PyDLL", "LoadLibrary", "cdll", "pydll", "dlopen"}
SHORT = 16384
# A syntax tree takes up to 500 bytes for each byte of its source.
MOST_PARSED = 256 << 10
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITION = re.compile(rb"\n(?:@|def |async def |class ).*(?:\n+[ \t\r#)\]].*)*")
STATEMENT = re.compile(rb"\n(?!else|elif|except|finally)\w")
# Python 3.15 puts off such an import until its name is used. Under an `if`, it is as uncertain,
# and an earlier Python can parse it.
LAZY_IMPORT = re.compile(rb"(?m)^([ \t]*)lazy[ \t]+(?=import\b|from\b)")


class Import(NamedTuple):
    level: int  # the number of leading dots
    name: str  # "a.b" for `import a.b`, and for `from a import b`
    is_certain: bool  # importing the file fails without it


class Source(NamedTuple):
    imports: list[Import]
    opens_libraries: bool
    # "libcudart" for a string that holds "libcudart.so", and whether it is outside every `except`.
    library_names: dict[str, bool]


# A file may be for a newer Python than this one, and then nothing proves that it opens no library.
UNKNOWN = Source([], True, {})


def _parse(text: bytes) -> ast.Module | None:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(text) if len(text) <= MOST_PARSED else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _is_whole(text: bytes) -> bool:
    """Whether it ends outside any long string, if it starts so."""
    return text.count(b'"""') % 2 == 0 and text.count(b"'''") % 2 == 0


def _statements_with(text: bytes, words: list[bytes]) -> bytes:
    """Shorten a generated source to the statements that matter, and leave out its tables."""
    kept: dict[bytes, None] = {}
    start = scanned = 0
    is_in_string = False
    for end in itertools.chain((match.start() for match in STATEMENT.finditer(text)), [len(text)]):
        is_in_string ^= not _is_whole(text[scanned:end])
        scanned = end
        if not is_in_string:
            statement, start = text[start:end], end
            if len(statement) < MOST_PARSED and any(word in statement for word in words):
                kept[statement] = None
    return b"".join(kept)


def _parse_parts(text: bytes, words: list[bytes]) -> ast.Module | None:
    """Leave out each function and class that has none of those words, as no import runs its body.

    What follows the last import and the last such word is left out too. To parse all of a
    large package would take seconds.
    """

    def cut(match: re.Match[bytes]) -> bytes:
        return (
            b"" if _is_whole(match[0]) and not any(word in match[0] for word in words) else match[0]
        )

    if len(text) > MOST_PARSED:
        text = _statements_with(text, [b"import", *words])
    kept = DEFINITION.sub(cut, text)
    last = max(kept.rfind(word) for word in [b"import", *words])
    next_statement = STATEMENT.search(kept, max(last, 0))
    short = kept[: next_statement.start()] if next_statement else kept
    # Where a cut fell inside a string, what is left does not parse.
    return _parse(short) or _parse(kept) or _parse(text)


def _last_name(node: ast.AST) -> str:
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def _calls(node: ast.AST) -> set[str]:
    """`cdll[path]` opens a library as a call does."""
    parts = list(ast.walk(node))
    called = {_last_name(part.func) for part in parts if isinstance(part, ast.Call)}
    called |= {_last_name(part.value) for part in parts if isinstance(part, ast.Subscript)}
    renamed = (part for part in parts if isinstance(part, ast.alias) and part.asname in called)
    return called | {alias.name for alias in renamed}


def _never_runs(test: ast.expr) -> bool:
    is_main = isinstance(test, ast.Compare) and _last_name(test.left) == "__name__"
    return is_main or _last_name(test) == "TYPE_CHECKING"


def _imports(statements: list[ast.stmt], is_certain: bool) -> Iterator[Import]:
    for node in statements:
        if isinstance(node, ast.Import):
            yield from (Import(0, alias.name, is_certain) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            prefix = f"{node.module}." if node.module else ""
            yield from (Import(node.level, prefix + alias.name, is_certain) for alias in node.names)
        elif isinstance(node, ast.Try):
            # Packages wrap their core module in a `try` that only adds a hint to the error.
            raises = all(isinstance(handler.body[-1], ast.Raise) for handler in node.handlers)
            yield from _imports(node.body + node.orelse, is_certain and raises)
            for handler in node.handlers:
                yield from _imports(handler.body, False)
            yield from _imports(node.finalbody, is_certain)
        elif isinstance(node, ast.If):
            yield from _imports(([] if _never_runs(node.test) else node.body) + node.orelse, False)
        elif not isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            # A `with` may be there to suppress the error, and a loop may run no time.
            yield from _imports(getattr(node, "body", []), False)


def _imports_of_loaders(tree: ast.Module) -> Iterator[Import]:
    """A function that opens a library may first import the package that opens its dependency."""
    calls = {node: _calls(node) for node in tree.body if isinstance(node, FUNCTIONS)}
    loaders = set(OPENERS)
    while more := {node.name for node in calls if calls[node] & loaders} - loaders:
        loaders |= more
    for node in calls:
        if node.name in loaders:
            yield from _imports(node.body, False)


def _add_library_names(node: ast.AST, is_first: bool, names: dict[str, bool]) -> None:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        for name in re.findall(r"\blib[\w+-]+(?=\.so)", node.value):
            names[name] = names.get(name, False) or is_first
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    for child in () if is_docstring else ast.iter_child_nodes(node):
        _add_library_names(child, is_first and not isinstance(child, ast.ExceptHandler), names)


def _short_names(tree: ast.Module) -> Iterator[str]:
    """A helper may take a name without its prefix and suffix, as in `load_library("nvrtc")`."""
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and call.args and "load" in _last_name(call.func):
            name = getattr(call.args[0], "value", None)
            if isinstance(name, str) and name.isidentifier():
                yield f"lib{name}"


@functools.cache
def source_at(path: str) -> Source:
    text = read(path)
    if text is None:
        return UNKNOWN
    if b"lazy" in text:
        text = LAZY_IMPORT.sub(rb"\1if lazy: ", text)
    may_open = any(name.encode() in text for name in OPENERS)
    has_names = b".so" in text and re.search(rb"lib[\w+-]+\.so", text)
    # A short file that opens libraries is read whole, for its functions that call one another.
    words = [b".so", *map(str.encode, OPENERS)] if may_open or has_names else []
    tree = _parse(text) if may_open and len(text) < SHORT else _parse_parts(text, words)
    if not tree:
        return UNKNOWN
    opens = may_open and bool(_calls(tree) & OPENERS)
    names = dict.fromkeys(_short_names(tree) if opens else [], False)
    if has_names:
        _add_library_names(tree, True, names)
    first = list(_imports_of_loaders(tree)) if opens else []
    # That variable makes lazy the imports of the modules that it lists.
    is_certain = b"\n__lazy_modules__" not in b"\n" + text
    return Source(first + list(_imports(tree.body, is_certain)), opens, names)
