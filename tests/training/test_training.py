import json

import numpy as np
import pytest
from scipy.stats import ttest_1samp, ttest_ind

from civreader import Game
from civreader.cli import main
from civreader.model.opponent import features
from civreader.nn.mlp import MLP
from civreader.nn.weights import load_weights
from civreader.training.imitation import examples_of, log_likelihood
from civreader.training.selfplay import Config, new_nets, self_play
from civreader.training.starts import large_start, small_start


def test_fit_writes_weights_that_beat_chance_and_overwrites_nothing(capfd, tmp_path):
    command = ["fit", "--out", str(tmp_path / "weights.npz"), "--games", "2", "--turns", "25", "--json"]
    assert main(command) == 0
    report = json.loads(capfd.readouterr().out)
    assert report["examples"] > 100 and report["by_chance"] + 0.3 < report["log_likelihood"] < 0
    assert main(command) == 2 and "exists already" in capfd.readouterr().err


def test_the_shipped_opponent_foretells_a_game_that_it_was_not_fitted_on():
    net, games = MLP.new(), [examples_of(9_000, 50)]
    by_chance = log_likelihood(net, games)
    load_weights(features.FILE, net, features.row_names(Game.new().rules()))
    assert log_likelihood(net, games) > by_chance / 2


def test_self_play_improves_short_games():
    games = list(self_play(new_nets(), [small_start(0), small_start(1)], Config(steps=200, warm_up=10**9)))
    late, early = np.ravel(games[-40:]), np.ravel(games[:40])
    assert ttest_ind(late, early, alternative="greater").pvalue < 0.001


@pytest.mark.parametrize(("size", "start"), [("small", small_start), ("large", large_start)])
def test_train_refines_the_shipped_weights_and_stores_its_curve(capfd, tmp_path, size, start):
    options = ["--size", size, "--steps", "2", "--maps", "2", "--first-seed", "1", "--refine", "--json"]
    assert main(["train", "--out", str(tmp_path), *options]) == 0
    curve = json.loads(capfd.readouterr().out)
    untrained = np.ravel(list(self_play(new_nets(), [start(1), start(2)], Config(steps=2, warm_up=1))))
    assert ttest_1samp(untrained, curve[-1]["value"], alternative="less").pvalue < 0.001
    if size == "small":
        assert curve[-1]["conquests"] > 0.8
    for name in ("policy", "value"):
        with np.load(tmp_path / f"{name}-{size}.npz") as file:
            assert json.loads(str(file["about"]))["curve"] == curve
