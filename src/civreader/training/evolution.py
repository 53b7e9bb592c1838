"""An evolution strategy (Salimans and others, 2017) on the logarithms of the policy's weights.

Each step plays imagined games in mirrored pairs, on the same dice, and moves towards the better of each.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from civreader.engine.game import start_game
from civreader.measure.games import prepared
from civreader.model.paths import forget_paths
from civreader.model.turn import copy_world
from civreader.policy.proposing import ROLLOUTS, Policy
from civreader.policy.value import Value
from civreader.policy.weights import NAMES, Size, fill, shipped
from civreader.rollout.joint_actions import greedy_traces
from civreader.rollout.pool import Pool
from civreader.rollout.records import BATCH
from civreader.rollout.simulators import Fast
from civreader.training.starts import TURNS, game_for
from civreader.world import World

Vector = NDArray[np.float64]
MAPS_A_STEP = 3
CLIP = 2.5
"""No pair counts for more than so many times a step's typical difference."""


@dataclass(frozen=True)
class Config:
    noise: float = 0.35
    rate: float = 0.005
    """For each pair. It falls to a third by the last step."""
    pull: float = 0.0008
    """Each step goes back this share of the way to the start, or weights that do not matter would drift."""


GENTLE = Config(noise=0.2, rate=0.003)


class Gym:
    """Whole imagined games, under fog, from the first turns of real ones."""

    def __init__(self, size: Size, seeds: Sequence[int]) -> None:
        self.size, self.starts = size, list[tuple[Pool, Policy, World]]()
        by_ruleset: dict[str, tuple[Pool, Policy]] = {}
        for seed in seeds:
            game = start_game(game_for(size, seed), seed=seed)
            if game.ruleset not in by_ruleset:
                rules, policy = game.rules(), Policy(game.rules(), shipped(size))
                by_ruleset[game.ruleset] = (
                    Pool(rules, Fast(rules), policy, Value(size), ROLLOUTS, None),
                    policy,
                )
            world = prepared(game)
            world.status.fair = True
            self.starts.append((*by_ruleset[game.ruleset], world))

    def play(self, start: int, points: Vector, seeds: NDArray[np.int64]) -> Vector:
        """The value of a game for each of a batch of weights."""
        pool, policy, world = self.starts[start]
        for worker in pool.workers:
            copy_world(pool.rules, worker.sandbox.start, world)
            forget_paths(worker.sandbox.paths)
        for strategy, point in zip(policy.portfolio.strategies, points, strict=False):
            fill(strategy.weights, dict(zip(NAMES, np.exp(point), strict=True)))
        traces = greedy_traces(pool.batches[0], len(points), TURNS[self.size])
        traces["seed"], traces["plan"] = seeds, np.arange(len(points))
        pool.run(pool.batches[0])
        return np.array(traces["value"], np.float64)


def gradient(gym: Gym, point: Vector, noise: float, rng: np.random.Generator) -> tuple[Vector, Vector]:
    """The sum of the pairs' directions, each weighed by how much better it did; and the games' values."""
    directions = rng.normal(size=(MAPS_A_STEP, BATCH // 2, len(point)))
    values = np.array(
        [
            gym.play(
                int(rng.integers(len(gym.starts))),
                point + noise * np.stack([some, -some], axis=1).reshape(BATCH, -1),
                np.repeat(rng.integers(1 << 31, size=BATCH // 2), 2),
            )
            for some in directions
        ]
    ).reshape(-1, 2)
    differences = values[:, 0] - values[:, 1]
    weights = np.clip(differences / (np.sqrt(np.mean(differences**2)) + 1e-9), -CLIP, CLIP)
    return weights @ directions.reshape(len(weights), -1), values.ravel()
