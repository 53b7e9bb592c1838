"""What all agents that search have in common."""

from abc import abstractmethod
from typing import Generic, Protocol, TypeVar

import numpy as np

from civreader.actions.vocabulary import Vocabulary
from civreader.agents.conduct import Explainer
from civreader.agents.sight import within_sight
from civreader.engine import Game
from civreader.explain.reasons import Reason
from civreader.model.gaps import warn_of_gaps
from civreader.rollout.joint_actions import JointAction, orders_of
from civreader.rollout.pool import Pool
from civreader.settings import SearchSettings
from civreader.world import Orders


class Search(Protocol):
    pool: Pool

    def search(self, game: Game, rng: np.random.Generator) -> JointAction: ...


S = TypeVar("S", bound=Search)


class Searcher(Explainer, Generic[S]):
    """An agent that plays what a search finds. Its random numbers depend on its seed and the turn alone."""

    def __init__(self, *, seed: int, settings: SearchSettings) -> None:
        self.seed, self.settings = seed, settings
        self.simulated_turns = 0
        self.choices: JointAction = []
        """Those behind the last orders."""
        self.search: S | None = None

    def __getstate__(self) -> object:
        if self.search is not None:
            # A search holds threads, and the addresses of its records and of compiled code.
            raise TypeError("an agent that has searched cannot be pickled or copied: make it again by name")
        return super().__getstate__()

    def act(self, game: Game) -> Orders:
        if game.over:
            return Orders.new()
        search = self.search_for(game)
        before = search.pool.simulated_turns
        self.choices = search.search(game, np.random.default_rng([self.seed, game.turn]))
        self.simulated_turns += search.pool.simulated_turns - before
        return within_sight(orders_of(self.choices), self.settings.sight)

    def reasons(self) -> list[Reason]:
        """Why the last orders were given; nothing from an agent that scores no candidates."""
        return []

    def search_for(self, game: Game) -> S:
        """The search for a game's rules, which is made when they are first met."""
        rules = game.rules()
        if self.search is None or rules is not self.search.pool.rules:
            if self.settings.simulator == "fast":
                warn_of_gaps(rules)
            self.vocabulary = Vocabulary.of(rules)
            self.search = self.prepare(game)
        return self.search

    @abstractmethod
    def prepare(self, game: Game) -> S: ...
