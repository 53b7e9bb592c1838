"""A plan as a record: directives, with their names turned into a game's numbers, for compiled code."""

from enum import IntEnum, StrEnum, auto
from typing import Annotated, Any, cast

from civreader.directives import directive
from civreader.world.record import Array, Bits, Record
from civreader.world.rules import MAX_TYPES


def numbered(words: type[StrEnum]) -> Any:
    """The same members as numbers, in their order, since compiled code has no text."""
    return cast(Any, IntEnum)(words.__name__, [word.name for word in words], start=0)


Deed, Test = numbered(directive.Deed), numbered(directive.Test)
MAX_ROWS = 64


class About(IntEnum):
    """What a row's `subject` numbers."""

    ANYTHING = 0
    NUMBER = auto()  # by the deed: a tech, a government, an output, a player, a terrain, or a job's action
    COAST = auto()
    RIVER = auto()
    RESOURCE = auto()
    CLOSE = auto()
    CITIES = auto()
    UNITS = auto()
    HUTS = auto()
    SEA = auto()


class Clause(Record):
    """A `Condition`."""

    test: int
    value: int
    holds: bool


class Row(Record):
    """A `Directive`."""

    deed: int
    urged: bool
    force: float
    """What it adds to the score of an order that it is for, or takes from one that it is against."""
    actions: Bits
    """The bit set of those that it could bear on."""
    about: int
    subject: int
    amount: int
    """`NONE` if it names none."""
    each_city: bool
    made: int
    """How many of its units have been made under an instruction; `NONE` to count those alive."""
    clause_count: int
    clauses: Annotated[Array[Clause], directive.MAX_CONDITIONS]
    products: Annotated[Array[bool], 2 * MAX_TYPES]
    techs: Annotated[Array[bool], MAX_TYPES]
    """Those on the way to it."""


class Plan(Record):
    count: int
    actions: Bits
    """Those of all its rows."""
    ordered: Bits
    """Those of its instructions, which are heeded every turn."""
    newest_id: int
    """Units with higher ids are not yet among those `made`."""
    rows: Annotated[Array[Row], MAX_ROWS]
