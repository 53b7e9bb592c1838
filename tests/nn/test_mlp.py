"""The small network's scores and gradients, against NumPy and finite differences."""

import numpy as np
import pytest
from scipy.special import softmax

from civreader import Game
from civreader.model.opponent import features as opponent
from civreader.nn.examples import Examples, add_choice_gradient, recall, remember
from civreader.nn.mlp import HEAD, MLP, Query, add_option, clear, note, score_options
from civreader.nn.softmax import draw
from civreader.nn.weights import load_weights, save_weights

SHARED = {0: 1.0, 1: -0.5}
OPTIONS = [{2: 1.0, 5: 0.3}, {3: 1.0, 5: -2.0}, {4: 1.0}]
WANTED = np.array([1.0, 0.0, 0.25])


@pytest.fixture
def net():
    net = MLP.new()
    net.rows[:][[*range(6), HEAD]] = np.random.default_rng(0).normal(0, 0.5, (7, 32))
    return net


def asked(net):
    query = Query.new()
    clear(query)
    for row, amount in SHARED.items():
        note(query, row, amount)
    for key, (own, wanted) in enumerate(zip(OPTIONS, WANTED, strict=True)):
        (first, _), *rest = own.items()
        add_option(query, key, first)
        query.options[key].wanted = wanted
        for row, amount in rest:
            note(query, row, amount)
    score_options(net, query)
    return query


def scores(rows):
    sums = [sum(amount * rows[row] for row, amount in (SHARED | own).items()) for own in OPTIONS]
    return np.maximum(sums, 0) @ rows[HEAD]


def test_scores_are_the_formula(net):
    assert asked(net).logits.scores[:3] == pytest.approx(scores(net.rows[:]), abs=1e-5)


def test_options_are_drawn_with_the_softmax_of_their_scores(net):
    query = asked(net)
    drawn = np.bincount([draw(query.logits, 3, seed, 2.0) for seed in range(4000)], minlength=3) / 4000
    assert drawn == pytest.approx(softmax(scores(net.rows[:]) / 2), abs=0.025)
    assert draw(query.logits, 3, 0, 0) == scores(net.rows[:]).argmax()


def test_the_gradient_of_a_remembered_choice_matches_finite_differences(net):
    def objective(rows):
        chances = softmax(scores(rows))
        return np.log(chances @ WANTED)

    examples, query, gradient = Examples.new(), Query.new(), MLP.new()
    for _ in range(2):
        remember(examples, asked(net), 0)
    recall(net, query, examples, 1)
    add_choice_gradient(net, gradient, query)
    rows = net.rows[:].astype(float)
    for row in (*range(6), HEAD):
        for unit in range(0, 32, 5):
            step = np.zeros_like(rows)
            step[row, unit] = 1e-6
            slope = (objective(rows + step) - objective(rows - step)) / 2e-6
            assert gradient.rows[row][unit] == pytest.approx(slope, abs=1e-4)


def test_stored_rows_follow_their_names(net, tmp_path):
    save_weights(tmp_path / "net.npz", net, {0: "first", 1: "second"}, {})
    other = MLP.new()
    load_weights(tmp_path / "net.npz", other, {7: "second", 8: "never met"})
    assert other.rows[7][:] == pytest.approx(net.rows[1][:], abs=1e-3)
    assert not other.rows[8][:].any() and (other.rows[HEAD][:] == net.rows[HEAD][:]).all()


def test_every_row_has_a_place_and_a_name_of_its_own():
    names = opponent.row_names(Game.new().rules())
    assert max(names) < HEAD and len(set(names.values())) == len(names)
