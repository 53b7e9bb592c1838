"""One actor's choice among candidate orders."""

from enum import IntEnum, auto
from typing import Annotated

from civreader.jit import jit
from civreader.nn.softmax import MAX_OPTIONS
from civreader.world.record import Array, Bits, Record
from civreader.world.rules import MAX_GOVERNMENTS, MAX_TYPES

MAX_CANDIDATES = MAX_OPTIONS


class Question(IntEnum):
    """What an actor may be asked. The environments show these numbers."""

    GOVERNMENT = 0
    RATES = auto()
    RESEARCH = auto()
    BUY = auto()
    BUILD = auto()
    FOCUS = auto()
    UNIT = auto()
    DIPLOMACY = auto()  # about one rival. These two are put only to a policy that proposes its own candidates
    SELL = auto()


class Actor(IntEnum):
    """Who decides. Below these come the unit types."""

    CITY = MAX_TYPES
    RESEARCH = auto()
    GOVERNMENT = auto()


ACTORS = int(Actor.GOVERNMENT) + 1


class Subject(IntEnum):
    """Where each kind of name starts in the numbering of what an order is about. Products come first."""

    TECH = 2 * MAX_TYPES
    GOVERNMENT = TECH + MAX_TYPES
    OUTPUT = GOVERNMENT + MAX_GOVERNMENTS
    NOTHING = OUTPUT + 6


SUBJECTS = int(Subject.NOTHING) + 1


class Candidate(Record):
    action: int
    target: int
    detail: int
    subject: int
    labels: Bits


class Decision(Record):
    question: int
    row: int
    """The unit's, city's or rival's in the world; `NONE` for the other actors."""
    actor: int
    id: int
    """The unit's or city's; 0 for the other actors."""
    state: Bits
    count: int
    candidates: Annotated[Array[Candidate], MAX_CANDIDATES]
    # For a policy:
    turn: int
    """Of the roll-out, from 0; `NONE` outside one."""
    seed: Bits
    version: int
    """Which of its weights to use, if it learns while roll-outs run."""
    plan: int
    """Which of its plans to follow, if it has any."""
    # From a policy, for each candidate:
    scores: Annotated[Array[float], MAX_CANDIDATES]
    notes: Annotated[Array[int], MAX_CANDIDATES]


@jit
def begin(decision: Decision, actor: int, id: int, state: int) -> None:
    decision.actor, decision.id, decision.state, decision.count = actor, id, state, 0


@jit
def offer(decision: Decision, action: int, target: int, subject: int, labels: int) -> None:
    """Add a candidate, or if that order is already on offer, add these labels to it."""
    for index in range(decision.count if decision.question == Question.UNIT else 0):
        if decision.candidates[index].action == action and decision.candidates[index].target == target:
            decision.candidates[index].labels |= labels
            return
    candidate = decision.candidates[decision.count]
    candidate.action, candidate.target, candidate.detail = action, target, 0
    candidate.subject, candidate.labels = subject, labels
    decision.count += 1


@jit
def option_key(candidate: Candidate) -> int:
    """Tells a candidate from the others of its decision."""
    return candidate.action + 32 * (candidate.target + 1)
