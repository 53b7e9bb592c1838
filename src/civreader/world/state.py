"""`World`: one game state.

The engine fills the plain fields. Those marked as derived are caches, which `model.prepare` fills.
Cities and units are sorted by id and refer to each other by index; a lost one keeps its row, with no owner.
"""

from enum import IntEnum, auto
from typing import Annotated

from civreader.world.record import Array, Bits, Name, Record, Small
from civreader.world.rules import MAX_FACTS, MAX_GOVERNMENTS, MAX_TILES, MAX_TYPES, OUTPUTS

MAX_PLAYERS = 62
MAX_CITIES = 2_048
MAX_UNITS = 8_192
MAX_ROUTES = 5


class Skill(IntEnum):
    """The built-in AI's levels."""

    NOVICE = 0
    EASY = auto()
    NORMAL = auto()
    HARD = auto()
    CHEATING = auto()


class Intent(IntEnum):
    """The kind of thing that a city of the built-in AI is working towards."""

    UNKNOWN = 0
    ATTACKER = auto()
    DEFENDER = auto()
    SETTLER = auto()
    OTHER = auto()


class Tile(Record):
    extras: Bits
    further_extra: Small
    """One more, from `EXTRA_BITS` on; zero if none."""
    terrain: Small
    continent: Small
    """Positive on land, negative at sea."""
    owner: Small
    city: Small
    worked_by: Small
    known: bool
    """To the seat."""
    seen: bool
    last_seen: Small
    """The turn on which the seat last saw it."""
    # Derived:
    first_unit: Small
    next_land: Small
    """The land tiles of a continent form a ring."""
    crowding: Small
    """How many cities could work it."""
    too_close: Small
    """How many cities forbid another here."""
    site_value: Small
    output: Annotated[Array[Small], 3]
    workable: bool
    output_key: int
    """The `City.tile_key` that `output` and `workable` hold for; zero if none."""


class Unit(Record):
    id: int
    owner: int
    type: int
    tile: int
    home: int
    hp: int
    moves: int
    veteran: int
    born: int
    """The turn on which it was made."""
    fuel: int
    """How many more turns it may end in the open, the last of which is fatal; 0 if its type needs none."""
    ship: int
    action: int
    target: int
    progress: int
    """Work done on the current job, in tenths of a turn."""
    fortified: bool
    moved: bool
    job: int
    """What an auto-settler has picked to do at its target, as an `Action`."""
    # Derived:
    next_unit: int
    """The next on the same tile."""
    came_from: int
    """Where one of the built-in AI's began its last turn; its own tile if that is not known."""


class CityBonuses(Record):
    """The sums of the ruleset's effects on a city."""

    percent: Annotated[Array[int], OUTPUTS]
    waste: Annotated[Array[int], OUTPUTS]
    waste_saved: Annotated[Array[int], OUTPUTS]
    specialist: Annotated[Array[int], OUTPUTS]
    free_upkeep: Annotated[Array[int], OUTPUTS]
    building_upkeep: int
    tithes: int
    make_content: int
    force_content: int
    make_happy: int
    never_unhappy: bool
    free_unhappiness: int
    calm_per_unit: int
    martial_law_each: int
    martial_law_max: int


class City(Record):
    id: int
    owner: int
    tile: int
    citizens: int
    food_stock: int
    shield_stock: int
    product: int
    focus: int
    founded: int
    last_built: int
    """The turn on which it last finished something."""
    last_product: int
    last_stock: int
    """Its shields as the last turn left them: a change of product is charged against these."""
    last_surplus: int
    scrap_shields: int
    """From units disbanded here this turn. A change of product loses none of them."""
    bought: bool
    sold: bool
    """A building, this turn."""
    was_happy: bool
    disorder: int
    """Turns in a row."""
    rapture: int
    route_trade: int
    route_count: int
    partners: Annotated[Array[int], MAX_ROUTES]
    """The ids of the cities at the other ends of its trade routes."""
    last_plague: int
    occupied: bool
    """Whether it had units inside when the engine exported it, or under fair sight when last seen."""
    surplus: Annotated[Array[int], OUTPUTS]
    buildings: Annotated[Array[bool], MAX_TYPES]
    name: Name
    # Derived:
    happy: bool
    unhappy: bool
    governs: bool
    intent: int
    garrison: int
    unrest: int
    """Unhappiness owed to its units abroad."""
    upkeep: Annotated[Array[int], OUTPUTS]
    tile_key: int
    """Equal for cities to which every tile yields the same."""
    inputs: Bits
    """A hash of all that `surplus` was worked out from."""
    bonuses: CityBonuses


class Player(Record):
    alive: bool
    barbarian: bool
    instant_revolution: bool
    skill: int
    gold: int
    tax: int
    luxury: int
    government: int
    next_government: int
    revolution_ends: int
    researching: int
    bulbs: int
    free_switch: bool
    """It has just learnt a tech, so changing research loses nothing."""
    science_cost: int
    tech_upkeep: int
    route_reward: float
    """What the one-time payment for a new trade route is multiplied by."""
    tech_count: int
    units_built: int
    units_killed: int
    other_score: int
    """Points for culture and the spaceship."""
    had_city: bool
    enemies: Bits
    """As in Freeciv, also those that it has not met. Under a ceasefire or an armistice, a player is in none
    of `enemies`, `allies` and `at_peace`."""
    allies: Bits
    """Itself included."""
    at_peace: Bits
    """Players whose land its army may not enter."""
    met: Bits
    in_contact: Bits
    """Players with whom it can meet now. The model keeps this up for the seat alone."""
    offers: Bits
    """Players whose offer to it stands: of a ceasefire if at war, and of peace under a ceasefire."""
    embassies: Bits
    """Players with whom it has one."""
    met_on: Annotated[Array[Small], MAX_PLAYERS]
    """The turn of first contact."""
    contact_ends: Annotated[Array[Small], MAX_PLAYERS]
    """The first turn on which, without an embassy, the two can no longer meet."""
    ceasefire_ends: Annotated[Array[Small], MAX_PLAYERS]
    """The turn on which war begins again; 0 if there is no ceasefire."""
    armistice_ends: Annotated[Array[Small], MAX_PLAYERS]
    """The turn on which peace begins, and soldiers on the other's land are lost; 0 if there is none."""
    techs: Annotated[Array[bool], MAX_TYPES]
    facts: Annotated[Array[bool], MAX_FACTS]
    name: Name
    # Derived:
    city_count: int
    unit_count: int
    max_rate: int
    content: int
    empire_base: int
    empire_step: int
    unhappy_factor: int
    fanatics: bool
    bridges: bool
    upkeep_factor: Annotated[Array[int], OUTPUTS]
    wonders: Annotated[Array[bool], MAX_TYPES]
    obsolete: Annotated[Array[bool], MAX_TYPES]
    may_govern: Annotated[Array[bool], MAX_GOVERNMENTS]
    product_count: int
    products: Annotated[Array[Small], 2 * MAX_TYPES]
    """What its techs and government allow; a city may have further needs."""


class Status(Record):
    """The parts of a world that belong to no tile, city, unit or player."""

    turn: int
    seat: int
    """The player whom the orders are for."""
    fair: bool
    """The seat is to act only on what it knows."""
    player_count: int
    city_count: int
    unit_count: int
    next_id: int
    dice: Bits
    """The fast simulator's own; the engine's are never exported."""
    techs: Annotated[Array[bool], MAX_TYPES]
    """Known to anyone."""
    wonders: Annotated[Array[bool], MAX_TYPES]
    """Great wonders ever built."""


class World(Record):
    status: Status
    players: Annotated[Array[Player], MAX_PLAYERS]
    cities: Annotated[Array[City], MAX_CITIES]
    units: Annotated[Array[Unit], MAX_UNITS]
    tiles: Annotated[Array[Tile], MAX_TILES]
