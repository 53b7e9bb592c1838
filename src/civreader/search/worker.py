"""The records of a roll-out: what it is to do, what happened, and the memory that it works in."""

from typing import Annotated

from civreader.model.dice import mix
from civreader.model.examples import Examples
from civreader.model.perceptron import Perceptron
from civreader.model.sandbox import Sandbox
from civreader.search.decision import Decision
from civreader.search.features import Choice
from civreader.search.network import Scratch
from civreader.search.reward import Tally
from civreader.search.tips import Tips
from civreader.world.jit import jit
from civreader.world.orders import MAX_ORDERS, Action, Orders
from civreader.world.record import Array, Bits, Record

BATCH = 8
MAX_DEPTH = 1_000


class Trace(Record):
    """One roll-out: how to run it, and then what happened."""

    seed: Bits
    """Of the simulator's dice, and under fair sight of all that is unseen."""
    epsilon: float
    """How much it explores: the share of random orders, or the instincts' temperature on the first turn."""
    whim: float
    whim_seed: Bits
    """The size and the seed of its random likings: see `leaning`, and for the instincts `fancy`."""
    fixed: bool
    """Its first turn's choices are given, and not made."""
    moves: Annotated[Array[Bits], MAX_DEPTH]
    """A seed for each turn's random choices. With epsilon 1, equal seeds make equal joint actions."""
    failed: bool
    turns: int
    value: float
    """What its last position is worth: the logarithm of the reward, or the prospects."""
    first_count: int
    count: int
    choices: Annotated[Array[Choice], MAX_ORDERS]
    """Those of its first turn, then the rest that are learnt from."""


class Batch(Record):
    count: int
    next: Annotated[Array[int], 1]
    frozen: int
    reading: int
    traces: Annotated[Array[Trace], BATCH]


class Worker(Record):
    """All that one thread writes to during a roll-out."""

    instincts: Perceptron
    prospects: Perceptron
    sandbox: Sandbox
    """These three come first, so that their networks' rows lie in whole cache lines."""
    reset: Bits
    step: Bits
    chooser: Bits
    judge: Bits
    """These four point to functions: the simulator, how an actor picks its order, and the reward."""
    turn: int
    advising: bool
    """Its instincts give no two orders that clash in a roll-out's first turn."""
    cautious: bool
    """Its instincts give no rash order."""
    decision: Decision
    trial: Choice
    chosen: Choice
    tally: Tally
    orders: Orders
    tips: Tips
    scratch: Scratch
    examples: Examples


@jit
def add_order(worker: Worker, choice: Choice) -> None:
    order = worker.orders.given[worker.orders.count]
    order.action, order.actor = choice.order.action, choice.id
    order.target, order.detail = choice.order.target, choice.order.detail
    worker.orders.count += 1


@jit
def decision_seed(worker: Worker, trace: Trace) -> int:
    """The same for the same question to the same actor, in roll-outs with the same `moves`."""
    decision = worker.decision
    kind = decision.candidates[decision.count - 1].action
    return mix(trace.moves[worker.turn], decision.id * 32 + (kind if kind >= Action.CONTINUE else 0))
