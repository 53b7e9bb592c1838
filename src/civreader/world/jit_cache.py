"""The key of a compiled function on disk: every source that its module imports.

Numba's own cache would go on running an old callee from another file.
"""

import functools
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from civreader.code_cache import CodeCache, key_of

SOURCES = Path(__file__).parents[2]
IMPORT = re.compile(r"^from (civreader[\w.]*) import", re.MULTILINE)


@functools.cache
def source_of(module: str) -> str:
    path = SOURCES.joinpath(*module.split("."))
    return (path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).read_text(encoding="utf-8")


@functools.cache
def sources_hash(module: str) -> str:
    """A hash of a module and of all the package's modules that it imports, however indirectly."""
    found = [module]
    for name in found:
        # How code is stored has no effect on it.
        found += sorted(set(IMPORT.findall(source_of(name))) - {*found, __name__})
    return key_of(map(source_of, found))


class SourcesCache(CodeCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function, sources_hash(function.__module__))
