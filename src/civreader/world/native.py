"""The few things that compiled code needs and Numba lacks. Each also runs uncompiled."""

import ctypes
import threading
from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, overload

from civreader.world.record import address

UNCOMPILED: dict[int, Callable[..., bool]] = {}
TICKETS = threading.Lock()


def pointer(function: Any) -> int:
    """The address of a `@jit` function that returns a bool, for `call`."""
    if numba.config.DISABLE_JIT:
        UNCOMPILED[id(function)] = function
        return id(function)
    function.compile()
    (result,) = function.overloads.values()
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


def call(function: int, first: object, second: object, third: object) -> bool:
    """Call through a `pointer`, with three records. Caller and callee are compiled and cached apart."""
    return UNCOMPILED[function](first, second, third)


def call_four(function: int, first: object, second: object, third: object, fourth: object) -> bool:
    return UNCOMPILED[function](first, second, third, fourth)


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
        overload(function, jit_options={"_nrt": False}, strict=False)(
            lambda *_: lambda *arguments: lowered(*arguments)
        )

    return register


def call_pointer(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    convention, records = context.call_conv, signature.args[1:]
    callee = builder.inttoptr(values[0], convention.get_function_type(types.boolean, records).as_pointer())
    callee.args = [cgutils.get_null_value(kind) for kind in callee.type.pointee.args]
    status, result = convention.call_function(builder, callee, types.boolean, records, values[1:])
    with cgutils.if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    return result


@compiled_as(call)
def _call(typing: Any, function: Any, first: Any, second: Any, third: Any) -> Any:
    return types.boolean(types.int64, first, second, third), call_pointer


@compiled_as(call_four)
def _call_four(typing: Any, function: Any, first: Any, second: Any, third: Any, fourth: Any) -> Any:
    return types.boolean(types.int64, first, second, third, fourth), call_pointer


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
