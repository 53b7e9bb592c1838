from typing import Annotated

import pytest

from civreader import Action, InputError, Orders, give
from civreader.world.orders import MAX_ORDERS
from civreader.world.record import Array, Bits, Record, Small, address, layout_of


class Inner(Record):
    wide: Bits
    flag: bool


class Outer(Record):
    small: Small
    rows: Annotated[Array[Inner], 3]


def test_records_are_laid_out_as_c_does_and_shared_by_reference():
    assert (layout_of(Outer).fields["rows"][1], layout_of(Outer).itemsize) == (8, 56)
    outer = Outer.new()
    row = outer.rows[2]
    row.wide = 1 << 40
    assert outer.rows[2].wide == 1 << 40
    assert address(row) - address(outer) == 40


def test_a_field_that_numpy_would_hide_is_refused():
    class Clash(Record):
        size: int

    with pytest.raises(TypeError, match="size"):
        Clash.new()


def test_too_many_orders_are_refused():
    orders = Orders.new()
    orders.count = MAX_ORDERS
    with pytest.raises(InputError, match="at most"):
        give(orders, Action.BUY, 1)
