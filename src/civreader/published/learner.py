"""The Q network as a `Policy` and a `Learner`."""

import numpy as np

from civreader.jit.callbacks import Partial
from civreader.published.features import LASTING, LOCAL
from civreader.published.network import Network, Scratch, Settings, freeze
from civreader.published.policy import learn, score_by_q
from civreader.published.settings import Layers, Learning
from civreader.published.text.indexing import Index
from civreader.published.text.reader import TextReader
from civreader.rollout.records import Batch
from civreader.world.record import filled


class QLearner:
    def __init__(self, layers: Layers, learning: Learning) -> None:
        self.learning, self.network = learning, Network.new()
        self.network.settings = filled(Settings, layers, learning)
        self.network.text.labelled = layers.predicates
        self.scratch = Scratch.new()
        self.reader: TextReader | None = None
        self.next_turn: int | None = None

    def read(self, index: Index) -> TextReader:
        """Give the text layers a manual."""
        self.reader = TextReader(self.network.text, index, self.learning)
        return self.reader

    def scorer(self) -> Partial:
        return Partial(score_by_q, self.network, Scratch.new())

    def randomise(self, rng: np.random.Generator) -> None:
        """Make the policy greedy on a random Q, for measuring and fitting the simulator."""
        self.network.frozen[0].game[:LASTING] = rng.normal(size=LASTING)

    def begin(self, turn: int) -> None:
        """What was learnt carries over only from the turn just before."""
        self.forget(self.learning.memory if turn == self.next_turn else 0)
        self.next_turn = turn + 1

    def version(self, number: int) -> int:
        return number % 2

    def learn(self, batch: Batch) -> None:
        learn(self.network, self.scratch, batch)

    def forget(self, kept: float) -> None:
        """Fade what was learnt. Weights of features that outlast a position stay, and only count for less."""
        network = self.network
        network.learnt, network.variance = 0, 0
        network.visits[:] *= kept
        for weights in (network.live.game[LOCAL if kept else 0 :], network.live.latent.rows[:]):
            weights *= kept
        for copy in range(2):
            freeze(network, copy)
        if self.reader is not None:
            self.reader.forget(kept)
