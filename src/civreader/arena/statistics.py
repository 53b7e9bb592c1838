"""Intervals, all at 95%, and exact tests."""

import math
from collections.abc import Sequence

import numpy as np
from scipy import stats

Interval = tuple[float, float]


def wilson(wins: int, games: int) -> Interval:
    low, high = stats.binomtest(wins, games).proportion_ci(method="wilson")
    return float(low), float(high)


def sign_test(ahead: int, behind: int) -> float:
    """The two-sided exact p of so uneven a split of the untied pairs. On wins this is McNemar's test."""
    return float(stats.binomtest(ahead, ahead + behind).pvalue) if ahead + behind else 1.0


def holm(ps: Sequence[float]) -> list[float]:
    """Each p, corrected for the number of tests by Holm's step-down method."""
    corrected, floor = [0.0] * len(ps), 0.0
    for rank, index in enumerate(np.argsort(ps)):
        corrected[index] = floor = max(floor, min(1.0, (len(ps) - rank) * ps[index]))
    return corrected


def paired_interval(only_a: int, only_b: int, games: int) -> Interval:
    """Bonett and Price's interval for a's win rate less b's, from the seeds that only one of them won.

    It is Wald's interval after giving each side one more such seed, so it keeps a width when nobody wins.
    """
    a, b = (only_a + 1) / (games + 2), (only_b + 1) / (games + 2)
    margin = float(stats.norm.ppf(0.975)) * math.sqrt((a + b - (a - b) ** 2) / (games + 2))
    return max(a - b - margin, -1.0), min(a - b + margin, 1.0)


def mean_interval(values: Sequence[float]) -> Interval | None:
    """Student's interval for the mean, which needs two values."""
    if len(values) < 2:
        return None
    mean = float(np.mean(values))
    margin = float(stats.t.ppf(0.975, len(values) - 1) * np.std(values, ddof=1)) / math.sqrt(len(values))
    return mean - margin, mean + margin


def geometric_mean(logs: Sequence[float]) -> tuple[float | None, Interval | None]:
    """From logarithms, their values' geometric mean and Student's interval. These need one value and two."""
    mean, interval = math.exp(np.mean(logs)) if logs else None, mean_interval(logs)
    return mean, interval and (math.exp(interval[0]), math.exp(interval[1]))
