"""One episode on either simulator. Both keep `views`, what each seat knows, and `standings` up to date."""

import copy
from collections.abc import Mapping
from typing import NamedTuple, Self

import numpy as np

from civreader.engine import Game, Outcome, table
from civreader.engine.access import true_rules
from civreader.engine.library import Status
from civreader.model.fog.memory import view_from
from civreader.model.fog.view import look
from civreader.model.opponent.features import new_opponent
from civreader.model.opponent.state import Opponent
from civreader.model.paths import forget_paths
from civreader.model.rng import seed_rng
from civreader.model.sandbox import Sandbox
from civreader.model.score import scores_of
from civreader.model.step import play_turn
from civreader.model.turn import change_turn, copy_world, drop_lost_units, follow_orders, prepare
from civreader.world import Orders, World


class Standing(NamedTuple):
    over: bool
    outcome: Outcome
    score: int
    opponent_score: int


class Exact:
    """Freeciv itself."""

    def __init__(self, game: Game, seats: int) -> None:
        self.game, self.rules = game, game.rules()
        self.views = [World.new() for _ in range(seats)]
        self._note(table.look(game, self.views))

    def step(self, orders: Mapping[int, Orders]) -> None:
        self._note(table.step(self.game, orders, self.views))

    def reseed(self, seed: int) -> None:
        self.game = self.game.clone(seed)

    def __deepcopy__(self, memo: object) -> Self:
        return type(self)(self.game.clone(), len(self.views))

    def _note(self, statuses: list[Status]) -> None:
        self.standings = [
            Standing(bool(each.over or each.lost), each.outcome, each.score, each.opponent_score)
            for each in statuses
        ]


class Fast:
    """Our model of the game, from a position of a real one."""

    def __init__(self, game: Game, seats: int, seed: int) -> None:
        self.rules, self.truth, self.sandbox = game.rules(), true_rules(game), Sandbox.new()
        known = [World.new() for _ in range(seats)]
        table.look(game, known)
        self.players = [int(view.status.seat) for view in known]
        self.opponent = new_opponent(self.rules)
        copy_world(self.rules, self.sandbox.world, game.world())
        prepare(self.rules, self.sandbox.world)
        self.views = [view_from(self.rules, view, self.sandbox.world) for view in known]
        self.reseed(seed)
        self._look()
        self._note()

    def step(self, orders: Mapping[int, Orders]) -> None:
        rules, sandbox = self.truth, self.sandbox
        drop_lost_units(sandbox.world)
        copy_world(rules, sandbox.start, sandbox.world)
        forget_paths(sandbox.paths)
        if len(self.views) == 1:
            self._sit(0)
            play_turn(rules, sandbox, orders[0], self.opponent)
            look(rules, sandbox.world, self.views[0])
        else:
            for seat, given in orders.items():
                self._sit(seat)
                follow_orders(rules, sandbox, given)
                look(rules, sandbox.world, self.views[seat])
            change_turn(rules, sandbox.world)
            self._look()
        self._note()

    def reseed(self, seed: int) -> None:
        seed_rng(self.sandbox.world, seed)

    def __deepcopy__(self, memo: object) -> Self:
        other = copy.copy(self)
        other.sandbox, other.views = Sandbox.new(), [World.new() for _ in self.views]
        other.opponent = Opponent.new()
        other.opponent.net = self.opponent.net
        for target, source in zip(
            [other.sandbox.world, *other.views], [self.sandbox.world, *self.views], strict=True
        ):
            copy_world(self.rules, target, source)
        return other

    def _sit(self, seat: int) -> None:
        """The model knows one seat at a time, and what land that seat knows."""
        world, count = self.sandbox.world, self.rules.map.tile_count
        world.status.seat = self.players[seat]
        world.tiles[:count]["known"] = self.views[seat].tiles[:count]["known"]

    def _look(self) -> None:
        for seat, view in enumerate(self.views):
            self._sit(seat)
            look(self.rules, self.sandbox.world, view)

    def _note(self) -> None:
        world = self.sandbox.world
        players, scores = world.players[: world.status.player_count], scores_of(self.rules, world)
        self.standings = []
        for seat in self.players:
            rivals = ~players["barbarian"] & (np.arange(len(players)) != seat)
            alive, opposed = players["alive"][seat], players["alive"][rivals].any()
            outcome: Outcome = "loss" if not alive else "undecided" if opposed else "win"
            ours, best = int(scores[seat]), int(scores[rivals].max())
            self.standings.append(Standing(outcome != "undecided", outcome, ours, best))
