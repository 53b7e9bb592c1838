"""Who meets the built-in AI in the games that the opponent model is fitted to."""

import numpy as np

from civreader.agents import Agent, agent
from civreader.agents.random import Random
from civreader.agents.scripted import Scripted
from civreader.engine import Game
from civreader.published.learner import QLearner
from civreader.published.settings import Layers, Learning
from civreader.rollout.greedy import Greedy
from civreader.rollout.settings import RolloutSettings
from civreader.world import Orders

SPELL = 15


class Erratic:
    """Plays by turns a spell of the script, and a spell greedy on a random Q, as a search's roll-outs may."""

    def __init__(self, *, seed: int) -> None:
        self.scripted, self.erratic, self.rng = Scripted(), Random(seed=seed), np.random.default_rng(seed)
        self.policy = QLearner(Layers(), Learning())
        self.erratic.greedy = Greedy(self.policy, RolloutSettings(review_every=1_000))
        self.offset = int(self.rng.integers(SPELL))

    def act(self, game: Game) -> Orders:
        spell, turn = divmod(game.turn + self.offset, SPELL)
        if turn == 0:
            self.policy.randomise(self.rng)
        return (self.erratic if spell % 2 else self.scripted).act(game)


def partner(style: int, seed: int) -> tuple[Agent | None, float]:
    """A player, or `None` for the script, and the share of its turns on which it gives random orders."""
    if style % 3 == 1:
        return agent("best-unread", seed=seed, rollouts=1), 0
    if style % 3 == 2:
        return Erratic(seed=seed), 0
    return None, 0.5 * (style % 2)
