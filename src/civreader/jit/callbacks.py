"""Calls between compiled functions through a pointer. Caller and callee are compiled and cached apart."""

import weakref
from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba import types

from civreader.jit.intrinsics import address, compiled_as
from civreader.jit.mode import EXTENDED
from civreader.jit.signature import signature_of

BOUND = 2
"""The most records that a `Partial` holds."""
SLOTS = 1 + BOUND
_UNCOMPILED: "weakref.WeakValueDictionary[int, Partial]" = weakref.WeakValueDictionary()


class Partial:
    """A `@jit` function that returns nothing, and takes three records from its caller and then these."""

    def __init__(self, function: Callable[..., None], *records: Any) -> None:
        self.function, self.records = function, records
        # Compiled code could not tell that it was handed the wrong kind of record.
        taken = signature_of(getattr(function, "py_func", function))
        given = tuple(numba.from_dtype(record.dtype) for record in records)
        if not isinstance(taken, tuple) or len(taken) != 3 + len(given) or taken[3:] != given[:BOUND]:
            raise TypeError(f"{function.__name__} must return None, and take three records and those given")

    def __call__(self, first: Any, second: Any, third: Any) -> None:
        self.function(first, second, third, *self.records)

    def slots(self) -> list[int]:
        """What `call` takes, as 64-bit numbers. They are good for as long as this object lives."""
        if numba.config.DISABLE_JIT:
            _UNCOMPILED[id(self)] = self
        pointer = id(self) if numba.config.DISABLE_JIT else self.function.address()  # type: ignore[attr-defined]
        return [pointer, *map(address, self.records)] + [0] * (BOUND - len(self.records))


def call(slots: Any, first: object, second: object, third: object) -> None:
    """Call the `Partial` whose slots are in an array."""
    _UNCOMPILED[int(slots[0])](first, second, third)


@compiled_as(call)
def _call(typing: Any, slots: Any, first: Any, second: Any, third: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(slots)(context, builder, values[0]).data
        pointer, *bound = (builder.load(builder.gep(data, [ir.IntType(32)(slot)])) for slot in range(SLOTS))
        # A callee with fewer records ignores the rest, as every calling convention of Linux allows.
        arguments = [*values[1:], *bound]
        if EXTENDED:
            call_natively(
                context, builder, pointer, [first, second, third, *[types.int64] * BOUND], arguments
            )
        else:
            prototype = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
            builder.call(builder.inttoptr(pointer, prototype.as_pointer()), arguments)
        return context.get_dummy_value()

    return types.void(slots, first, second, third), generate


def call_natively(context: Any, builder: Any, pointer: Any, kinds: list[Any], arguments: list[Any]) -> None:
    """By Numba's own convention, which passes an exception on to the caller."""
    convention = context.call_conv
    callee = builder.inttoptr(pointer, convention.get_function_type(types.none, kinds).as_pointer())
    callee.args = [ir.Constant(kind, None) for kind in callee.type.pointee.args]
    status, _ = convention.call_function(builder, callee, types.none, kinds, arguments)
    with builder.if_then(status.is_error, likely=False):
        convention.return_status_propagate(builder, status)
