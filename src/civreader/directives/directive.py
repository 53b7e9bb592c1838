"""A directive: one piece of advice, or one order, as data that reads as an English sentence.

This is the vocabulary that manuals are read into, and that plans are made of. Things go by the titles that
a player sees.
"""

from dataclasses import dataclass
from enum import StrEnum, auto


class Deed(StrEnum):
    """What a directive is about. Each says what its subject and its amount may be; both may be left out."""

    BUILD = auto()
    """A unit, a building or a `Kind`. So many in all, or in each city."""
    BUY = auto()
    """The same subjects, or anything."""
    SELL = auto()
    """A building."""
    UPGRADE = auto()
    """A unit, or any."""
    RESEARCH = auto()
    """A tech, and all that leads to it."""
    GOVERNMENT = auto()
    """A government, and the techs that it needs. With no subject, any revolution."""
    RATES = auto()
    """Science, tax or luxury: at least so many percent, or the most. Against, at most so many, or none."""
    WORK = auto()
    """Food, production or trade: what citizens favour."""
    WAR = auto()
    PEACE = auto()
    """These two are with a rival, by its leader's name, or with all."""
    FOUND = auto()
    """Cities, on a terrain or at a `Site`. Up to so many; against, no more than so many."""
    IMPROVE = auto()
    """Irrigation, mines or roads, or the land at all."""
    DEFEND = auto()
    """Every city, with so many soldiers; against, with no more."""
    ATTACK = auto()
    """Cities or units, or both. With an army of so many."""
    EXPLORE = auto()
    """Huts or the sea, or the map."""


class Kind(StrEnum):
    """A class of products, told by what the rules say of each."""

    SETTLERS = auto()
    WORKERS = auto()
    EXPLORERS = auto()
    DEFENDERS = auto()
    ATTACKERS = auto()
    SOLDIERS = auto()
    SHIPS = auto()
    AIRCRAFT = auto()
    CARAVANS = auto()
    DIPLOMATS = auto()
    UNITS = auto()
    BUILDINGS = auto()
    WONDERS = auto()


class Site(StrEnum):
    COAST = auto()
    RIVER = auto()
    RESOURCE = auto()
    """Within the city's reach."""
    CLOSE = auto()
    """Sharing land with another city."""


class Topic(StrEnum):
    """The other subjects that are not a ruleset's names."""

    SCIENCE = auto()
    TAX = auto()
    LUXURY = auto()
    FOOD = auto()
    PRODUCTION = auto()
    TRADE = auto()
    IRRIGATION = auto()
    MINES = auto()
    ROADS = auto()
    CITIES = auto()
    UNITS = auto()
    HUTS = auto()
    SEA = auto()


class Test(StrEnum):
    """What a condition asks."""

    # Of the empire. The first three hold from a number on.
    TURN = auto()
    CITIES = auto()
    GOLD = auto()
    KNOWS = auto()
    """A tech."""
    GOVERNED = auto()
    """By a government."""
    AT_WAR = auto()
    """With a rival whom we have met."""
    # Of the city that decides, or that a unit stands in.
    SIZE = auto()
    """From a number on."""
    HAS = auto()
    """A building."""
    CAPITAL = auto()
    COASTAL = auto()
    UNDEFENDED = auto()
    THREATENED = auto()
    UNHAPPY = auto()
    """It is in disorder, or needs entertainers not to be."""
    HUNGRY = auto()
    # Of a unit, and of where its order leads.
    WOUNDED = auto()
    VETERAN = auto()
    GOOD_ODDS = auto()
    TERRAIN = auto()
    """A terrain."""


@dataclass(frozen=True)
class Condition:
    test: Test
    value: int | str | None = None
    holds: bool = True
    """Else the directive applies where the test fails: before a turn, below a size, without a building."""


MAX_CONDITIONS = 3


@dataclass(frozen=True)
class Directive:
    """Of two that compete, the earlier in a list comes first: that is how steps are put in order."""

    deed: Deed
    subject: str | None = None
    urged: bool = True
    """Else it is against."""
    amount: int | None = None
    each_city: bool = False
    """The amount is for each city, and not for the empire."""
    conditions: tuple[Condition, ...] = ()
    """All must hold."""
