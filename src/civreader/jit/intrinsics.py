"""The few things that compiled code needs and Numba lacks. Each also runs uncompiled."""

import ctypes
import threading
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, overload

from civreader.jit.mode import NO_REFERENCE_COUNTS

TICKETS = threading.Lock()


def address(record: Any) -> int:
    return int(np.frombuffer(record, np.uint8).ctypes.data)


def call_c(function: int, first: object, record: object) -> int:
    """Call a C function that takes a number or a record, then a record, and returns an int."""
    prototype = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int64, ctypes.c_int64)
    number = int(first) if hasattr(first, "__index__") else address(first)
    return int(prototype(int(function))(number, address(record)))


def copy_rows(target: Any, source: Any, count: int) -> None:
    """Copy the first rows of one array field to another."""
    target[:count] = source[:count]


def lowest_bit(bits: int) -> int:
    """The index of the lowest set bit."""
    return (int(bits) & -int(bits)).bit_length() - 1


def take_ticket(counter: Any) -> int:
    """Add one to the first item of an int array, atomically when compiled, and return what it was."""
    with TICKETS:
        counter[0] += 1
        return int(counter[0]) - 1


def compiled_as(function: Callable[..., Any]) -> Callable[[Any], None]:
    """Make the decorated Numba intrinsic stand for `function` in compiled code."""

    def register(definition: Any) -> None:
        lowered = intrinsic(definition)
        overload(function, jit_options=NO_REFERENCE_COUNTS, strict=False)(
            lambda *_: lambda *arguments: lowered(*arguments)
        )

    return register


@compiled_as(call_c)
def _call_c(typing: Any, function: Any, first: Any, record: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        prototype = ir.FunctionType(ir.IntType(32), [value.type for value in values[1:]])
        return builder.call(builder.inttoptr(values[0], prototype.as_pointer()), values[1:])

    return types.int32(types.int64, first, record), generate


@compiled_as(copy_rows)
def _copy_rows(typing: Any, target: Any, source: Any, count: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        into, out_of = (context.make_array(target)(context, builder, value) for value in values[:2])
        row_bytes = builder.extract_value(into.strides, 0)
        cgutils.raw_memcpy(builder, into.data, out_of.data, values[2], row_bytes)
        return context.get_dummy_value()

    return types.void(target, source, types.int64), generate


@compiled_as(lowest_bit)
def _lowest_bit(typing: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], cgutils.false_bit)

    return types.int64(types.int64), generate


@compiled_as(take_ticket)
def _take_ticket(typing: Any, counter: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first = context.make_array(counter)(context, builder, values[0]).data
        return builder.atomic_rmw("add", first, ir.IntType(32)(1), "monotonic")

    return types.int32(counter), generate
