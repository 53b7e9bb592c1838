"""The agent that gives random legal orders."""

import functools
from typing import Any

import numpy as np

from civreader.agents.sight import prepared_view, within_sight
from civreader.engine import Game
from civreader.rollout.greedy import Greedy
from civreader.rollout.settings import RolloutSettings
from civreader.rollout.uniform import Uniform
from civreader.settings import SearchSettings
from civreader.world import Orders


class Random:
    """Each actor takes any of the candidates that the searching agents choose from."""

    def __init__(self, *, seed: int, settings: SearchSettings = SearchSettings()) -> None:  # noqa: B008
        self.seed, self.sight = seed, settings.sight
        self.greedy = Greedy(Uniform(), RolloutSettings(review_every=1))

    def __reduce__(self) -> tuple[Any, ...]:
        # `greedy` holds addresses, and nothing that lasts from turn to turn.
        return functools.partial(type(self), seed=self.seed, settings=SearchSettings(sight=self.sight)), ()

    def act(self, game: Game) -> Orders:
        seed = int(np.random.default_rng([self.seed, game.turn]).integers(1 << 32))
        world = prepared_view(game, self.sight, self.seed)
        return within_sight(self.greedy.orders(game.rules(), world, seed), self.sight)
