import json

import numpy as np
import pytest

from civreader import Game
from civreader.cli import main
from civreader.model.opponent import features
from civreader.nn.mlp import MLP
from civreader.nn.weights import load_weights
from civreader.policy.weights import NAMES, shipped
from civreader.training import trainer
from civreader.training.evolution import Config, Gym, gradient
from civreader.training.imitation import examples_of, large_examples_of, log_likelihood


def test_fit_writes_weights_that_beat_chance_and_overwrites_nothing(capfd, tmp_path):
    command = ["fit", "--out", str(tmp_path / "weights.npz"), "--games", "2", "--turns", "25", "--json"]
    assert main(command) == 0
    report = json.loads(capfd.readouterr().out)
    assert report["examples"] > 100 and report["by_chance"] + 0.3 < report["log_likelihood"] < 0
    assert main(command) == 2 and "exists already" in capfd.readouterr().err


@pytest.mark.parametrize(("ruleset", "other"), [("classic", "civ2civ3"), ("civ2civ3", "classic")])
def test_a_rulesets_own_opponent_best_foretells_a_game_that_it_was_not_fitted_on(ruleset, other):
    rules, games, fits = Game.new(ruleset=ruleset).rules(), [examples_of(9_000, 50, ruleset)], []
    for file in (features.file_for(rules), features.FOLDER / f"{other}.npz"):
        net = MLP.new()
        load_weights(file, net, features.row_names(rules))
        fits.append(log_likelihood(net, games))
    assert log_likelihood(MLP.new(), games) / 2 < fits[0] > fits[1]


def test_the_opponent_of_large_games_foretells_one_better_than_that_of_duels():
    rules = Game.new().rules()
    rows = {name: row for row, name in features.row_names(rules).items() if row < features.PRODUCT_ROWS}
    games, fits = large_examples_of(9_000, 40, rows), []
    for file in (features.file_for(rules), features.FOLDER / "large.npz"):
        net = MLP.new()
        load_weights(file, net, {row: name for name, row in rows.items()})
        fits.append(log_likelihood(net, games))
    assert log_likelihood(MLP.new(), games) / 2 < fits[1] > fits[0]


def test_the_gradient_points_back_from_weights_that_never_arm():
    gym, rng = Gym("small", range(3)), np.random.default_rng(0)
    point = np.log([(shipped("small") | {"arming": 70})[name] for name in NAMES])
    total = sum(gradient(gym, point, Config().noise, rng)[0] for _ in range(20))
    assert NAMES[total.argmin()] == "arming"


def train(folder, *options):
    return main(
        ["train", "--out", str(folder), "--steps", "3", "--maps", "2", "--gate", "1", "--json", *options]
    )


def test_train_goes_on_after_a_stop_to_the_same_end(capfd, tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "SAVE_EVERY", 2)
    assert train(tmp_path / "whole") == 0
    curve = json.loads(capfd.readouterr().out)
    assert [point["step"] for point in curve] == [2, 3] and curve[0]["conquests"] > 0.5

    def stop(progress, *rest, evolve=trainer.evolve):
        if progress.step:
            raise KeyboardInterrupt
        evolve(progress, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(trainer, "evolve", stop)
        assert train(tmp_path / "stopped") == 130
    assert train(tmp_path / "stopped", "--refine") == 2 and "other settings" in capfd.readouterr().err
    assert train(tmp_path / "stopped") == 0
    whole, stopped = ((tmp_path / name / "training-small.json").read_text() for name in ("whole", "stopped"))
    assert whole == stopped and json.loads(whole)["curve"] == curve
    assert train(tmp_path / "stopped") == 2 and "exists already" in capfd.readouterr().err


@pytest.mark.parametrize(("new", "written"), [(1.1, True), (1.0, False)])
def test_train_writes_weights_only_if_they_beat_the_shipped_ones(tmp_path, monkeypatch, new, written):
    monkeypatch.setattr(
        trainer, "merit", lambda size, weights, seed: 1.0 if weights == shipped(size) else new
    )
    assert train(tmp_path) == 0
    assert (tmp_path / "small.json").exists() == written


@pytest.mark.parametrize("size", ["small", "large"])
def test_the_shipped_files_have_every_weight_and_no_other(size):
    assert set(shipped(size)) == set(NAMES) and min(shipped(size).values()) > 0
