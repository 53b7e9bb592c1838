"""Prints which of our extensions to Numba are loaded, and then the results of some compiled code."""

import ctypes
import sys
from typing import Annotated

import numpy as np

from civreader import Game, Rules, World
from civreader.jit import jit
from civreader.jit.callbacks import Partial, call
from civreader.jit.intrinsics import call_c, take_ticket
from civreader.model.tiles import rate_sites
from civreader.nn.mlp import MLP, Query, add_option, clear, note, score_options
from civreader.rollout.records import Callback
from civreader.world.record import Array, Bits, Record


class Caller(Record):
    callback: Callback
    c_function: Bits
    tickets: Annotated[Array[int], 1]


@jit
def score(rules: Rules, world: World, query: Query, net: MLP) -> None:
    clear(query)
    for row in (1, 2, 4):
        note(query, row, 1)
    for option in range(3):
        add_option(query, option, 5 + option)
    score_options(net, query)


@jit
def run(rules: Rules, world: World, query: Query, caller: Caller) -> int:
    call(caller.callback, rules, world, query)
    return call_c(caller.c_function, 40, query) + take_ticket(caller.tickets) + take_ticket(caller.tickets)


game, net, query, caller = Game.new(seed=1), MLP.new(), Query.new(), Caller.new()
rules, world = game.rules(), game.world()
net.rows[:] = np.random.default_rng(0).normal(size=net.rows[:].shape)
partial = Partial(score, net)
c_function = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int64, ctypes.c_int64)(lambda number, _: number + 1)
caller.callback[:], caller.c_function = partial.slots(), ctypes.cast(c_function, ctypes.c_void_p).value
print([name for name in ("compiler", "lowering", "cache") if f"civreader.jit.{name}" in sys.modules])
assert run(rules, world, query, caller) == 42
print(caller.tickets[0])
print(query.logits.scores[:3].tolist())
rate_sites(rules, world)
print(world.tiles[:]["site_value"][world.tiles[:]["continent"] > 0][:20].tolist())
