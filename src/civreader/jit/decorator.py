"""The project's one way to compile a function."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from civreader.jit.mode import EXTENDED

if EXTENDED:
    from civreader.jit.compiler import Compiled, cached_njit
else:
    from civreader.jit.stock import Compiled, cached_njit  # type: ignore[assignment]

F = TypeVar("F", bound=Callable[..., Any])


def jit(function: F) -> F:
    """Compile on first use, for the annotated types: records, `int`, `float`, `bool` or an `IntEnum`."""
    return function if numba.config.DISABLE_JIT else cast(F, Compiled(function))


def jit_arrays(function: F) -> F:
    """Numba's own `njit`, for a function of NumPy arrays, with our cache."""
    return function if numba.config.DISABLE_JIT else cast(F, cached_njit(function))
