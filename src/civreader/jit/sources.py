"""Where a module's compiled code is kept: in a folder named by every source that the module imports.

Numba's own cache would go on running an old callee from another file.
"""

import ast
import functools
import hashlib
import importlib.util
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba

from civreader.files import cache_folder
from civreader.jit.mode import EXTENDED

VERSION = 1
PACKAGE, _, _ = __name__.partition(".")
SOURCES = Path(__file__).parents[2]
STORAGE = {__name__, "civreader.jit.cache"}
"""How code is stored has no effect on it."""
IMPORT = re.compile(rb"^[ \t]*((?:from [\w.]+ )?import (?:\([^)]*\)|.*))", re.MULTILINE)


def is_ours(function: Callable[..., Any]) -> bool:
    return function.__module__.startswith(f"{PACKAGE}.")


@functools.cache
def file_of(module: str) -> Path | None:
    """None for another package's module, and for a name that is no module."""
    path = SOURCES.joinpath(*module.split("."))
    files = (path / "__init__.py", path.with_suffix(".py")) if module.partition(".")[0] == PACKAGE else ()
    return next((file for file in files if file.is_file()), None)


def imports_in(source: bytes) -> Iterator[ast.stmt]:
    """At any depth. Parsing only the lines that look like one is ten times as quick as parsing all."""
    for statement in IMPORT.findall(source):
        with suppress(SyntaxError):  # a line of a docstring
            yield from ast.parse(statement).body


def imported_names(source: bytes, package: str) -> Iterator[str]:
    """All that could be a module: `from a import b` gives both `a` and `a.b`."""
    for node in imports_in(source):
        if isinstance(node, ast.Import):
            for parts in (alias.name.split(".") for alias in node.names):
                yield from (".".join(parts[: end + 1]) for end in range(len(parts)))
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield module
            yield from (f"{module}.{alias.name}" for alias in node.names)


@functools.cache
def source_and_imports(module: str) -> tuple[bytes, frozenset[str]]:
    file = file_of(module)
    assert file is not None
    source, package = file.read_bytes(), ".".join(file.parent.relative_to(SOURCES).parts)
    return source, frozenset(filter(file_of, imported_names(source, package))) - STORAGE


@functools.cache
def key_of(module: str) -> str:
    """A hash of all that decides what a module compiles to, with its imports however indirect."""
    found = [module]
    total = hashlib.sha256(f"{VERSION} {numba.__version__} {numba.config.BOUNDSCHECK} {EXTENDED}".encode())
    for name in found:
        source, imports = source_and_imports(name)
        total.update(b"\0" + source)
        found += sorted(imports.difference(found))
    return total.hexdigest()[:16]


def folder_for(module: str) -> Path:
    return cache_folder("compiled") / f"{module}-{key_of(module)}"
