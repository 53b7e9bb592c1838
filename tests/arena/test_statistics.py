import math

import numpy as np
import pytest
from scipy import stats

from civreader.arena.statistics import geometric_mean, holm, paired_interval, sign_test, wilson

Z = stats.norm.ppf(0.975)


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (1, 1), (0, 30), (30, 30), (7, 30), (107, 200)])
def test_wilson_agrees_with_its_formula_and_with_scipy(wins, games):
    centre = (wins + Z**2 / 2) / (games + Z**2)
    margin = Z * math.sqrt(wins * (games - wins) / games + Z**2 / 4) / (games + Z**2)
    assert wilson(wins, games) == pytest.approx((centre - margin, centre + margin), abs=1e-12)
    assert wilson(wins, games) == tuple(stats.binomtest(wins, games).proportion_ci(method="wilson"))


@pytest.mark.parametrize(
    ("ahead", "behind", "p"), [(0, 0, 1), (4, 4, 1), (6, 0, 2 / 64), (0, 30, 2**-29), (8, 1, 20 / 512)]
)
def test_sign_test_on_worked_cases(ahead, behind, p):
    assert sign_test(ahead, behind) == pytest.approx(p)


def test_sign_test_agrees_with_scipys_exact_permutation_test():
    a, b = [1, 1, 1, 1, 1, 1, 0, 1, 0], [0, 0, 0, 0, 0, 0, 1, 1, 0]
    exact = stats.permutation_test((a, b), lambda x, y: sum(x) - sum(y), permutation_type="samples")
    assert sign_test(6, 1) == pytest.approx(exact.pvalue)


def test_holm_steps_down_keeps_order_and_stops_at_one():
    assert holm([0.04, 0.01, 0.03, 0.005]) == pytest.approx([0.06, 0.03, 0.06, 0.02])
    assert holm([0.6, 0.7]) == [1, 1]
    assert holm([]) == []


def test_paired_interval_keeps_a_width_with_no_wins_and_with_all():
    assert paired_interval(0, 0, 30) == pytest.approx((-0.0866, 0.0866), abs=1e-4)
    assert paired_interval(30, 0, 30) == pytest.approx((0.8169, 1), abs=1e-4)
    assert paired_interval(0, 30, 30) == pytest.approx((-1, -0.8169), abs=1e-4)


def test_paired_interval_covers_the_truth_95_times_in_100():
    games = 30
    tables = [(a, b, games - a - b) for a in range(games + 1) for b in range(games + 1 - a)]
    low, high = np.array([paired_interval(a, b, games) for a, b, _ in tables]).T
    coverage = []
    for chances in np.random.default_rng(0).dirichlet([1, 1, 2], 100):
        truth = chances[0] - chances[1]
        coverage.append(stats.multinomial.pmf(tables, games, chances) @ ((low <= truth) & (truth <= high)))
    assert 0.945 < np.mean(coverage) < 0.965
    assert min(coverage) > 0.93


def test_geometric_mean_agrees_with_scipy():
    ratios = [0.5, 2, 3, 1.25]
    mean, interval = geometric_mean(list(np.log(ratios)))
    assert mean == pytest.approx(stats.gmean(ratios))
    assert interval == pytest.approx(np.exp(stats.ttest_1samp(np.log(ratios), 0).confidence_interval()))
    assert geometric_mean([0.0, 0.0]) == (1, (1, 1))
    assert geometric_mean([0.0]) == (1, None)
    assert geometric_mean([]) == (None, None)
