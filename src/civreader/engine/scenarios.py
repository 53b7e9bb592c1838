"""The kinds of new game, as Freeciv's server settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

ServerSettings = Mapping[str, str | int]


class Continent(NamedTuple):
    """Bounds on the only land of a map, and on the moves between the nearest start positions."""

    fewest_tiles: int
    most_tiles: int
    nearest: int
    farthest: int


@dataclass(frozen=True)
class Recipe:
    settings: ServerSettings
    continent: Continent | None = None


RECIPES = {
    # The published start has 85 tiles of land, capitals 13 moves apart, barbarians, and no huts or animals.
    "duel": Recipe(
        {
            "aifill": 2,
            "topology": "WRAPX",
            "mapsize": "XYSIZE",
            "xsize": 36,
            "ysize": 28,
            "generator": "RANDOM",
            "landmass": 30,
            "startpos": "ALL",
            "tinyisles": "DISABLED",
            "huts": 0,
            "animals": 0,
            "startunits": "ccwwx",
            "gold": 50,
        },
        Continent(fewest_tiles=85, most_tiles=120, nearest=11, farthest=15),
    ),
    "standard": Recipe({}),
}
