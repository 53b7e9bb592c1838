"""Flat Monte-Carlo search, with a policy that learns from the roll-outs as they come in."""

import math
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from civreader.engine import Game
from civreader.rollout.joint_actions import JointAction, deal, joint_action_of
from civreader.rollout.pool import Pool
from civreader.rollout.records import BATCH, Batch
from civreader.search.racing import race
from civreader.settings import SearchSettings


class Learner(Protocol):
    """The pool's policy, as it learns. A batch runs on frozen weights while the one before is learnt."""

    def begin(self, turn: int) -> None:
        """A search of this turn of the real game starts."""

    def version(self, number: int) -> int:
        """The `Batch.version` that names the weights for the batch with this number."""

    def learn(self, batch: Batch) -> None: ...


@dataclass(frozen=True, kw_only=True)
class Exploration:
    epsilon: tuple[float, float] = (0.03, 0.12)
    """Each roll-out draws its rate of exploration from this range."""
    noise: float = 1.0
    """The most that a roll-out's shared noise adds to a score."""
    common_dice: bool = True
    """The roll-outs of a batch all meet the same luck."""
    finalists: int = 4
    """How many first moves are tried again with fresh, common dice: the greedy one and the best few."""
    final_share: float = 0.2
    """The share of the roll-outs that this takes. With none, the best roll-out's move is played."""


class MonteCarlo:
    def __init__(
        self, pool: Pool, learner: Learner, settings: SearchSettings, exploration: Exploration
    ) -> None:
        self.pool, self.learner, self.settings, self.exploration = pool, learner, settings, exploration
        self.version = 0
        """Of the weights with which the last search ended."""

    def search(self, game: Game, rng: np.random.Generator) -> JointAction:
        finalists = self.exploration.finalists
        rounds = int(self.settings.rollouts * self.exploration.final_share) // finalists
        self.learner.begin(game.turn)
        with self.pool.at(game):
            greedy, leaders = self.explore(self.settings.rollouts - rounds * finalists, rng)
            return self.play_off([greedy, *leaders[: finalists - 1]], rounds, rng) if rounds else leaders[0]

    def explore(self, rollouts: int, rng: np.random.Generator) -> tuple[JointAction, list[JointAction]]:
        """The first move of the last roll-out, which is greedy, and those of the best few, best first."""
        leaders: list[tuple[float, JointAction]] = []
        exploration, count = self.exploration, math.ceil(rollouts / BATCH)

        def fill(number: int, batch: Batch) -> None:
            traces = deal(batch, min(BATCH, rollouts - number * BATCH), self.settings.depth, rng)
            traces["epsilon"] = rng.uniform(*exploration.epsilon, len(traces))
            traces["noise"] = rng.uniform(0, exploration.noise, len(traces))
            traces["noise_seed"] = traces["seed"]
            if exploration.common_dice:
                traces["seed"] = traces["seed"][0]
            if number == count - 1:
                traces["epsilon"][-1] = traces["noise"][-1] = 0
            batch.version = self.learner.version(number)

        def gather(number: int, batch: Batch) -> None:
            for index, value in enumerate(batch.traces[: batch.count]["value"].tolist()):
                if len(leaders) < exploration.finalists or value > leaders[-1][0]:
                    leaders.append((value, joint_action_of(batch, index)))
                    leaders.sort(key=lambda leader: -leader[0])
                    del leaders[exploration.finalists :]
            self.learner.learn(batch)

        self.pool.run_many(count, fill, gather)
        self.version, last = self.learner.version(count - 1), self.pool.batches[(count - 1) % 2]
        return joint_action_of(last, last.count - 1), [choices for _, choices in leaders]

    def play_off(self, finalists: list[JointAction], rounds: int, rng: np.random.Generator) -> JointAction:
        """The one that does best when all meet the same dice: the best roll-out is partly the luckiest."""
        for batch in self.pool.batches:
            batch.version = self.version
        values = race(self.pool, finalists, rounds, self.settings.depth, rng)
        return finalists[int(values.sum(axis=1).argmax())]
