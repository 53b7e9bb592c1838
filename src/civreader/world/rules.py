"""`Rules`: the loaded ruleset, the server's settings and the shape of the map, as flat tables."""

from enum import IntEnum, auto
from typing import Annotated

from civreader.world.record import Array, Bits, Name, Record, Small

MAX_TILES = 32_767
MAX_TYPES = 200
"""Of units, of buildings and of techs."""
MAX_TERRAINS = 96
MAX_EXTRAS = 250
EXTRA_BITS = 63
"""The first extras are bits of a word. A ruleset with more has its resources and scenery numbered last."""
MAX_GOVERNMENTS = 32
MAX_VETERAN_LEVELS = 20
MAX_EFFECTS = 16_384
MAX_REQUIREMENTS = 32_768
MAX_SETS = 512
MAX_FACTS = 256
OUTPUTS = 6
NEAR = 69
"""How many of the closest tiles `Place.near` lists, the tile itself first."""
FIRST_BUILDING = MAX_TYPES
"""A city's product is a unit type, or this plus a building."""


class Output(IntEnum):
    FOOD = 0
    SHIELD = auto()
    TRADE = auto()
    GOLD = auto()
    LUXURY = auto()
    SCIENCE = auto()


class Effect(IntEnum):
    """The ruleset effects that the fast simulator applies, under Freeciv's names."""

    MINING_PCT = 0
    IRRIGATION_PCT = auto()
    OUTPUT_ADD_TILE = auto()
    OUTPUT_PENALTY_TILE = auto()
    OUTPUT_INC_TILE_CELEBRATE = auto()
    OUTPUT_INC_TILE = auto()
    OUTPUT_PER_TILE = auto()
    OUTPUT_TILE_PUNISH_PCT = auto()
    TILE_WORKABLE = auto()  # the last of the effects that act on a worked tile
    OUTPUT_BONUS = auto()
    OUTPUT_BONUS_2 = auto()
    OUTPUT_WASTE = auto()
    OUTPUT_WASTE_BY_DISTANCE = auto()
    OUTPUT_WASTE_BY_REL_DISTANCE = auto()
    OUTPUT_WASTE_PCT = auto()
    SPECIALIST_OUTPUT = auto()
    GOV_CENTER = auto()
    UPKEEP_FACTOR = auto()
    UPKEEP_FREE = auto()
    UNIT_UPKEEP_FREE_PER_CITY = auto()
    FANATICS = auto()
    UNHAPPY_FACTOR = auto()
    CITY_UNHAPPY_SIZE = auto()
    EMPIRE_SIZE_BASE = auto()
    EMPIRE_SIZE_STEP = auto()
    MAKE_CONTENT = auto()
    MAKE_CONTENT_MIL = auto()
    MAKE_CONTENT_MIL_PER = auto()
    MAKE_HAPPY = auto()
    FORCE_CONTENT = auto()
    NO_UNHAPPY = auto()
    HAPPINESS_TO_GOLD = auto()
    MARTIAL_LAW_EACH = auto()
    MARTIAL_LAW_MAX = auto()
    REVOLUTION_UNHAPPINESS = auto()
    RAPTURE_GROW = auto()
    GROWTH_FOOD = auto()
    SIZE_ADJ = auto()
    SIZE_UNLIMIT = auto()
    MAX_RATES = auto()
    NO_ANARCHY = auto()
    ANY_GOVERNMENT = auto()
    HAS_SENATE = auto()
    TECH_COST_FACTOR = auto()
    GIVE_IMM_TECH = auto()
    CONQUEST_TECH_PCT = auto()
    ENABLE_NUKE = auto()
    MOVE_BONUS = auto()
    HP_REGEN = auto()
    UNIT_RECOVER = auto()
    VETERAN_BUILD = auto()
    VETERAN_COMBAT = auto()
    ATTACK_BONUS = auto()
    DEFEND_BONUS = auto()
    UNIT_NO_LOSE_POP = auto()
    UPGRADE_PRICE_PCT = auto()
    MAX_TRADE_ROUTES = auto()
    HEALTH_PCT = auto()
    TECH_UPKEEP_FREE = auto()
    IRRIG_POSSIBLE = auto()
    IRRIG_TF_POSSIBLE = auto()
    MINING_POSSIBLE = auto()
    MINING_TF_POSSIBLE = auto()
    TRANSFORM_POSSIBLE = auto()


class Need(IntEnum):
    """What a requirement asks about. Its `value` is an index, or for a set, an index into `Rules.sets`."""

    GOVERNMENT = 0
    TECH = auto()
    WORLD_TECH = auto()
    WONDER = auto()
    WORLD_WONDER = auto()
    FACT = auto()  # anything else about a player: the engine answers it, and the model holds it fixed
    UNIT_SET = auto()
    BUILDING = auto()
    MIN_SIZE = auto()
    UNKNOWN = auto()  # never met
    CITY_CENTRE = auto()  # the first of the needs that ask about a tile
    TERRAIN_SET = auto()
    EXTRA_SET = auto()


class Reach(IntEnum):
    """Which tiles can meet a requirement on terrain or extras."""

    LOCAL = 0
    CARDINAL = auto()
    ADJACENT = auto()


class Job(IntEnum):
    IRRIGATE = 0
    MINE = auto()
    ROAD = auto()
    TRANSFORM = auto()


class Leakage(IntEnum):
    """Whose knowing a tech makes it cheaper."""

    NOBODY = 0
    EMBASSIES = auto()
    EVERYBODY = auto()
    CIVILISED = auto()


class Partner(IntEnum):
    """Whose city is at the other end of a trade route."""

    OWN = 0
    FOREIGN = auto()
    ALLY = auto()
    ENEMY = auto()


class Span(Record):
    """A run of rows in a table: `first` up to, and not including, `end`."""

    first: int
    end: int


class Requirement(Record):
    need: Small
    present: bool
    reach: Small
    value: Small


class Bonus(Record):
    """One ruleset effect: an amount that counts while its requirements are met."""

    amount: int
    requirements: Span


class Terrain(Record):
    name: Name
    title: Name
    ocean: bool
    no_cities: bool
    no_zoc: bool
    no_fortify: bool
    unsafe_coast: bool
    move_cost: int
    defence_percent: int
    output: Annotated[Array[int], 3]
    road_percent: Annotated[Array[int], 3]
    irrigation_food: int
    mining_shields: int
    job_result: Annotated[Array[int], len(Job)]
    """The terrain that a job leaves; `NONE` if it cannot be done here."""
    job_turns: Annotated[Array[int], len(Job)]


class Extra(Record):
    """Anything on a tile: a resource, river, road, mine, hut or fortress."""

    name: Name
    title: Name
    requirements: Span
    conflicts: Bits
    needs_bridge_over: Bits
    joins: Bits
    """The roads that this road connects to."""
    output: Annotated[Array[int], 3]
    road_output: Annotated[Array[int], 3]
    road_increment: Annotated[Array[int], 3]
    road_bonus: Annotated[Array[int], 3]
    move_cost: int
    cardinal_only: bool
    defence_percent: int
    turns: Annotated[Array[Small], MAX_TERRAINS]


class UnitType(Record):
    name: Name
    title: Name
    cost: int
    citizens: int
    attack: int
    defence: int
    hp: int
    firepower: int
    moves: int
    """In fragments: see `Rules.single_move`."""
    min_moves: int
    capacity: int
    vision_sq: int
    upkeep: Annotated[Array[int], OUTPUTS]
    unhappiness: int
    city_size: int
    scrap_shields: int
    """What it is worth when disbanded in a city, or upgraded."""
    fuel: int
    """It is lost on ending this many turns in a row in the open; 0 if it needs none."""
    tech: int
    government: int
    building: int
    obsoleted_by: int
    gait: int
    """The first unit type that moves exactly as this one does."""
    veteran_levels: int
    veteran_power: Annotated[Array[Small], MAX_VETERAN_LEVELS]
    veteran_moves: Annotated[Array[Small], MAX_VETERAN_LEVELS]
    veteran_chance: Annotated[Array[Small], MAX_VETERAN_LEVELS]
    buildable: bool
    military: bool
    fights: bool
    conquers: bool
    founds: bool
    joins: bool
    helps_wonders: bool
    trades: bool
    opens_embassies: bool
    survives_embassy: bool
    works: bool
    explores: bool
    defender: bool
    """The ruleset tells the built-in AI to hold cities with it."""
    sails: bool
    flies: bool
    missile: bool
    """It is used up by its attack."""
    refuels_at_coast: bool
    nuclear: bool
    unique: bool
    homeless: bool
    fanatic: bool
    field_unit: bool
    occupies: bool
    fortifies: bool
    exerts_zoc: bool
    ignores_zoc: bool
    ignores_terrain: bool
    terrain_slows: bool
    terrain_defends: bool
    damage_slows: bool
    gains_moves: bool
    """Some effect could add to its moves."""
    hugs_coast: bool
    one_attack: bool
    kills_citizens: bool
    attacks_from_ship: bool
    attacks_non_native: bool
    city_buster: bool
    bad_at_walls: bool
    bad_in_city: bool
    enters_huts: bool
    native_extras: Bits
    """Extras that make any tile passable."""
    useful_extras: Bits
    """Extras whose speed or defence this type enjoys."""
    refuel_extras: Bits
    native: Annotated[Array[bool], MAX_TERRAINS]
    carries: Annotated[Array[bool], MAX_TYPES]
    reaches: Annotated[Array[bool], MAX_TYPES]
    defence_factor: Annotated[Array[Small], MAX_TYPES]
    """Percent of its defence that counts against each attacking type."""


class Building(Record):
    name: Name
    title: Name
    cost: int
    upkeep: int
    buy_percent: int
    wonder: bool
    great_wonder: bool
    takes_help: bool
    """`Action.HELP_WONDER` can add to it."""
    coinage: bool
    palace: bool
    """Comes free with the first city, and moves when its city falls."""
    special: bool
    requirements: Span
    obsolete_when: Span


class Tech(Record):
    name: Name
    title: Name
    valid: bool
    cost: float
    parents: Annotated[Array[int], 3]
    bridges: bool
    acts: bool
    """Some effect, or some building's obsolescence, depends on it."""


class Government(Record):
    name: Name
    title: Name
    requirements: Span


class Route(Record):
    """The terms of one kind of trade route."""

    percent: int
    """Of the usual trade; 0 if there can be no such route."""
    pays_gold: bool
    """Once, when it is opened."""
    pays_bulbs: bool


class Place(Record):
    """Where a tile is. A missing neighbour is `NONE`."""

    x: Small
    y: Small
    neighbours: Annotated[Array[Small], 8]
    near: Annotated[Array[Small], NEAR]


class Map(Record):
    """The map's shape, in Freeciv's native coordinates: tile = y * width + x."""

    width: int
    height: int
    tile_count: int
    wraps_x: bool
    wraps_y: bool
    isometric: bool
    skewed: bool
    """Rows are half a tile apart, as on every isometric or hexagonal map."""
    hexagonal: bool
    cardinal: Annotated[Array[bool], 8]
    near_sq: Annotated[Array[int], NEAR]
    near_distance: Annotated[Array[int], NEAR]
    city_tiles: int
    """How many of `Place.near` a city can work, its centre included."""
    places: Annotated[Array[Place], MAX_TILES]


class Rules(Record):
    terrain_count: int
    extra_count: int
    unit_type_count: int
    building_count: int
    tech_count: int
    government_count: int
    anarchy: int
    single_move: int
    ignoring_terrain_cost: int
    slow_landings: bool
    tired_attack: bool
    kill_stack: bool
    kill_citizen: bool
    happy_borders: bool
    angry_citizens: bool
    barbarians: bool
    save_palace: bool
    cities_reveal: bool
    """A new city makes its land known; otherwise units must see a tile before it can be worked."""
    food_per_citizen: int
    happy_cost: int
    celebrate_size: int
    rapture_delay: int
    city_spacing: int
    border_sq: int
    """Zero if the game has no borders."""
    raze_percent: int
    tech_penalty: int
    science_box: int
    base_tech_cost: int
    cost_by_count: bool
    """A tech costs the base times the number known, and not its own price."""
    leakage: int
    leak_percent: int
    tech_upkeep_divider: int
    """Zero if techs have no upkeep."""
    debt_percent: int
    """A tech is lost for a debt in bulbs past this share of the next one's cost; if negative, never."""
    refund_percent: int
    """Of a lost tech's cost. If negative, the debt is forgiven instead."""
    tech_upkeep_per_city: bool
    nation_pays_units: bool
    """Units are disbanded for debt only once every city has paid its taxes."""
    treaties: bool
    """The settings let a person and the built-in AI meet."""
    contact_turns: int
    """How long two players can meet after their units or cities were next to each other."""
    join_limit: int
    """The size to which units may bring a city by joining it."""
    upgrade_veteran_loss: int
    route_min_distance: int
    """Between two cities of one player."""
    route_relative_percent: int
    """How far a route's length counts as a share of the map, and not in tiles."""
    revolution_turns: int
    random_revolution: bool
    size_matters: bool
    """Some effect depends on a city's size."""
    worker: int
    hut_unit: int
    barbarian_unit: int
    centre_output: Annotated[Array[int], 3]
    granary: Annotated[Array[int], 256]
    illness: Annotated[Array[Small], 256]
    """By a city's size, the chance in a thousand of plague in a turn, before `Effect.HEALTH_PCT`."""
    routes: Annotated[Array[Annotated[Array[Route], 2]], len(Partner)]
    """By `Partner`, and by whether the cities are on different continents."""
    roads: Bits
    restricted_roads: Bits
    """Those that give no speed on an enemy's land."""
    rivers: Bits
    resources: Bits
    huts: Bits
    shelters: Bits
    """Extras under which a stack does not die with its defender."""
    free_in_cities: Bits
    always_in_cities: Bits
    job_extras: Annotated[Array[Bits], len(Job)]
    unmodelled: Annotated[bytes, "S1024"]
    """What the ruleset leans on that the fast simulator does not know, a line each."""
    common_gaps: Annotated[bytes, "S256"]
    """Likewise, but only the topics that nearly every ruleset has, which `unmodelled` leaves out."""
    effects: Annotated[Array[Annotated[Array[Span], OUTPUTS]], len(Effect)]
    bonuses: Annotated[Array[Bonus], MAX_EFFECTS]
    requirements: Annotated[Array[Requirement], MAX_REQUIREMENTS]
    sets: Annotated[Array[Annotated[Array[bool], MAX_EXTRAS]], MAX_SETS]
    terrains: Annotated[Array[Terrain], MAX_TERRAINS]
    extras: Annotated[Array[Extra], MAX_EXTRAS]
    unit_types: Annotated[Array[UnitType], MAX_TYPES]
    buildings: Annotated[Array[Building], MAX_TYPES]
    techs: Annotated[Array[Tech], MAX_TYPES]
    governments: Annotated[Array[Government], MAX_GOVERNMENTS]
    map: Map
