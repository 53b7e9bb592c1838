"""Real games to measure on, cheap to play and varied: early and late, at peace and at war."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from civreader.agents import Agent
from civreader.agents.random import Random
from civreader.agents.scripted import Doctrine, Scripted
from civreader.agents.sight import prepared_view
from civreader.engine import Game
from civreader.engine.access import apply_orders, changing
from civreader.world import Orders, World

DOCTRINES = (
    Doctrine(),
    Doctrine(cities=2, army=3, strength=1),
    Doctrine(cities=7, army=1000),
    Doctrine(cities=3, army=3, strength=2),
)
"""A massed attack, an early rush, peace, and a raid. A game's seed picks one."""


@dataclass(frozen=True)
class Step:
    """One turn of a game: the position before it, both worlds, prepared, and our orders."""

    game: Game
    before: World
    orders: Orders
    after: World

    def obeyed(self) -> World:
        """The world once our orders have been carried out, and before the turn ends."""
        game = self.game.clone()
        with changing(game) as engine:
            apply_orders(engine, self.orders)
        return prepared(game)


def prepared(game: Game) -> World:
    return prepared_view(game, "full", 0)


def steps(
    game: Game, seed: int, turns: int, *, epsilon: float, player: Agent | None = None
) -> Iterator[Step]:
    """Play with `player`, or else the scripted agent, and on a share `epsilon` of the turns at random."""
    scripted, random, rng = Scripted(), Random(seed=seed), np.random.default_rng(seed)
    scripted.doctrine = DOCTRINES[seed % len(DOCTRINES)]
    before = prepared(game)
    for _ in range(turns):
        if game.over:
            return
        position, orders = game.clone(), (random if rng.random() < epsilon else player or scripted).act(game)
        game.step(orders)
        after = prepared(game)
        yield Step(position, before, orders, after)
        before = after
