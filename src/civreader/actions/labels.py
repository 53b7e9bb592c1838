"""What can be true of an actor's state, or of an order's object. `vocabulary.py` has the words."""

from enum import IntEnum, auto

from civreader.jit import jit


class Label(IntEnum):
    """Each is one bit."""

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


LABEL_COUNT = 63


@jit
def label_if(label: int, true: bool) -> int:
    return int(true) << label
