"""Ratings from games between agents: the Bradley-Terry model, on the Elo scale."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy import special, stats

from civreader.arena.statistics import Interval

AVERAGE = 1500
POINTS = 400 / math.log(10)
"""For a unit of log odds: 400 points are odds of ten to one."""


def ratings(won: NDArray[np.float64]) -> list[tuple[float, Interval] | None]:
    """Each player's rating and its interval, if `won[a, b]` games went to a against b, a draw being half.

    Every pair that met is given one more draw, which keeps a clean sweep finite. Players who are linked by
    games average `AVERAGE`, and one who met nobody has no rating. The interval is Wald's.
    """
    met = won + won.T > 0
    won = won + met / 2
    games, strength = won + won.T, np.zeros(len(won))
    for _ in range(100):
        expected = special.expit(strength[:, None] - strength)
        weights = games * expected * (1 - expected)
        # The pseudo-inverse leaves each linked group's mean at zero.
        covariance = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, 1e-10, hermitian=True)
        step = covariance @ (won - games * expected).sum(axis=1)
        strength += step / max(1, np.abs(step).max())
    margins = stats.norm.ppf(0.975) * np.sqrt(np.abs(np.diag(covariance)))
    rows = (AVERAGE + POINTS * np.stack([strength, strength - margins, strength + margins], axis=1)).round(1)
    return [
        (rating, (low, high)) if rated else None
        for (rating, low, high), rated in zip(rows.tolist(), met.sum(axis=1), strict=True)
    ]
