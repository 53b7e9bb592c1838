"""The memory in which one thread imagines games."""

from enum import IntEnum, auto
from typing import Annotated

from civreader.model.paths import Paths
from civreader.world.record import Array, Bits, Record
from civreader.world.rules import MAX_GOVERNMENTS, MAX_TYPES
from civreader.world.state import Skill, World


class Project(IntEnum):
    """The kinds of thing that the built-in AI builds."""

    SETTLER = 0
    WORKER = auto()
    DEFENDER = auto()
    ATTACKER = auto()
    SHIP = auto()
    OTHER_UNIT = auto()
    BUILDING = auto()
    WONDER = auto()
    COINAGE = auto()


SITUATIONS = 4 * 3 * 2 * 2
"""A city's garrison (0, 1, 2, more) by the nearest enemy soldier (close, near, far), army and size."""


class Habits(Record):
    """How the built-in AI plays at one level, as counted in its games by `civreader fit`."""

    projects: Annotated[Array[Annotated[Array[float], len(Project)]], SITUATIONS]
    """The chance, each turn, of finishing each kind of project."""
    products: Annotated[Array[float], 2 * MAX_TYPES]
    """How often each product is picked when it can be; likewise for techs and governments."""
    techs: Annotated[Array[float], MAX_TYPES]
    governments: Annotated[Array[float], MAX_GOVERNMENTS]
    marching: float
    """The chance, each turn, that a spare soldier sets out against the enemy."""
    tax: float
    """Its tax rate, in percent."""


class Sandbox(Record):
    seed: Bits
    engine_reset: Bits
    """With `engine_step`, the addresses of the bridge's roll-out functions, for the exact simulator."""
    engine_step: Bits
    habits: Annotated[Array[Habits], len(Skill)]
    start: World
    world: World
    paths: Paths
