"""How far the fast simulator's predictions are from what Freeciv does."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from civreader.engine import Game
from civreader.measure.games import steps
from civreader.measure.plans import GROWTH, compare_plans
from civreader.measure.turns import TurnComparison
from civreader.settings import GameSettings

WHIM = 0.3
"""The share of turns with random orders, which reach buildings and governments that a script would not."""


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
        game = Game._start(settings, seed=seed)
        for number, step in enumerate(steps(game, seed, length, whim=WHIM)):
            turns.add(step, game.world())
            if plans and number in (length // 10, 4 * length // 10, 7 * length // 10):
                positions.append(compare_plans(step.game, plans, samples, seed * length + number))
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
        "positions": len(positions),
        "rules": dict(sorted(rules.items())),
        "opponent": {name: {side: mean(f"{name} {side}") for side in ("fast", "exact")} for name in GROWTH},
    }
