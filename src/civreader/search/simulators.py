"""The two simulators behind one interface: `reset` and `step`, each true on success.

Roll-outs reach them through pointers, so the search is compiled once for both.
"""

from civreader.model.beliefs import imagine
from civreader.model.dice import seed_dice
from civreader.model.sandbox import Sandbox
from civreader.model.turn import copy_world, prepare
from civreader.world.jit import jit
from civreader.world.native import call_c
from civreader.world.orders import Orders
from civreader.world.rules import Rules


@jit
def reset_fast(rules: Rules, sandbox: Sandbox, orders: Orders) -> bool:
    copy_world(rules, sandbox.world, sandbox.start)
    seed_dice(sandbox.world, sandbox.seed)
    return True


@jit
def reset_fair(rules: Rules, sandbox: Sandbox, orders: Orders) -> bool:
    """Start from a guess at all that the seat cannot see. The seed makes the guess."""
    if sandbox.imagined != sandbox.seed:
        sandbox.imagined = sandbox.seed
        imagine(rules, sandbox.start, sandbox.known, sandbox.paths, sandbox.seed)
    return reset_fast(rules, sandbox, orders)


@jit
def reset_exact(rules: Rules, sandbox: Sandbox, orders: Orders) -> bool:
    if call_c(sandbox.engine_reset, sandbox.seed, sandbox.world) != 0:
        return False
    prepare(rules, sandbox.world)
    return True


@jit
def step_exact(rules: Rules, sandbox: Sandbox, orders: Orders) -> bool:
    if call_c(sandbox.engine_step, orders, sandbox.world) != 0:
        return False
    prepare(rules, sandbox.world)
    return True
