import json

import numpy as np
import pytest
from scipy.stats import ttest_ind

from civreader import Game
from civreader.cli import main
from civreader.model import habits
from civreader.model.perceptron import Perceptron
from civreader.model.weights import load_weights
from civreader.training.imitation import examples_of, log_likelihood
from civreader.training.practice import Course, new_nets, practise
from civreader.training.starts import small_start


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


def test_practice_improves_short_games():
    games = list(practise(new_nets(), [small_start(0), small_start(1)], Course(steps=200, warm_up=10**9)))
    late, early = np.ravel(games[-40:]), np.ravel(games[:40])
    assert ttest_ind(late, early, alternative="greater").pvalue < 0.001


@pytest.mark.parametrize(("size", "least"), [("small", 0), ("large", -0.5)])
def test_train_stores_its_curve_with_the_weights(capfd, tmp_path, size, least):
    options = ["--size", size, "--steps", "2", "--maps", "2", "--first-seed", "1", "--refine", "--json"]
    assert main(["train", "--out", str(tmp_path), *options]) == 0
    curve = json.loads(capfd.readouterr().out)
    assert curve[-1]["value"] > least
    for name in ("instincts", "prospects"):
        with np.load(tmp_path / f"{name}-{size}.npz") as file:
            assert json.loads(str(file["about"]))["curve"] == curve
