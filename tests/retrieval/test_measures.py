from math import log2, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from civreader.retrieval.comparison import compare
from civreader.retrieval.measures import MEASURES, agreement, evaluate
from civreader.retrieval.pooling import pool
from civreader.retrieval.significance import paired_test, power, t_test
from civreader.retrieval.trec import read_judgments, read_run

JUDGMENTS = {"q": {"a": 2, "b": 0, "c": 1, "unseen": 1}}
RUN = {"q": {"a": 3.0, "b": 2.0, "c": 1.0}}


def first(values):
    return {measure: row[0] for measure, row in values.items()}


def test_measures_worked_out_on_paper():
    ndcg = (2 + 1 / 2) / (2 + 1 / log2(3) + 1 / 2)
    expected = {"map": 5 / 9, "map_cut_10": 5 / 9, "ndcg_cut_10": ndcg, "P_10": 0.2, "recip_rank": 1}
    assert first(evaluate(JUDGMENTS, RUN)) == pytest.approx(expected)


def test_the_papers_normalisation_counts_only_the_ten_returned():
    run = {"q": RUN["q"] | {f"x{index}": 0.5 for index in range(7)} | {"unseen": 0.1}}
    values = first(evaluate(JUDGMENTS, run, "returned"))
    assert values["map_cut_10"] == pytest.approx(5 / 6)
    assert values["ndcg_cut_10"] == pytest.approx(2.5 / (2 + 1 / log2(3)))


def test_ties_go_to_the_greater_id():
    assert first(evaluate({"q": {"10": 1}}, {"q": {"10": 1.0, "9": 1.0}}))["recip_rank"] == 0.5


@pytest.mark.parametrize("normalise", ["all", "returned"])
def test_unanswered_queries_score_nothing_and_unjudged_ones_are_left_out(normalise):
    judgments = JUDGMENTS | {"unanswered": {"a": 1}, "hopeless": {"a": 0}}
    run = RUN | {"unjudged": {"a": 1.0}, "hopeless": {"a": 1.0}}
    for _ in range(2):
        assert list(evaluate(judgments, run, normalise)["recip_rank"]) == [1, 0, 0]


DOCUMENTS = st.integers(0, 19).map(str)


@given(
    st.dictionaries(DOCUMENTS, st.integers(0, 3), min_size=8),
    st.dictionaries(DOCUMENTS, st.integers(-5, 5).map(float), min_size=8),
)
def test_the_measures_are_trec_evals(grades, scores):
    trec_eval = pytest.importorskip("pytrec_eval")
    expected = trec_eval.RelevanceEvaluator({"q": grades}, set(MEASURES)).evaluate({"q": scores})["q"]
    assert first(evaluate({"q": grades}, {"q": scores})) == pytest.approx(expected)


def test_trec_evals_own_test(outside_data):
    folder = outside_data / "trec-eval"
    values = evaluate(read_judgments(folder / "qrels.test"), read_run(folder / "results.test"))
    assert [round(row.mean(), 4) for row in values.values()] == [0.1785, 0.0259, 0.3016, 0.3, 0.4064]


@pytest.mark.parametrize(
    ("difference", "error", "t", "p"), [(0.4688, 0.1992, 2.3533, 0.0431), (0.5222, 0.248, 2.1056, 0.0645)]
)
def test_the_papers_t_and_p(difference, error, t, p):
    test = t_test(difference, error, 10)
    assert (test.t, test.p) == (pytest.approx(t, abs=2e-4), pytest.approx(p, abs=1e-4))


def test_the_paired_test_agrees_with_scipy():
    a, b = np.random.default_rng(0).random((2, 30))
    assert (paired_test(a, b).t, paired_test(a, b).p) == pytest.approx(tuple(stats.ttest_rel(a, b)))


def test_power_is_the_share_of_experiments_that_succeed():
    experiments = np.random.default_rng(0).normal(0.5, 1, (20_000, 12))
    assert power(0.5, 12) == pytest.approx(
        np.mean(stats.ttest_1samp(experiments, 0, axis=1).pvalue < 0.05), abs=0.01
    )
    assert power(30, 500) == 1
    # The textbook figure for an effect of half a standard deviation.
    assert t_test(0.5, 1 / sqrt(12), 12).queries_needed == 34


def test_tests_without_variance():
    ones = np.ones(5)
    assert (paired_test(ones, ones).t, paired_test(ones, ones).p) == (0, 1)
    assert (paired_test(ones, ones / 2).t, paired_test(ones, ones / 2).p) == (None, 0)
    assert paired_test(ones[:1], ones[:1] / 2).p is None
    assert paired_test(np.array([1.0, 0]), np.array([0, 1.0])).queries_needed is None


def test_kappa_worked_out_on_paper():
    grades = [(1, 1)] * 20 + [(1, 0)] * 5 + [(0, 1)] * 10 + [(0, 0)] * 15
    one, other = ({"q": {str(index): pair[judge] for index, pair in enumerate(grades)}} for judge in (0, 1))
    found = agreement(one | {"alone": {"a": 1}}, other)
    assert (found.shared, found.same_grade, found.kappa) == (50, 0.7, pytest.approx(0.4))
    assert agreement(one, {}).kappa is None


def test_judges_are_summed_after_the_square_root():
    judges = [("ann", {"q": {"b": 1}}), ("bob", {"q": {"c": 1}})]
    result = compare(judges, [("x", RUN), ("y", {})], sqrt=True)
    assert result["runs"][0]["map"] == pytest.approx((1 / 2 + 1 / 3) / 2)
    assert result["pairs"][0]["difference"] == pytest.approx(sqrt(1 / 2) + sqrt(1 / 3))


def test_a_pool_hides_run_and_rank():
    one, other = ({"q": {str(index): sign * index for index in range(20)}} for sign in (1.0, -1.0))
    pooled = pool([one, other], "q", depth=5)
    assert sorted(map(int, pooled)) == [0, 1, 2, 3, 4, 15, 16, 17, 18, 19]
    assert pooled == pool([other, one], "q", depth=5) != sorted(pooled, key=int)
