"""One actor's choice among candidate orders, and the labels that describe it."""

from enum import IntEnum, auto
from typing import Annotated

from civreader.world.jit import jit
from civreader.world.orders import Action
from civreader.world.record import Array, Bits, Record
from civreader.world.rules import MAX_GOVERNMENTS, MAX_TYPES

MAX_CANDIDATES = 2 * MAX_TYPES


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


class Mark(IntEnum):
    """A label that is true or false of an actor's state, or of an order's object. Each is one bit."""

    CONTINUE = 0
    CITY = auto()
    ENEMY = auto()
    THREAT = auto()
    UNDEFENDED = auto()
    GARRISON = auto()
    ALONE = auto()
    ARMY = auto()
    WOUNDED = auto()
    VETERAN = auto()
    RIVER = auto()
    RESOURCE = auto()
    HUT = auto()
    WORKED = auto()
    NEAR = auto()
    FAR = auto()
    TOWARD = auto()
    AWAY = auto()
    GOOD_ODDS = auto()
    FAIR_ODDS = auto()
    BAD_ODDS = auto()
    HOPELESS = auto()
    SMALL = auto()
    LARGE = auto()
    DISORDER = auto()
    HUNGRY = auto()
    UPKEEP = auto()
    RICH = auto()
    POOR = auto()
    SETTLERS = auto()
    WORKERS = auto()
    ATTACKER = auto()
    DEFENDER = auto()
    SHIP = auto()
    BUILDING = auto()
    WONDER = auto()
    QUICK = auto()
    SLOW = auto()
    PENALTY = auto()
    CROWDED = auto()
    UNEXPLORED = auto()
    TERRAIN = auto()  # this and the bits above it: the ruleset's first terrains


MARKS = 63


class Candidate(Record):
    action: int
    target: int
    detail: int
    subject: int
    marks: Bits


class Decision(Record):
    actor: int
    id: int
    """The unit's or city's; 0 for the other actors."""
    state: Bits
    count: int
    candidates: Annotated[Array[Candidate], MAX_CANDIDATES]


@jit
def mark(label: int, true: bool) -> int:
    return int(true) << label


@jit
def begin(decision: Decision, actor: int, id: int, state: int) -> None:
    decision.actor, decision.id, decision.state, decision.count = actor, id, state, 0


@jit
def offer(decision: Decision, action: int, target: int, subject: int, marks: int) -> None:
    """Add a candidate, or if that order is already on offer, add these marks to it."""
    for index in range(decision.count if action < Action.CONTINUE else 0):
        if decision.candidates[index].action == action and decision.candidates[index].target == target:
            decision.candidates[index].marks |= marks
            return
    candidate = decision.candidates[decision.count]
    candidate.action, candidate.target, candidate.detail = action, target, 0
    candidate.subject, candidate.marks = subject, marks
    decision.count += 1
