"""Who meets the built-in AI in the games that its habits are fitted to."""

import numpy as np

from civreader.agents import Agent, agent
from civreader.agents.random import Random
from civreader.agents.scripted import Scripted
from civreader.engine import Game
from civreader.search.features import LASTING
from civreader.search.learning import Layers, Learning
from civreader.search.montecarlo import new_network
from civreader.world import Orders

SPELL = 15


class Erratic:
    """Plays by turns a spell of the script, and a spell greedy on a random Q, as a search's roll-outs may."""

    def __init__(self, *, seed: int) -> None:
        self.scripted, self.greedy, self.dice = Scripted(), Random(seed=seed), np.random.default_rng(seed)
        self.greedy.network = new_network(1, Layers(), Learning(learning_turns=0, review_every=1_000))
        self.offset = int(self.dice.integers(SPELL))

    def act(self, game: Game) -> Orders:
        spell, turn = divmod(game.turn + self.offset, SPELL)
        if turn == 0:
            self.greedy.network.frozen[0].game[:LASTING] = self.dice.normal(size=LASTING)
        return (self.greedy if spell % 2 else self.scripted).act(game)


def partner(style: int, seed: int) -> tuple[Agent | None, float]:
    """A player, or `None` for the script, and the share of its turns on which it gives random orders."""
    if style % 3 == 1:
        return agent("best-unread", seed=seed, rollouts=1), 0
    if style % 3 == 2:
        return Erratic(seed=seed), 0
    return None, 0.5 * (style % 2)
