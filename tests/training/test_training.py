import json

import numpy as np

from civreader import Game
from civreader.cli import main
from civreader.model import habits
from civreader.model.perceptron import Perceptron
from civreader.model.weights import load_weights
from civreader.training.imitation import examples_of, log_likelihood


def test_fit_writes_habits_that_beat_chance_and_overwrites_nothing(capfd, tmp_path):
    command = ["fit", "--out", str(tmp_path / "habits.npz"), "--games", "2", "--turns", "25", "--json"]
    assert main(command) == 0
    report = json.loads(capfd.readouterr().out)
    assert report["examples"] > 100 and report["by_chance"] + 0.3 < report["log_likelihood"] < 0
    assert main(command) == 2 and "exists already" in capfd.readouterr().err


def test_the_shipped_habits_foretell_a_game_that_they_were_not_fitted_on():
    net, games = Perceptron.new(), [examples_of(9_000, 50)]
    by_chance = log_likelihood(net, games)
    load_weights(habits.FILE, net, habits.row_names(Game.new().rules()))
    assert log_likelihood(net, games) > by_chance / 2


def test_training_improves_the_imagined_games_and_stores_its_curve(capfd, tmp_path):
    assert main(["train", "--out", str(tmp_path), "--steps", "200", "--maps", "2", "--json"]) == 0
    first, last = curve = json.loads(capfd.readouterr().out)
    assert last["value"] > first["value"]
    for name in ("instincts", "prospects"):
        with np.load(tmp_path / f"{name}.npz") as file:
            assert json.loads(str(file["about"]))["curve"] == curve
