"""The opponent model's memory: its network, and what it makes of its enemies, whom it sees through fog."""

from typing import Annotated

import numpy as np

from civreader.nn.mlp import MLP, Query
from civreader.world.record import Array, Record, Small
from civreader.world.rules import MAX_TYPES
from civreader.world.state import MAX_CITIES, MAX_UNITS

FAR = 99
REGIONS = 64
"""Targets are listed by region: the continent's number, modulo this."""


class Target(Record):
    """A tile that an enemy holds."""

    tile: int
    continent: int
    next_target: int
    """In its list."""
    units: int
    cost: int
    """Of the units that would die with its defender, in shields."""
    defence: float
    """Its best defender's, before walls."""
    attack: float
    """The sum of its units' squared ratings."""
    pace: int
    """Tiles a turn, of its fastest soldier."""
    gain: Annotated[float, np.float64]
    """The shields that a new soldier stands to gain, before the march."""


class Targets(Record):
    """A list, in the order in which they were found."""

    first: int
    last: int


class Region(Record):
    settled: bool
    """The player has a city or a unit here. No other region has targets."""
    cities: Targets
    stacks: Targets


class Post(Record):
    """One of the player's cities."""

    danger: float
    defence: float
    threat_steps: int
    front_steps: int
    """Turns' march to the nearest enemy soldier, and to the nearest enemy city."""
    front_defence: float
    """That city's."""
    prey: float
    prize: float
    """The shields that a new soldier stands to gain: alone in the field, and with the army at a city."""


class Outlook(Record):
    soldiers: int
    marching: int
    """Soldiers outside its cities."""
    arming: int
    """Cities that are working towards an attacker."""
    power: float
    enemy_power: float
    enemy_cities: int
    danger: float
    workers: int
    citizens: int
    owned: Annotated[Array[Small], MAX_TYPES]
    """How many units of each type."""
    target_count: int
    regions: Annotated[Array[Region], REGIONS]
    posts: Annotated[Array[Post], MAX_CITIES]
    """Only those of the cities that the player had at the survey mean anything."""
    targets: Annotated[Array[Target], MAX_CITIES + MAX_UNITS]


class Opponent(Record):
    """One thread's. It plays every player but the seat."""

    net: MLP
    query: Query
    outlook: Outlook
    large: bool
    """It has the weights, and the rule for taxes, of large games."""
