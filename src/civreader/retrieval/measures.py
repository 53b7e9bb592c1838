"""How good a run is on each query, and how far judges agree."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from civreader.retrieval.trec import Judgments, Run

MEASURES = ("map", "map_cut_10", "ndcg_cut_10", "P_10", "recip_rank")

Normalisation = Literal["all", "returned"]
"""Which relevant documents make the ideal: all of them, as in trec_eval, or only those returned."""


def evaluate(
    judgments: Judgments, run: Run, normalise: Normalisation = "all"
) -> dict[str, NDArray[np.float64]]:
    """Each of `MEASURES` for each judged query, in the order of `judgments`.

    A query that the run leaves out scores 0. Ties go to the greater id, as in trec_eval.
    """
    rows = [_of_query(grades, ranking(run.get(query, {})), normalise) for query, grades in judgments.items()]
    return {measure: np.array([row[measure] for row in rows]) for measure in MEASURES}


def ranking(scores: dict[str, float]) -> list[str]:
    """A query's documents in the order in which they are scored."""
    return sorted(scores, key=lambda name: (scores[name], name), reverse=True)


def _of_query(grades: dict[str, int], ranked: list[str], normalise: Normalisation) -> dict[str, float]:
    if normalise == "all":
        return _trec_eval(grades, ranked)
    whole, top = ({name: grades.get(name, 0) for name in names} for names in (ranked, ranked[:10]))
    cut = {measure: value for measure, value in _trec_eval(top, ranked).items() if measure.endswith("_10")}
    return _trec_eval(whole, ranked) | cut


def _trec_eval(grades: dict[str, int], ranked: list[str]) -> dict[str, float]:
    """The measures as trec_eval defines them."""
    ideal = sorted((grade for grade in grades.values() if grade > 0), reverse=True)
    found = [(rank, grades[name]) for rank, name in enumerate(ranked, start=1) if grades.get(name, 0) > 0]
    if not found:
        return dict.fromkeys(MEASURES, 0.0)
    precisions = [count / rank for count, (rank, _) in enumerate(found, start=1)]
    top = [(rank, grade) for rank, grade in found if rank <= 10]
    return {
        "map": sum(precisions) / len(ideal),
        "map_cut_10": sum(precisions[: len(top)]) / len(ideal),
        "ndcg_cut_10": _discounted_gain(top) / _discounted_gain(enumerate(ideal[:10], start=1)),
        "P_10": len(top) / 10,
        "recip_rank": precisions[0],
    }


def _discounted_gain(graded_ranks: Iterable[tuple[int, int]]) -> float:
    return sum(grade / math.log2(rank + 1) for rank, grade in graded_ranks)


@dataclass(frozen=True)
class Agreement:
    """Two judges on the pairs that both graded. A figure that is undefined is None."""

    shared: int
    same_grade: float | None
    kappa: float | None
    """Cohen's kappa on relevant or not."""
    weighted_kappa: float | None
    """Cohen's kappa on the grades, with squared distances as weights."""


def agreement(one: Judgments, other: Judgments) -> Agreement:
    """How far two judges agree."""
    pairs = [
        (grade, other[query][name])
        for query, grades in one.items()
        for name, grade in grades.items()
        if name in other.get(query, {})
    ]
    if not pairs:
        return Agreement(0, None, None, None)
    a, b = np.array(pairs, float).T
    return Agreement(len(pairs), float(np.mean(a == b)), _kappa(1.0 * (a > 0), 1.0 * (b > 0)), _kappa(a, b))


def _kappa(a: NDArray[np.float64], b: NDArray[np.float64]) -> float | None:
    by_chance = a.var() + b.var() + (a.mean() - b.mean()) ** 2
    return float(1 - np.mean((a - b) ** 2) / by_chance) if by_chance else None
