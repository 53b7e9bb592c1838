"""The compiled halves of the simulators: `reset` and `step`, but for the fast one's `play_turn`."""

from civreader.jit import jit
from civreader.jit.intrinsics import call_c
from civreader.model.fog.beliefs import imagine
from civreader.model.rng import seed_rng
from civreader.model.sandbox import Sandbox
from civreader.model.turn import copy_world, prepare
from civreader.world.orders import Orders
from civreader.world.record import Bits, Record
from civreader.world.rules import Rules
from civreader.world.state import World


class Bridge(Record):
    """The addresses of the engine's roll-out functions."""

    reset: Bits
    step: Bits


@jit
def reset_fast(rules: Rules, sandbox: Sandbox, orders: Orders) -> None:
    copy_world(rules, sandbox.world, sandbox.start)
    seed_rng(sandbox.world, sandbox.seed)


@jit
def reset_fair(rules: Rules, sandbox: Sandbox, orders: Orders, known: World) -> None:
    """Start from a guess at all that the seat cannot see. The seed makes the guess."""
    if sandbox.start_seed != sandbox.seed:
        sandbox.start_seed = sandbox.seed
        imagine(rules, sandbox.start, known, sandbox.paths, sandbox.seed)
    reset_fast(rules, sandbox, orders)


@jit
def reset_exact(rules: Rules, sandbox: Sandbox, orders: Orders, bridge: Bridge) -> None:
    sandbox.failed = call_c(bridge.reset, sandbox.seed, sandbox.world) != 0
    if not sandbox.failed:
        prepare(rules, sandbox.world)


@jit
def step_exact(rules: Rules, sandbox: Sandbox, orders: Orders, bridge: Bridge) -> None:
    sandbox.failed = call_c(bridge.step, orders, sandbox.world) != 0
    if not sandbox.failed:
        prepare(rules, sandbox.world)
