"""Fidelity over a whole roll-out: do the simulators rank plans alike, and does the opponent grow alike?"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.stats import spearmanr

from civreader.engine import Game
from civreader.published.learner import QLearner
from civreader.published.settings import Layers, Method
from civreader.rollout.joint_actions import deal
from civreader.rollout.pool import Pool
from civreader.rollout.records import Batch
from civreader.rollout.reward import Asset, Tally, count_assets
from civreader.rollout.simulators import simulator_for
from civreader.settings import SearchSettings, Simulator

CHEAP = 20
GROWTH = {"cities": Asset.CITIES, "units": Asset.UNITS, "techs": Asset.TECHS}


@dataclass(frozen=True)
class Outcomes:
    rewards: NDArray[np.float64]
    """Their logarithms, which are what the search averages, by plan and sample."""
    opponent: NDArray[np.float64]
    """The means of `GROWTH`."""


def try_plans(game: Game, simulator: Simulator, plans: int, samples: int, seed: int) -> Outcomes:
    """A plan is a policy: greedy on random weights, which its number and `seed` decide."""
    settings = SearchSettings(simulator=simulator, threads=1)
    rules, method, batch, tally = game.rules(), Method(), Batch.new(), Tally.new()
    policy, rng = QLearner(Layers(), method.learning), np.random.default_rng(seed)
    pool = Pool(
        rules, simulator_for(game, settings), policy, method.reward, method.rollouts, settings.threads
    )
    rewards, opponent = np.zeros((plans, samples)), np.zeros(len(GROWTH))
    with pool.at(game):
        for plan in range(plans):
            policy.randomise(np.random.default_rng([seed, plan]))
            for sample in range(samples):
                deal(batch, 1, settings.depth, rng)
                pool.run(batch)
                rewards[plan, sample] = batch.traces[0].value
                count_assets(rules, pool.workers[0].sandbox.world, tally)
                opponent += [tally.amounts[1][asset] for asset in GROWTH.values()]
    return Outcomes(rewards, opponent / rewards.size)


def correlation(first: NDArray[np.float64], second: NDArray[np.float64]) -> float:
    """Spearman's, of mean rewards; 0 if one side ranks every plan the same."""
    means = first.mean(1), second.mean(1)
    return float(spearmanr(*means).statistic) if all(np.ptp(mean) > 0 for mean in means) else 0.0


def compare_plans(game: Game, plans: int, samples: int, seed: int) -> dict[str, float]:
    """Two samples from `exact`, and from `fast`, where they cost little, one `CHEAP` times as large."""
    fast = try_plans(game, "fast", plans, CHEAP * samples, seed)
    exact = try_plans(game, "exact", plans, 2 * samples, seed)
    halves = exact.rewards[:, :samples], exact.rewards[:, samples:]
    return {
        "rank_correlation": float(np.mean([correlation(fast.rewards, half) for half in halves])),
        "equal_sample_correlation": float(
            np.mean([correlation(fast.rewards[:, :samples], half) for half in halves])
        ),
        "exact_self_correlation": correlation(*halves),
        **{f"{name} fast": float(value) for name, value in zip(GROWTH, fast.opponent, strict=True)},
        **{f"{name} exact": float(value) for name, value in zip(GROWTH, exact.opponent, strict=True)},
    }
