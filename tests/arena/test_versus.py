"""Agents against each other, and their ratings."""

import json
import math

import numpy as np
import pytest
from arena_kit import HERE, line, record, recorded

from civreader.arena.cluster import _here
from civreader.arena.folder import read
from civreader.arena.inputs import Archive
from civreader.arena.plan import Plan
from civreader.arena.ratings import ratings
from civreader.arena.report import summarise
from civreader.arena.versus import play_versus
from civreader.cli import main
from civreader.match import Match
from civreader.settings import GameSettings, SearchSettings


def test_two_ratings_worked_on_paper():
    # With the added draw it is 7.5 to 2.5: odds of 3, and a variance of 1 / (10 * 0.75 * 0.25) in their log.
    (high, (low, _)), (other, _) = ratings(np.array([[0, 7], [2, 0]]))
    assert (high, other) == pytest.approx([1500 + 200 * math.log10(3), 1500 - 200 * math.log10(3)], abs=0.1)
    assert high - low == pytest.approx(1.96 * math.sqrt(1 / 1.875) * 200 / math.log(10), abs=0.2)


def test_ratings_recover_strengths_and_their_intervals_cover_them():
    rng, truth, covered = np.random.default_rng(0), np.array([1700, 1550, 1250]), 0
    chances = 1 / (1 + 10 ** ((truth - truth[:, None]) / 400))
    for _ in range(60):
        upper = np.triu(rng.binomial(60, chances), 1)
        rated = ratings(upper + np.tril(60 - upper.T, -1))
        covered += sum(low < true < high for true, (_, (low, high)) in zip(truth, rated, strict=True))
    assert 0.9 < covered / 180 < 1


def test_a_clean_sweep_is_finite_and_one_who_met_nobody_is_unrated():
    (winner, _), _, nobody = ratings(np.array([[0, 1000, 0], [0, 0, 0], [0, 0, 0]]))
    assert (winner, nobody) == (pytest.approx(1500 + 200 * math.log10(2001), abs=0.1), None)


def test_a_failed_game_is_lost_by_whoever_is_known_to_have_failed_it(tmp_path):
    def failed(seed, **blame):
        return line("a", seed, "failed", error="boom", rival=line("b", seed, "failed", error="boom", **blame))

    plan = Plan(agents=["a", "b"], games=2, versus=True)
    report = summarise(read(record(tmp_path, [failed(1, at_fault=True), failed(2)], plan)))
    assert report["agents"]["a"]["rating"] == pytest.approx(1500 + 200 * math.log10(3), abs=0.1)
    assert [(one["agent"], one["seed"]) for one in report["failures"]] == [("a", 2), ("b", 1), ("b", 2)]


def test_the_agent_that_raises_is_at_fault():
    def side(agent, rival=None):
        return Match(agent=agent, seed=100_000, game=GameSettings(), search=SearchSettings(), rival=rival)

    failure = play_versus(side("arena_kit:Idle", side("arena_kit:Unruly")), lambda: None)
    assert (failure.at_fault, failure.reason[:8]) == (1, "KeyError")


def test_each_pair_plays_each_map_from_both_seats_and_a_run_goes_on(tmp_path, capsys):
    flags = ["arena", "--versus", "--games=1", "--turns=4", "--jobs=1", f"--out={tmp_path}"]
    assert main([*flags, "--agents=arena_kit:Idle,builtin"]) == 0
    assert "Ratings" in capsys.readouterr().out
    assert main([*flags, "--agents=arena_kit:Idle,builtin,arena_kit:Idle[depth=3,rollouts=7]", "--json"]) == 0
    agents = json.loads(capsys.readouterr().out)["agents"]
    idle, builtin, other = agents.values()
    assert [row["games"] for row in agents.values()] == [4, 4, 4]
    assert builtin["rating"] > builtin["rating_interval"][0] > 1300 < idle["rating"] == other["rating"] < 1500

    first, swapped, *rest = recorded(tmp_path)
    assert len(rest) == 4 and (swapped["agent"], swapped["rival"]["agent"]) == ("builtin", "arena_kit:Idle")
    assert (
        first["score"] == swapped["rival"]["score"] == 0 < first["rival"]["score"] == first["opponent_score"]
    )

    def leader(side):
        return next(row["name"] for row in side["standings"] if row["ours"])

    assert leader(first) == leader(swapped) != leader(first["rival"])
    assert (rest[0]["rival"]["settings"]["depth"], rest[0]["rival"]["settings"]["rollouts"]) == (3, 7)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--agents=random --versus", "at least two"),
        ("--agents=random,scripted --versus --records", "--records"),
        ("--agents=text[rollout=1]", "rollouts, depth"),
        ("--agents=text[rollouts=many]", "rollouts cannot be 'many'"),
        ("--agents=text[rollouts=0]", "rollouts must be"),
        ("--agents=text[rollouts=1", "unknown agent 'text[rollouts=1'"),
        ("--agents=text[manual=nonesuch.md]", "nonesuch.md"),
    ],
)
def test_bad_entries_are_refused(tmp_path, capsys, flags, cause):
    assert main(["arena", "--games=1", f"--out={tmp_path / 'out'}", *flags.split()]) == 2
    assert cause in capsys.readouterr().err and not (tmp_path / "out").exists()


def test_an_entrys_own_manual_is_known_by_its_content(tmp_path):
    (tmp_path / "notes.md").write_text("Build cities.")
    plan = Plan(agents=[f"text[manual={tmp_path / 'notes.md'}]"], games=1)
    record(tmp_path / "out", [line(plan.agents[0], 1)], plan)
    (tmp_path / "notes.md").write_text("Build roads.")
    with pytest.raises(ValueError, match=r"manual of text.* is another"):
        record(tmp_path / "out", [], plan)


def test_the_stored_sample_opens(capsys):
    assert main(["arena", "report", str(HERE / "format-2" / "versus"), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert list(report["agents"]) == [
        f"{agent}/{ruleset}"
        for agent in ("builtin", "scripted[sight=fair]")
        for ruleset in ("classic", "civ2")
    ]
    assert all(row["games"] == 2 and row["rating"] for row in report["agents"].values())
    assert report["differences"] and report["settings"]["set"] == ["shieldbox=10"]


def test_on_a_cluster_each_side_gets_its_own_files(tmp_path, monkeypatch):
    monkeypatch.setenv("CIVREADER_CACHE", str(tmp_path / "cache"))
    match, archives = None, {}
    for field in ("rival_manual", "manual"):
        (manual := tmp_path / "notes.md").write_text(field)
        archives[field] = Archive.pack(manual)
        match = Match(
            agent="a", seed=1, game=GameSettings(), search=SearchSettings(manual=manual), rival=match
        )
    here = _here(match, archives)
    assert [side.search.manual.read_text() for side in (here, here.rival)] == ["manual", "rival_manual"]
