import json
import os
from dataclasses import replace

import pytest

from civreader.cli import main
from civreader.measure import soak

PLAYED = soak.Played(turns=5, over=False, digest="", megabytes=100, descriptors=8)


def test_a_slice_of_the_soak_passes(capfd):
    assert main(["soak", "--first-seed", "49", "--games", "2", "--json"]) == 0
    report = json.loads(capfd.readouterr().out)
    assert (report["games"], report["failures"], report["searchers"]["best"]) == (2, [], 1)
    assert report["played_to_the_end"] >= 1


def test_every_kind_of_game_is_drawn():
    trials = [soak.trial_for(seed) for seed in range(200)]
    report = soak.summary(trials, dict.fromkeys(range(200), PLAYED))
    kinds = ("agents", "searchers", "rulesets", "topologies", "opponents", "players")
    assert [len(report[kind]) for kind in kinds] == [4, 3, 8, 16, 5, 7]
    assert report["passed"] and not soak.summary(trials, {0: PLAYED})["passed"]


@pytest.mark.parametrize("what", ["megabytes", "descriptors"])
def test_a_leak_fails_the_soak(what):
    games = {seed: replace(PLAYED, **{what: seed}) for seed in range(100)}
    report = soak.summary([soak.trial_for(seed) for seed in games], games)
    assert (report["passed"], report["growth"][what]) == (False, 50)


def test_a_game_that_kills_its_process_is_reported_with_its_seed(monkeypatch, capfd):
    class Fatal(soak.Trial):
        def __reduce__(self):
            return os._exit, (9,)

    trial = Fatal(**vars(soak.trial_for(7)))
    monkeypatch.setattr(soak, "trial_for", lambda seed, engine: trial)
    assert main(["soak", "--first-seed", "7", "--games", "1"]) == 1
    assert "--first-seed 7 --games 1: crashed: exit status 9" in capfd.readouterr().out
