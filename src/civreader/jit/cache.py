"""Compiled functions on disk. The cache is only a convenience: a damaged or unwritable one costs time."""

import functools
import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from numba.core import caching, serialize
from numba.core.runtime import rtsys

from civreader.files import mark_used, prune, sealed, unsealed


class _Locator(caching._CacheLocator):  # type: ignore[misc]
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def from_function(self, function: Callable[..., Any], file: str) -> Self:
        return self

    def get_cache_path(self) -> str:
        return str(self._folder)

    def get_source_stamp(self) -> str:
        return self._folder.name

    def get_disambiguator(self) -> str:
        return "0"


class _Sealed(caching.CompileResultCacheImpl):  # type: ignore[misc]
    """Numba would run machine code in which a byte has changed."""

    def __init__(self, function: Callable[..., Any], folder: Path) -> None:
        self._locator_classes = [_Locator(folder)]
        super().__init__(function)

    def reduce(self, result: Any) -> bytes:
        return sealed(serialize.dumps(super().reduce(result)))

    def rebuild(self, context: Any, stored: bytes) -> Any:
        return super().rebuild(context, pickle.loads(unsealed(stored)))


class CodeCache(caching.FunctionCache):  # type: ignore[misc]
    """A dispatcher's `_cache`, in a folder whose name changes with the function's sources."""

    def __init__(self, function: Callable[..., Any], folder: Path) -> None:
        self._impl_class = functools.partial(_Sealed, folder=folder)
        super().__init__(function)

    def load_overload(self, sig: Any, context: Any) -> Any:
        mark_used(Path(self.cache_path))
        # Numba would first import all that it can compile, SciPy too. Compiled code needs only its runtime.
        rtsys.initialize(context)
        try:
            return self._load_overload(sig, context)
        except Exception:
            with suppress(OSError):
                Path(self._cache_file._index_path).unlink()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        prune(Path(self.cache_path).parent, "civreader.*")
        # Saving reads the index, which a read-only folder may have left damaged.
        with suppress(Exception):
            super().save_overload(sig, data)
