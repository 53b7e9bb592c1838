"""The kinds of new game, as Freeciv's server settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from civreader.engine.versions import VERSIONS
from civreader.settings import EngineName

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
    wraps: tuple[str, ...] | None = None
    """If given, the map has square tiles and wraps only so."""


RECIPES = {
    # The published start has 85 tiles of land, capitals 13 moves apart, barbarians, and no huts or animals.
    "duel": Recipe(
        {
            "aifill": 2,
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
        wraps=("WRAPX",),
    ),
    "standard": Recipe({}),
}
RECIPES["variant"] = RECIPES["duel"]


def recipe_for(scenario: str, seats: int, engine: EngineName) -> Recipe:
    """A duel with more than two seats has as much land for each player, and lets them start closer."""
    recipe = RECIPES[scenario]
    if recipe.wraps is not None:
        recipe = Recipe({**recipe.settings, **VERSIONS[engine].map_shape(recipe.wraps, ())}, recipe.continent)
    if seats <= 2 or recipe.continent is None:
        return recipe
    sides = {
        side: 2 * round(int(recipe.settings[side]) * (seats / 2) ** 0.5 / 2) for side in ("xsize", "ysize")
    }
    fewest, most, nearest, farthest = recipe.continent
    continent = Continent(fewest * seats // 2, most * seats // 2, nearest // 2, farthest)
    return Recipe({**recipe.settings, **sides, "aifill": seats}, continent)
