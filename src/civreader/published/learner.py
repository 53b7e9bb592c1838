"""The Q network as a `Policy` and a `Learner`."""

import numpy as np

from civreader.jit.callbacks import Partial
from civreader.published.features import LASTING, LOCAL
from civreader.published.network import Network, Scratch, Settings, freeze, reread
from civreader.published.policy import learn, score_by_q
from civreader.published.settings import Layers, Learning
from civreader.rollout.records import Batch
from civreader.world.record import filled


class QLearner:
    def __init__(self, layers: Layers, learning: Learning) -> None:
        self.learning, self.network = learning, Network.new()
        self.network.settings = filled(Settings, layers, learning)
        self.scratches: list[Scratch] = []
        self.readings = 0
        self.next_turn: int | None = None

    def scorer(self) -> Partial:
        self.scratches.append(Scratch.new())
        return Partial(score_by_q, self.network, self.scratches[-1])

    def randomise(self, rng: np.random.Generator) -> None:
        """Make the policy greedy on a random Q, for measuring and fitting the simulator."""
        self.network.frozen[0].game[:LASTING] = rng.normal(size=LASTING)

    def begin(self, turn: int) -> None:
        """What was learnt carries over only from the turn just before."""
        self.forget(self.learning.memory if turn == self.next_turn else 0)
        self.next_turn = turn + 1

    def version(self, number: int) -> int:
        return number % 2 + 2 * (self.readings % 2)

    def learn(self, number: int, batch: Batch, seed: int) -> None:
        # The pool's first worker runs on this thread, and its scratch has the tables that learning needs.
        learn(self.network, self.scratches[0], batch)
        if number % self.learning.reread_every == 0:
            self.reread(seed)

    def forget(self, kept: float) -> None:
        """Fade what was learnt. Weights of features that outlast a position stay, and only count for less."""
        network = self.network
        document, text = network.document, network.text
        network.learnt, network.variance = 0, 0
        network.acted[:] = network.acted[:] if kept else False
        network.visits[:] *= kept
        for weights in (
            network.live.game[LOCAL if kept else 0 :],
            network.live.latent.rows[:],
            text.clues[:],
            text.parent_role[:],
            text.overlaps.values[:],
            text.words[: document.word_count].view(np.float32),
            text.actor_words[: document.actor_word_count].view(np.float32),
        ):
            weights *= kept
        text.overlaps.relevance[:] = self.learning.overlap
        for copy in range(2):
            freeze(network, copy)
        self.reread(0)

    def reread(self, seed: int) -> None:
        self.readings += 1
        if self.network.settings.text:
            reread(self.network, self.readings % 2, self.readings, seed)
