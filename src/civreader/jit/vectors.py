"""Sums over short rows of floats, in the processor's vector registers. Each also runs uncompiled.

Numba leaves such loops scalar, since it cannot tell that two rows do not overlap. Nothing here is fused or
reordered at the compiler's will, so every processor gives the same bits.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types

from civreader.jit.intrinsics import compiled_as

WIDTH = 32
ROW = ir.VectorType(ir.FloatType(), WIDTH)


def add_scaled(target: Any, source: Any, scale: float) -> None:
    """target += scale * source"""
    target += np.float32(scale) * source


def sum_rows(target: Any, start: Any, rows: Any, terms: Any, first: int, end: int) -> None:
    """target = start + each term's `amount` times its `row`, added in order. The sum stays in registers."""
    target[:] = start
    for term in terms[first:end]:
        add_scaled(target, rows[term["row"]], term["amount"])


def rectified_dot(values: Any, weights: Any) -> float:
    """The sum of max(value, 0) * weight."""
    terms = np.maximum(values, 0) * weights
    while len(terms) > 1:
        terms = np.add(*np.split(terms, 2))
    return float(terms[0])


def row_pointer(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    return builder.bitcast(context.make_array(kind)(context, builder, value).data, ROW.as_pointer())


def lanes(builder: Any, vector: Any, indices: list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(ir.IntType(32), len(indices)), indices)
    return builder.shuffle_vector(vector, vector, mask)


def scaled(builder: Any, row: Any, scale: Any) -> Any:
    first = builder.insert_element(ir.Constant(ROW, None), scale, ir.IntType(32)(0))
    return builder.fmul(builder.load(row, align=4), lanes(builder, first, [0] * WIDTH))


@compiled_as(add_scaled)
def _add_scaled(typing: Any, target: Any, source: Any, scale: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        into, out_of = (
            row_pointer(context, builder, *pair) for pair in zip((target, source), values[:2], strict=True)
        )
        total = builder.fadd(builder.load(into, align=4), scaled(builder, out_of, values[2]))
        builder.store(total, into, align=4)
        return context.get_dummy_value()

    return types.void(target, source, types.float32), generate


@compiled_as(sum_rows)
def _sum_rows(typing: Any, target: Any, start: Any, rows: Any, terms: Any, first: Any, end: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        into, out_of, table = (
            row_pointer(context, builder, *pair)
            for pair in zip((target, start, rows), values[:3], strict=True)
        )
        records = context.make_array(terms)(context, builder, values[3]).data
        total = cgutils.alloca_once_value(builder, builder.load(out_of, align=4))
        with cgutils.for_range(builder, values[5], start=values[4]) as loop:
            term = builder.gep(records, [loop.index])
            row, amount = (
                builder.load(cgutils.get_record_member(builder, term, terms.dtype.offset(name), kind))
                for name, kind in (("row", ir.IntType(16)), ("amount", ir.FloatType()))
            )
            addend = scaled(builder, builder.gep(table, [row]), amount)
            builder.store(builder.fadd(builder.load(total), addend), total)
        builder.store(builder.load(total), into, align=4)
        return context.get_dummy_value()

    return types.void(target, start, rows, terms, types.int64, types.int64), generate


@compiled_as(rectified_dot)
def _rectified_dot(typing: Any, first: Any, second: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        row, weights = (
            builder.load(row_pointer(context, builder, *pair), align=4)
            for pair in zip((first, second), values, strict=True)
        )
        zero = ir.Constant(ROW, None)
        terms = builder.fmul(builder.select(builder.fcmp_ordered(">", row, zero), row, zero), weights)
        while (half := terms.type.count // 2) > 0:
            terms = builder.fadd(*(lanes(builder, terms, list(range(at, at + half))) for at in (0, half)))
        return builder.extract_element(terms, ir.IntType(32)(0))

    return types.float32(first, second), generate
