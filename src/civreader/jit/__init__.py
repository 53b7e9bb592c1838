"""Compiled Python: the `jit` decorator, its cache, and the few things that we add to Numba."""

from civreader.jit.decorator import jit

__all__ = ["jit"]
