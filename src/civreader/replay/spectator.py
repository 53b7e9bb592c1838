"""What the engine knows and a `World` does not hold. The layouts mirror `bridge/spectator.c`."""

import ctypes
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from civreader.engine import Game
from civreader.engine.access import changing, reading
from civreader.engine.tally import scores
from civreader.world import World
from civreader.world.record import address

Rows = NDArray[np.void]


class Sight(IntEnum):
    UNKNOWN = 0
    REMEMBERED = 1
    SEEN = 2


def _numbers(*names: str) -> list[tuple[str, str]]:
    return [(name, "i4") for name in names]


LOOK = np.dtype(
    [
        ("extras", "i8"),
        *_numbers("further_extra", "sight", "terrain", "owner", "city_owner", "city_id", "citizens"),
        ("city_name", "S84"),
    ]
)
BATTLE = np.dtype(_numbers("tile", "loser", "unit_type", "winner_tile", "winner"))
ART = np.dtype([("colour", "i4"), ("tag", "S48"), ("other_tag", "S48")])


class Spectator:
    """Watches a game from now on, without changing its course."""

    def __init__(self, game: Game) -> None:
        self._game, self._battles_told = game, 0
        with changing(game) as engine:
            engine.call("cr_log_battles")

    def looks(self, viewers: list[int]) -> list[Rows]:
        """The tiles to each viewer, of whom `NONE` has the truth. A player's are blank unless remembered."""
        layers = [np.zeros(self._game.rules().map.tile_count, LOOK) for _ in viewers]
        with reading(self._game) as engine:
            for viewer, layer in zip(viewers, layers, strict=True):
                engine.call("cr_looks", viewer, layer.ctypes)
        return layers

    def new_battles(self) -> Rows:
        """The fights to the death since the last call."""
        log, count = ctypes.c_void_p(), ctypes.c_int()
        with reading(self._game) as engine:
            engine.call("cr_battles", ctypes.byref(log), ctypes.byref(count))
            battles = np.frombuffer(ctypes.string_at(log, count.value * BATTLE.itemsize), BATTLE)
        told, self._battles_told = self._battles_told, count.value
        return battles[told:]

    def watchers(self, world: World) -> NDArray[np.int64]:
        """For each unit of the game's present world, a bit for each player who sees it."""
        bits = np.zeros(world.status.unit_count, np.int64)
        return self._filled(bits, "cr_watchers", ctypes.c_void_p(address(world)))

    def standings(self, world: World) -> Rows:
        """The score and nation of each player of the game's present world."""
        return scores(self._game, world)

    def terrain_art(self) -> Rows:
        return self._filled(np.zeros(self._game.rules().terrain_count, ART), "cr_terrain_art")

    def _filled(self, rows: NDArray[Any], function: str, *arguments: object) -> NDArray[Any]:
        with reading(self._game) as engine:
            engine.call(function, *arguments, rows.ctypes)
        return rows
