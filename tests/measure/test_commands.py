import json

import numpy as np
import pytest

from civreader.cli import main
from civreader.measure.fidelity import share_of_ceiling
from civreader.measure.plans import correlation


@pytest.fixture
def run(capfd):
    def run(*arguments):
        assert main(list(arguments)) == 0
        return json.loads(capfd.readouterr().out)

    return run


def test_bench_reports_every_rate(run):
    figures = run("bench", "--rollouts", "2", "--turns", "20", "--json")
    assert all(figures[name] > 0 for name in ("search_exact", "search_fast", "restores"))
    for game in ("", "_standard"):
        assert all(figures[name + game] > 0 for name in ("exact", "fast", "search_best"))
        assert figures["stock" + game] is None or figures["stock" + game] > 0
    assert figures["search_fast_to_exact"] == pytest.approx(
        figures["search_fast"] / figures["search_exact"], abs=0.2
    )
    assert len(figures["signature"]) == 16


def test_fidelity_ranks_plans(run):
    report = run("fidelity", "--games", "1", "--turns", "10", "--plans", "4", "--samples", "1", "--json")
    assert report["positions"] == 3
    assert report["rank_correlation"] > 0 and report["exact_self_correlation"] > 0
    assert report["opponent"]["cities"]["fast"] == pytest.approx(report["opponent"]["cities"]["exact"], abs=1)


def test_fidelity_takes_over_a_standard_game_and_follows_its_rivals(run):
    game = ["--scenario", "standard", "--ruleset", "civ2civ3", "--players", "3", "--map-size", "2"]
    report = run("fidelity", *game, "--games", "1", "--turns", "40", "--plans", "0", "--json")
    assert report["rules"]["gold"]["cases"] == 12 and report["city_turns_exact"] > 0.9
    citizens = report["rivals"]["citizens"]
    assert citizens["exact"] > 2 and citizens["fast"] == pytest.approx(citizens["exact"], rel=0.5)


def test_correlation_is_of_the_plans_means():
    rewards = np.array([[1.0, 3.0], [5.0, 0.0], [4.0, 4.0]])
    assert correlation(rewards, -rewards) == -1
    assert correlation(rewards, np.ones((3, 2))) == 0


def test_language_shows_that_the_layers_learn_to_tell_the_manual_from_as_many_strays(run):
    rows = run("language", "--games", "6", "--rollouts", "100", "--json")
    assert [row["turn"] for row in rows] == list(range(1, 101))
    late = {name: np.mean([row[name] for row in rows[20:] if row[name] is not None]) for name in rows[0]}
    assert late["relevance_chance"] == pytest.approx(0.5, abs=0.05) and 0 < late["text_share"] < 1
    assert late["relevance"] >= max(0.72, late["relevance_frozen"] + 0.1)
    assert late["labelling"] >= 0.6 and late["labelling_frozen"] == pytest.approx(1 / 3, abs=0.001)


@pytest.mark.parametrize(
    ("games", "expected"),
    [
        ([], None),
        ([[(0.4, -0.1)]], None),
        ([[(0.2, 0.8), (0.6, 0.8)]], {"share": 0.5, "interval": None}),
        ([[(0.4, 0.9)], [(0.0, -0.1)]], {"share": 0.5, "interval": None}),
        ([[(0.2, 0.8), (0.6, 0.8)], [(0.8, 0.8), (0.8, 0.8)]], {"share": 0.75, "interval": [0.5, 1.0]}),
    ],
)
def test_the_share_of_the_ceiling_resamples_whole_games(games, expected):
    positions = [
        {"seed": seed, "rank_correlation": reached, "exact_self_correlation": ceiling}
        for seed, game in enumerate(games)
        for reached, ceiling in game
    ]
    assert share_of_ceiling(positions) == expected
