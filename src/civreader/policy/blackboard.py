"""What the policy's parts share while they decide one turn. One thread has one."""

from enum import IntEnum, auto
from typing import Annotated

from civreader.actions.decision import Candidate
from civreader.directives.table import Plan
from civreader.policy.fields import Field
from civreader.policy.unlocks import Unlocks
from civreader.policy.weights import Weights
from civreader.world.record import Array, Bits, Record
from civreader.world.rules import MAX_GOVERNMENTS, MAX_TERRAINS, MAX_TILES, MAX_TYPES
from civreader.world.state import MAX_CITIES, MAX_PLAYERS, MAX_UNITS

KEPT = 8
"""How many of an actor's best options are kept."""
MAX_LANDS = 256
"""Continents beyond so many share records."""
MAX_SEAS = 62


class Attention(IntEnum):
    """Who decides."""

    USUAL = 0  # whoever is idle or in danger, and the others now and then
    ALL = auto()
    IDLE = auto()


class Post(Record):
    """One of our cities."""

    danger: float
    """The attack that it must be ready for."""
    stake: float
    """The gain of making it safe."""
    threatened: bool
    ground: float
    """What a defender's strength is multiplied by there."""
    held: float
    soldiers: int
    """The defence and the number of those that guard it or are on their way: see `count_guards`."""


class Land(Record):
    """A continent, as far as the seat knows it."""

    cities: int
    settlers: int
    unplaced: int
    """Settlers that found no site on it."""
    workers: int
    room: int
    """For how many more cities, within a walk of ours."""
    backlog: int
    """Jobs on the tiles that our citizens work."""
    unexplored: bool
    open: bool
    """Some of it is unexplored; and some of that is within a walk of our cities."""
    shores: Bits
    """The seas that touch it."""


class Site(Record):
    tile: int
    worth: float
    landing: int
    """For one that is too far to walk to, water beside it that our ships could reach; or `NONE`."""
    handy: bool
    """That water is within a crossing of our ports."""


class Chart(Record):
    """What changes slowly, and is not worked out every turn."""

    turn: int
    cities: int
    ferry: int
    """The unit type for which the seas are drawn."""
    has_closed_water: bool
    open_seas: Bits
    seas_to_sites: Bits
    """Those that lead into the unknown, and to room for a city."""
    room: int
    overseas: int
    """For how many more cities: within a walk of ours, and only by a crossing."""
    terrains: Annotated[Array[float], MAX_TERRAINS]
    """How many tiles of known land each has."""
    site_count: int
    sites: Annotated[Array[Site], MAX_TILES]
    seas: Field
    """Marks each tile that our ships could sail with the number of its sea, in place of steps."""
    crossings: Field
    """From our ports."""
    home: Field
    """From our cities."""
    promises: Annotated[Array[float], MAX_TILES]
    """What each tile adds to a site, if worked out in this roll-out; else 0."""
    blocked: Annotated[Array[bool], MAX_TILES]
    governments: Annotated[Array[float], MAX_GOVERNMENTS]
    """A typical city's worth under each, if worked out since the chart was drawn; else 0."""


class Campaign(Record):
    aggression: float
    foes: Bits
    """The players that we would fight."""
    least: int
    """The size of army that the plan calls for; or `NONE`, to judge by the target."""
    target: int
    """A city's row, or `NONE`."""
    muster: int
    """The tile of our city where the army gathers, or `NONE`."""
    count: int
    attackers: Annotated[Array[int], MAX_UNITS]
    march: Field
    """From the target."""
    arms: float
    """The attack of the best soldier that we could build."""
    armour: float
    """The strength of the target's best defender."""
    each: float
    """The mean attack of our attackers."""
    needed: float
    total: float
    near: float
    striking: float
    """The strength that would match the target's; and our attackers': all, those within a few
    steps, and those beside it."""


class Blackboard(Record):
    weights: Weights
    plan: Plan
    attention: int
    unlocks: Unlocks
    # The question at hand, and its best options so far.
    question: int
    row: int
    count: int
    options: Annotated[Array[Candidate], KEPT + 1]
    scores: Annotated[Array[float], KEPT + 1]
    # The turn's survey. Lists hold rows of the world.
    city_count: int
    cities: Annotated[Array[int], MAX_CITIES]
    unit_count: int
    units: Annotated[Array[int], MAX_UNITS]
    enemy_count: int
    enemies: Annotated[Array[int], MAX_UNITS]
    """Armed, and in sight."""
    armour: Annotated[Array[float], MAX_PLAYERS]
    """Each player's best defender's strength."""
    urged: int
    """The bit set of the deeds that the plan now urges."""
    alarmed: bool
    """Some city is threatened."""
    held_down: bool
    """The government takes from rich tiles."""
    ferries: int
    emigrants: int
    """Settlers that have no site, or are aboard."""
    scouts: int
    loose: int
    """Soldiers that stand about outside our cities: see `count_guards`."""
    income: int
    posts: Annotated[Array[Post], MAX_CITIES]
    lands: Annotated[Array[Land], MAX_LANDS]
    campaign: Campaign
    chart: Chart
    # For research.
    gains: Annotated[Array[float], MAX_TYPES]
    costs: Annotated[Array[int], MAX_TYPES]
    merits: Annotated[Array[float], MAX_TYPES]
    # For the unit that decides.
    around: Field
    stamp: int
    taken: Annotated[Array[int], MAX_TILES]
