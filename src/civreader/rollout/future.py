"""Turns played on a guess at the unseen, as the seat would come to know them."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from civreader.model.fog.beliefs import guess
from civreader.model.fog.view import look
from civreader.model.opponent.features import new_opponent
from civreader.model.opponent.state import Opponent
from civreader.model.paths import forget_paths
from civreader.model.rng import seed_rng
from civreader.model.sandbox import Sandbox
from civreader.model.step import play_turn
from civreader.model.turn import copy_world
from civreader.world import Orders, Rules, World
from civreader.world.record import NONE


@dataclass(frozen=True, eq=False)
class Future:
    """None of its worlds is ever changed."""

    rules: Rules
    opponent: Opponent
    start: World
    """The engine's export for fair sight, which it all follows from."""
    truth: World
    view: World
    """What the seat remembers, in the rows of `truth`."""

    @classmethod
    def guessed(cls, rules: Rules, known: World, seed: int) -> Self:
        return cls(rules, new_opponent(rules), known, guess(rules, known, seed), known)

    def after(self, orders: Orders, seed: int) -> Self:
        rules, sandbox, view = self.rules, Sandbox.new(), self._copy(self.view)
        for world in (sandbox.start, sandbox.world):
            copy_world(rules, world, self.truth)
        forget_paths(sandbox.paths)
        seed_rng(sandbox.world, seed ^ int(self.truth.status.turn) << 16)
        play_turn(rules, sandbox, orders, self.opponent)
        look(rules, sandbox.world, view)
        return type(self)(rules, self.opponent, self.start, self._copy(sandbox.world), view)

    def known(self) -> World:
        """The view in the form of an export: no rows for the unseen, and nothing guessed of rivals."""
        world = self._copy(self.view)
        status, tiles = world.status, world.tiles[: self.rules.map.tile_count]
        status.dice = 0
        for player in set(range(status.player_count)) - {status.seat}:
            world.players[player] = self.start.players[player]
            world.players[player].alive = self.truth.players[player].alive
        status.city_count, city_rows = _compact(world.cities[: status.city_count])
        status.unit_count, unit_rows = _compact(world.units[: status.unit_count])
        units = world.units[: status.unit_count]
        units["home"], units["ship"] = city_rows[units["home"]], unit_rows[units["ship"]]
        tiles["city"], tiles["worked_by"] = city_rows[tiles["city"]], city_rows[tiles["worked_by"]]
        return world

    def _copy(self, source: World) -> World:
        world = World.new()
        copy_world(self.rules, world, source)
        return world


def _compact(rows: Any) -> tuple[int, Any]:
    """Move the rows that have an owner to the front. Gives their number, and each old row's new one.

    A last place in that table keeps `NONE` as it is.
    """
    kept = rows["owner"] != NONE
    count, places = int(kept.sum()), np.where(kept, kept.cumsum() - 1, NONE)
    rows[:count] = rows[kept]
    rows[count:] = np.zeros(1, rows.dtype)
    return count, np.append(places, NONE)
