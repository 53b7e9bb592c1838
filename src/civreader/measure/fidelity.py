"""How far the fast simulator's predictions are from what Freeciv does."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from civreader.engine.game import start_game
from civreader.measure.games import steps
from civreader.measure.plans import GROWTH, compare_plans
from civreader.measure.turns import TurnComparison
from civreader.settings import GameSettings

EPSILON = 0.3
"""The share of turns with random orders, which reach buildings and governments that a script would not."""
RESAMPLES = 10_000


def share_of_ceiling(positions: Sequence[dict[str, float]]) -> dict[str, Any] | None:
    """`rank_correlation` over `exact_self_correlation`, with a 95% interval from resampling whole games.

    There is none from a single game, or if a resample's ceiling can be zero or less.
    """
    games: dict[float, NDArray[np.float64]] = defaultdict(lambda: np.zeros(2))
    for position in positions:
        games[position["seed"]] += position["rank_correlation"], position["exact_self_correlation"]
    sums = np.array(list(games.values())).reshape(-1, 2)
    reached, ceiling = sums.sum(0)
    if ceiling <= 0:
        return None
    resamples = np.random.default_rng(0).choice(sums, (RESAMPLES, len(sums))).sum(1)
    interval = None
    if len(sums) > 1 and resamples[:, 1].min() > 0:
        interval = np.quantile(resamples[:, 0] / resamples[:, 1], [0.025, 0.975]).round(3).tolist()
    return {"share": round(float(reached / ceiling), 3), "interval": interval}


def fidelity(
    settings: GameSettings,
    seeds: Sequence[int],
    *,
    plans: int,
    samples: int,
    after_game: Callable[[], None] = lambda: None,
) -> dict[str, Any]:
    """Compare every turn of each seed's game, and rank plans from an early, a middle and a late position."""
    turns, positions = TurnComparison(), []
    length = settings.turns or GameSettings.turns
    for seed in seeds:
        game = start_game(settings, seed=seed)
        for number, step in enumerate(steps(game, seed, length, epsilon=EPSILON)):
            turns.add(step, game.world())
            if plans and number in (length // 10, 4 * length // 10, 7 * length // 10):
                compared = compare_plans(step.game, plans, samples, seed * length + number)
                positions.append({"seed": float(seed)} | compared)
        after_game()

    def mean(key: str) -> float | None:
        return round(float(np.mean([position[key] for position in positions])), 3) if positions else None

    rules = {
        rule: {"cases": len(cases), "agree": round(float(np.mean(cases)), 4)}
        for rule, cases in turns.agreed.items()
    }
    return {
        "city_turns_exact": rules.get("city turns", {}).get("agree"),
        "rank_correlation": mean("rank_correlation"),
        "exact_self_correlation": mean("exact_self_correlation"),
        "equal_sample_correlation": mean("equal_sample_correlation"),
        "share_of_ceiling": share_of_ceiling(positions),
        "positions": len(positions),
        "rules": dict(sorted(rules.items())),
        "opponent": {name: {side: mean(f"{name} {side}") for side in ("fast", "exact")} for name in GROWTH},
    }
