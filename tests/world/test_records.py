import os
import subprocess
import sys
from typing import Annotated

import pytest

from civreader import Action, InputError, Orders, give
from civreader.world import jit_cache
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


def test_the_cache_key_follows_imports_however_indirect(monkeypatch):
    before = {name: jit_cache.sources_hash(f"civreader.model.{name}") for name in ("turn", "dice")}
    real = jit_cache.source_of
    monkeypatch.setattr(jit_cache, "source_of", lambda name: real(name) + "#" * name.endswith(".combat"))
    assert jit_cache.sources_hash.__wrapped__("civreader.model.turn") != before["turn"]
    assert jit_cache.sources_hash.__wrapped__("civreader.model.dice") == before["dice"]


def test_a_damaged_or_unwritable_cache_only_costs_time(tmp_path):
    code = "from civreader.world.geometry import wrapped; print(wrapped(9, 10))"

    def run(cache):
        environment = os.environ | {"CIVREADER_CACHE": str(cache)}
        return subprocess.check_output([sys.executable, "-c", code], env=environment)

    assert run(tmp_path) == b"-1\n"
    files = list(tmp_path.rglob("*.nb?"))
    assert files
    for file in files:
        file.write_bytes(b"junk")
    assert run(tmp_path) == run(files[0] / "not a folder") == b"-1\n"
