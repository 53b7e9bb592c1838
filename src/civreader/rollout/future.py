"""Turns played on the fast simulator, from the truth or a guess, as the seat would come to know them."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from civreader.engine.library import Status
from civreader.model.fog.beliefs import guess
from civreader.model.fog.memory import view_from
from civreader.model.fog.view import look
from civreader.model.opponent.features import new_opponent
from civreader.model.opponent.state import Opponent
from civreader.model.paths import forget_paths
from civreader.model.rng import seed_rng
from civreader.model.sandbox import Sandbox
from civreader.model.score import rivals_of, scores_of
from civreader.model.step import play_turn
from civreader.model.turn import copy_world, drop_lost_units, prepare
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

    @classmethod
    def at(cls, rules: Rules, truth: World, known: World) -> Self:
        """From the engine's two exports, of which it keeps and prepares the first."""
        prepare(rules, truth)
        return cls(rules, new_opponent(rules), known, truth, view_from(rules, known, truth))

    def after(self, orders: Orders, seed: int) -> Self:
        rules, sandbox, view = self.rules, Sandbox.new(), self._copy(self.view)
        for world in (sandbox.start, sandbox.world):
            copy_world(rules, world, self.truth)
        forget_paths(sandbox.paths)
        seed_rng(sandbox.world, seed ^ int(self.truth.status.turn) << 16)
        play_turn(rules, sandbox, orders, self.opponent)
        drop_lost_units(sandbox.world)
        look(rules, sandbox.world, view)
        return type(self)(rules, self.opponent, self.start, self._copy(sandbox.world), view)

    def status(self) -> Status:
        truth, scores = self.truth, scores_of(self.rules, self.truth)
        alive, rivals = truth.players[: truth.status.player_count]["alive"], rivals_of(truth)
        lost = not alive[truth.status.seat]
        won = not lost and not alive[rivals].any()
        status = Status(turn=int(truth.status.turn), over=won or lost, won=won, lost=lost)
        status.score, status.opponent_score = (
            int(scores[truth.status.seat]),
            int(scores[rivals].max(initial=0)),
        )
        return status

    def whole(self) -> World:
        """The truth in the form of an export: no rows for what has been lost."""
        return self._exported(self._copy(self.truth))

    def known(self) -> World:
        """The view in the form of an export: no rows for the unseen, and nothing guessed of rivals."""
        if self.truth.status.turn == self.start.status.turn:
            return self._copy(self.start)
        world = self._copy(self.view)
        world.status.fair = True
        for player in set(range(world.status.player_count)) - {world.status.seat}:
            world.players[player] = self.start.players[player]
            world.players[player].alive = self.truth.players[player].alive
        return self._exported(world)

    def _exported(self, world: World) -> World:
        status, tiles = world.status, world.tiles[: self.rules.map.tile_count]
        status.dice = 0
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
