"""What `players`, `map_size` and `set` change in a scenario or a save."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from civreader.engine.opening import Opening
from civreader.engine.scenarios import ServerSettings
from civreader.errors import InputError
from civreader.settings import GameSettings

if TYPE_CHECKING:
    from civreader.world import World

MOST_TILES = 32_000
MOST_IN_A_DUEL = 8
"""For more players than this, Freeciv's generator seldom draws a duel's one continent."""
# Freeciv ignores each of these unless `mapsize` says to use it.
_SIZED_BY = {"size": "FULLSIZE", "tilesperplayer": "PLAYER", "xsize": "XYSIZE", "ysize": "XYSIZE"}
_DRAW_THE_MAP = {*_SIZED_BY, "mapsize", "mapseed", "generator", "landmass", "startpos", "aifill"}
_POINTLESS = {
    "gameseed": "the seed decides it",
    **dict.fromkeys(
        ("timeout", "first_timeout", "timeaddenemymove", "unitwaittime", "fixedlength"), "no clock runs"
    ),
    **dict.fromkeys(("minplayers", "autotoggle"), "the game does not wait for clients"),
    **dict.fromkeys(
        (
            *("autosaves", "saveturns", "savefrequency", "savename", "threaded_save"),
            *("compress", "compresstype", "scorelog", "scoreloglevel", "scorefile"),
        ),
        "the engine writes no files of its own",
    ),
}


def adjusted(opening: Opening, settings: GameSettings, fixed: ServerSettings) -> Opening:
    """The opening with the user's settings, and then the `fixed` ones. Freeciv checks names and values."""
    wanted = dict(each.split("=", 1) for each in settings.set)
    for name, value in wanted.items():
        if name in _POINTLESS or name in fixed:
            raise InputError(f"cannot set {name}: {_POINTLESS.get(name, 'this command needs its own value')}")
        if re.fullmatch(r"[+-]?\d+", value) and abs(float(value)) >= 2**31:
            raise InputError(f"cannot set {name}: {value:.40} is out of range")  # Freeciv would wrap it.
    implied: dict[str, str | int] = {}
    if settings.map_size is not None:
        if clash := sorted(wanted.keys() & {*_SIZED_BY, "mapsize"}):
            raise InputError(f"give either map-size or the setting {clash[0]}")
        wanted["size"] = str(settings.map_size)
    if settings.players is not None:
        if "aifill" in wanted:
            raise InputError("give either players or the setting aifill")
        implied["aifill"] = settings.players
    if len(ways := {way for name, way in _SIZED_BY.items() if name in wanted}) > 1:
        raise InputError("size the map by only one of size, tilesperplayer, and xsize with ysize")
    if ways:
        implied["mapsize"] = ways.pop()
    _check_tiles({**opening.settings, **implied, **wanted}, wanted)
    redrawn = wanted.keys() & _DRAW_THE_MAP or (settings.players or 0) > MOST_IN_A_DUEL
    return replace(
        opening,
        settings={**opening.settings, **implied, **wanted, **fixed},
        continent=None if redrawn else opening.continent,
    )


def _check_tiles(settings: ServerSettings, wanted: ServerSettings) -> None:
    """Before Freeciv spends minutes on a map that no `World` could hold."""

    def number(name: str, usual: int) -> int:
        return int(value) if (value := str(settings.get(name))).isdecimal() else usual

    sides = number("xsize", 64) * number("ysize", 64) if wanted.keys() & {"xsize", "ysize"} else 0
    each = number("tilesperplayer", 0) * number("aifill", 5) * 100 // (number("landmass", 30) or 30)
    if (tiles := max(sides, each, 1_000 * number("size", 0))) > MOST_TILES:
        raise InputError(f"these settings ask for some {tiles:,} tiles, and the limit is {MOST_TILES:,}")


def check_players(world: "World", wanted: int) -> None:
    """Freeciv starts with fewer, and says nothing, if it runs out of nations or of start positions."""
    players = world.players[: world.status.player_count]
    if (found := int((players["alive"] & ~players["barbarian"]).sum())) != wanted:
        raise InputError(f"players is {wanted}, but this ruleset and map give a game of {found}")
