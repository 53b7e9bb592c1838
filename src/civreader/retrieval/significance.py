"""The paired t-test, its power, and the number of queries that would give it enough."""

import bisect
import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import special

ALPHA = 0.05
WANTED_POWER = 0.8
_MAX_QUERIES = 10**9
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Test:
    """A two-sided paired t-test. A figure that is undefined or infinite is None."""

    difference: float
    standard_error: float | None
    t: float | None
    p: float | None
    power: float | None
    """The chance that as many new queries give p < `ALPHA`, if the true effect is the one seen."""
    queries_needed: int | None
    """How many would give `WANTED_POWER`."""


def paired_test(a: NDArray[np.float64], b: NDArray[np.float64]) -> Test:
    """Test whether the mean of a - b over queries is 0."""
    differences = a - b
    if len(differences) < 2:
        return Test(float(differences.mean()), None, None, None, None, None)
    error = differences.std(ddof=1) / math.sqrt(len(differences))
    return t_test(float(differences.mean()), float(error), len(differences))


def t_test(difference: float, standard_error: float, queries: int) -> Test:
    """The test from a mean difference and its standard error."""
    if standard_error < _ROUNDING:
        same = abs(difference) < _ROUNDING
        return Test(0.0, 0.0, 0.0, 1.0, ALPHA, None) if same else Test(difference, 0.0, None, 0.0, 1.0, 2)
    t = difference / standard_error
    effect = abs(t) / math.sqrt(queries)
    needed = bisect.bisect_left(
        range(_MAX_QUERIES), WANTED_POWER, lo=2, key=lambda count: power(effect, count)
    )
    p = 2 * float(special.stdtr(queries - 1, -abs(t)))
    return Test(
        difference, standard_error, t, p, power(effect, queries), needed if needed < _MAX_QUERIES else None
    )


def power(effect: float, queries: int) -> float:
    """The power of the test where the mean difference is `effect` standard deviations."""
    critical = special.stdtrit(queries - 1, 1 - ALPHA / 2)
    # SciPy gives NaN far out in a tail, where the true value rounds to 0.
    upper, lower = np.nan_to_num(
        special.nctdtr(queries - 1, effect * math.sqrt(queries), [critical, -critical])
    )
    return float(1 - upper + lower)
