"""A function's annotations, as Numba's types."""

import functools
from collections.abc import Callable
from enum import IntEnum
from typing import Any, get_type_hints

import numba
from numba import types

SCALARS = {bool: types.boolean, int: types.int64, float: types.float64}


@functools.cache
def numba_type(annotation: Any) -> Any:
    if annotation in SCALARS:
        return SCALARS[annotation]
    return types.int64 if issubclass(annotation, IntEnum) else numba.from_dtype(annotation.numpy_type())


def signature_of(function: Callable[..., Any]) -> Any:
    """Only the arguments' types, unless the result is a number."""
    hints = get_type_hints(function)
    result = hints.pop("return")
    arguments = tuple(map(numba_type, hints.values()))
    return SCALARS[result](*arguments) if result in SCALARS else arguments
