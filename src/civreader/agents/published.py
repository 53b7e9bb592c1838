"""The published agents that search without a manual. All share candidates, reward and budget."""

from typing import ClassVar

from civreader.agents.searching import Searcher
from civreader.engine import Game
from civreader.explain.reasons import Reason, explain
from civreader.published.learner import QLearner
from civreader.published.settings import Layers, Method
from civreader.rollout.pool import Pool
from civreader.rollout.settings import RolloutSettings
from civreader.rollout.simulators import simulator_for
from civreader.rollout.uniform import Uniform
from civreader.search.montecarlo import MonteCarlo
from civreader.search.tree import Bandit, TreeSearch


class Linear(Searcher[MonteCarlo]):
    """Q is linear in the game's features."""

    layers: ClassVar = Layers()
    method: ClassVar = Method()

    def prepare(self, game: Game) -> MonteCarlo:
        rules, settings, method = game.rules(), self.settings, self.method
        self.learner = QLearner(self.layers, method.learning)
        pool = Pool(
            rules,
            simulator_for(game, settings),
            self.learner,
            method.reward,
            method.rollouts,
            settings.threads,
        )
        return MonteCarlo(pool, self.learner, settings, method.exploration)

    def reasons(self) -> list[Reason]:
        if self.search is None:
            return []
        return explain(self.search.pool, self.choices, self.vocabulary, version=self.search.version)


class Latent(Linear):
    layers = Layers(latent=True)


class Crossed(Linear):
    """A control: the reading agents' network, less its text layers."""

    layers = Layers(crossed=True)


class Uct(Searcher[TreeSearch]):
    def prepare(self, game: Game) -> TreeSearch:
        rules, settings = game.rules(), self.settings
        rollouts = RolloutSettings(late_epsilon=1)
        pool = Pool(
            rules, simulator_for(game, settings), Uniform(), Method.reward, rollouts, settings.threads
        )
        return TreeSearch(pool, settings, Bandit())
