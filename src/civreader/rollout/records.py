"""The records of a roll-out: what it is to do, what happened, and the memory that it works in."""

from typing import Annotated, TypeAlias

from civreader.actions.decision import Candidate, Decision
from civreader.jit.callbacks import SLOTS
from civreader.model.sandbox import Sandbox
from civreader.nn.softmax import Logits
from civreader.world.orders import MAX_ORDERS, Orders
from civreader.world.record import Array, Bits, Record

BATCH = 8
MAX_DEPTH = 1_000

Callback: TypeAlias = Annotated[Array[Bits], SLOTS]
"""The slots of a `Partial`."""


class Schedule(Record):
    """A `RolloutSettings`, for compiled code."""

    proposing: bool
    softmax: bool
    review_every: int
    recorded_turns: int
    late_epsilon: float
    late_temperature: float


class Choice(Record):
    """An order that was given, with what the `Decision` behind it held."""

    question: int
    row: int
    actor: int
    id: int
    state: Bits
    seed: Bits
    order: Candidate
    note: int
    score: float


class Trace(Record):
    """One roll-out: how to run it, and then what happened."""

    seed: Bits
    """For the simulator."""
    depth: int
    epsilon: float
    """The share of its early orders that are drawn evenly."""
    noise: float
    noise_seed: Bits
    """The size and the seed of the exploration noise that its actors share."""
    temperature: float
    """Under softmax, in place of those: that of its first turn."""
    plan: int
    """Handed to the policy in each `Decision`."""
    fixed: bool
    """Its first turn's choices are given, and not made."""
    moves: Annotated[Array[Bits], MAX_DEPTH]
    """A seed for each turn's random choices. With epsilon 1, equal seeds make equal joint actions."""
    failed: bool
    turns: int
    value: float
    """The evaluator's, for its last position."""
    first_count: int
    count: int
    choices: Annotated[Array[Choice], MAX_ORDERS]
    """Those of its first turn, then those of the other recorded turns."""


class Batch(Record):
    count: int
    next: Annotated[Array[int], 1]
    version: int
    """Handed to the policy in each `Decision`."""
    traces: Annotated[Array[Trace], BATCH]


class Worker(Record):
    """What the loop needs on one thread. The parts that it calls bring their own memory."""

    reset: Callback
    step: Callback
    score: Callback
    evaluate: Callback
    schedule: Schedule
    decision: Decision
    logits: Logits
    orders: Orders
    sandbox: Sandbox
