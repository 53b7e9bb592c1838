"""The agents that search without a manual. All share candidates, reward, budget and roll-outs."""

import warnings
from typing import ClassVar

import numpy as np

from civreader.agents.sight import within_sight
from civreader.engine import Game
from civreader.search.explaining import Reason, explain_q
from civreader.search.indexing import Index
from civreader.search.labels import Labels
from civreader.search.learning import Layers, Learning
from civreader.search.montecarlo import MonteCarlo
from civreader.search.planning import Planner
from civreader.search.plans import Plan, orders_of
from civreader.search.tree import Bandit, TreeSearch
from civreader.settings import SearchSettings
from civreader.world import Orders

Search = MonteCarlo | TreeSearch | Planner


class Searcher:
    """An agent that plays what a search finds. Its dice depend on its seed and the turn alone."""

    layers: ClassVar = Layers()
    learning: ClassVar = Learning()

    def __init__(self, *, seed: int, settings: SearchSettings) -> None:
        self.seed, self.settings = seed, settings
        self.simulated_turns = 0
        self.plan: Plan = []
        """The choices behind the last orders."""
        self.search: Search | None = None
        self.index: Index | None = None

    def act(self, game: Game) -> Orders:
        if game.over:
            return Orders.new()
        search = self.search_for(game)
        before = search.crew.simulated_turns
        self.plan = search.search(game, np.random.default_rng([self.seed, game.turn]))
        self.simulated_turns += search.crew.simulated_turns - before
        return within_sight(orders_of(self.plan), self.settings.sight)

    def reasons(self) -> list[Reason]:
        """Why the last orders were given; nothing from an agent with no value function."""
        if not isinstance(self.search, MonteCarlo):
            return []
        return explain_q(self.search, self.plan, self.labels, self.index)

    def search_for(self, game: Game) -> Search:
        """The search for a game's rules, which is made when they are first met."""
        rules = game.rules()
        if self.search is None or rules is not self.search.crew.rules:
            if rules.unmodelled and self.settings.simulator == "fast":
                gaps = ", ".join(rules.unmodelled.decode(errors="replace").splitlines())
                warnings.warn(
                    f"the fast simulator does not model these parts of the ruleset: {gaps}", stacklevel=2
                )
            self.labels = Labels.of(rules)
            self.search = self.prepare(game)
        return self.search

    def prepare(self, game: Game) -> Search:
        return MonteCarlo(game.rules(), self.settings, self.layers, self.learning)


class Linear(Searcher):
    """Q is linear in the game's features."""


class Latent(Searcher):
    layers = Layers(latent=True)


class Crossed(Searcher):
    """A control with the text features' capacity to cross state with action, and no text."""

    layers = Layers(crossed=True)


class Uct(Searcher):
    bandit: ClassVar = Bandit()

    def prepare(self, game: Game) -> TreeSearch:
        return TreeSearch(game.rules(), self.settings, self.learning, self.bandit)
