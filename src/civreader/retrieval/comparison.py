"""Several runs scored by several judges, and every pair of runs tested."""

import itertools
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from civreader.errors import InputError
from civreader.retrieval.measures import MEASURES, Normalisation, agreement, evaluate
from civreader.retrieval.significance import paired_test
from civreader.retrieval.trec import Judgments, Run


def compare(
    judges: Sequence[tuple[str, Judgments]],
    runs: Sequence[tuple[str, Run]],
    *,
    normalise: Normalisation = "all",
    sqrt: bool = False,
) -> dict[str, Any]:
    """Score named runs on the queries that every named judge graded. The result is ready for JSON.

    A run's measure is its mean over judges and queries. The tests take each query's sum over the judges,
    after square roots if `sqrt`, as Paredes and Gu did.
    """
    queries = [query for query in judges[0][1] if all(query in judgments for _, judgments in judges)]
    if not queries:
        raise InputError(f"{', '.join(name for name, _ in judges)}: no query is graded by every judge")
    shared = [{query: judgments[query] for query in queries} for _, judgments in judges]
    means, tested = [], []
    for name, run in runs:
        by_judge = [evaluate(judgments, run, normalise) for judgments in shared]
        values = {measure: np.array([judged[measure] for judged in by_judge]) for measure in MEASURES}
        means.append({"name": name} | {measure: float(values[measure].mean()) for measure in MEASURES})
        tested.append(
            (name, {key: (np.sqrt(rows) if sqrt else rows).sum(axis=0) for key, rows in values.items()})
        )
    return {
        "queries": len(queries),
        "runs": means,
        "pairs": [
            {"a": a, "b": b, "measure": measure} | asdict(paired_test(first[measure], second[measure]))
            for (a, first), (b, second) in itertools.combinations(tested, 2)
            for measure in MEASURES
        ],
        "agreement": agreements(judges),
    }


def agreements(judges: Sequence[tuple[str, Judgments]]) -> list[dict[str, Any]]:
    """The agreement of each pair of named judges."""
    return [
        {"a": a, "b": b} | asdict(agreement(one, other))
        for (a, one), (b, other) in itertools.combinations(judges, 2)
    ]
