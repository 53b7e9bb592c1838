"""A disk cache for compiled functions, keyed by every source that their module imports.

Numba's own cache would go on running an old callee from another file.
"""

import contextlib
import functools
import hashlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core import caching

from civreader.files import cache_folder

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
        found += sorted(set(IMPORT.findall(source_of(name))) - set(found))
    parts = [numba.__version__, str(numba.config.BOUNDSCHECK), *map(source_of, found)]
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:16]


class SourcesLocator(caching._CacheLocator):  # type: ignore[misc]
    def __init__(self, module: str) -> None:
        self.module = module

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> "SourcesLocator":
        return cls(function.__module__)

    def get_cache_path(self) -> str:
        return str(cache_folder("compiled") / f"{self.module}-{self.get_source_stamp()}")

    def get_source_stamp(self) -> str:
        return sources_hash(self.module)

    def get_disambiguator(self) -> str:
        return "0"


class SourcesCacheImpl(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (SourcesLocator,)


class SourcesCache(caching.FunctionCache):  # type: ignore[misc]
    """A cache that is only ever a convenience: a damaged or unwritable one means compiling again."""

    _impl_class = SourcesCacheImpl

    def load_overload(self, sig: Any, context: Any) -> Any:
        try:
            return super().load_overload(sig, context)
        except Exception:
            index = Path(self._cache_file._index_path)
            with contextlib.suppress(OSError):
                index.unlink()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with contextlib.suppress(OSError):
            super().save_overload(sig, data)
