"""`jit` through Numba's documented interface alone. It gives the same results, and compiles more slowly."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numba
from numba.extending import typeof_impl

from civreader.jit.mode import OPTIONS
from civreader.jit.signature import signature_of
from civreader.jit.sources import folder_for, is_ours


@contextmanager
def caching(function: Callable[..., Any]) -> Iterator[bool]:
    """Point Numba's cache at the function's folder. Yields whether to cache it."""
    before = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder_for(function.__module__)) if is_ours(function) else before
    try:
        yield is_ours(function)
    finally:
        numba.config.CACHE_DIR = before


def cached_njit(function: Callable[..., Any], **options: Any) -> Any:
    with caching(function) as cache:
        return numba.njit(function, cache=cache, **options)


class Compiled:
    def __init__(self, function: Callable[..., Any]) -> None:
        functools.update_wrapper(self, function)
        self.py_func = function

    def __call__(self, *arguments: Any) -> Any:
        return self.dispatcher(*arguments)

    def compile(self) -> Any:
        return self.dispatcher

    @functools.cached_property
    def dispatcher(self) -> Any:
        dispatcher = cached_njit(self.py_func, **OPTIONS)
        dispatcher.compile(signature_of(self.py_func))
        dispatcher.disable_compile()
        return dispatcher

    @functools.cached_property
    def c_function(self) -> Any:
        with caching(self.py_func) as cache:
            return numba.cfunc(numba.void(*signature_of(self.py_func)), cache=cache, **OPTIONS)(self.py_func)

    def address(self) -> int:
        """Of a function that returns nothing, to be called as C would call it."""
        return int(self.c_function.address)


@typeof_impl.register(Compiled)  # type: ignore[untyped-decorator]
def _typeof(compiled: Compiled, context: Any) -> Any:
    return numba.typeof(compiled.dispatcher)
