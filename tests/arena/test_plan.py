import pytest

from civreader.arena.plan import Plan, labels
from civreader.cli.arena import share_cores
from civreader.settings import SearchSettings


@pytest.mark.parametrize(
    ("sweep", "names"),
    [
        ({}, ["text"]),
        ({"rollouts": [100], "retrievers": ["bm25"]}, ["text"]),
        ({"rollouts": [100, 200]}, ["text@100", "text@200"]),
        ({"retrievers": ["learned", "bm25"]}, ["text+learned", "text+bm25"]),
        (
            {"rollouts": [1, 2], "retrievers": ["bim", "bm25"]},
            ["text+bim@1", "text+bim@2", "text+bm25@1", "text+bm25@2"],
        ),
    ],
)
def test_a_label_names_what_is_swept(sweep, names):
    assert list(labels(Plan(agents=["text"], games=1, **sweep).entries).values()) == names


@pytest.mark.parametrize(
    ("games", "jobs", "threads", "shared"),
    [
        (30, None, None, (8, 1)),
        (30, 2, None, (2, 4)),
        (30, None, 4, (2, 4)),
        (30, 16, 3, (16, 3)),
        (2, None, None, (2, 4)),
    ],
)
def test_jobs_and_threads_share_eight_cores(games, jobs, threads, shared):
    plan, jobs = share_cores(Plan(agents=["a"], games=games, search=SearchSettings(threads=threads)), jobs, 8)
    assert (jobs, plan.search.threads) == shared
