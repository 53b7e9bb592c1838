"""The gradients of the game's features and of the latent layer, against finite differences."""

import numpy as np
import pytest

from civreader import Action
from civreader.actions.labels import Label
from civreader.published.features import Active, Sample, list_features
from civreader.published.latent import STATES
from civreader.published.learner import QLearner
from civreader.published.network import Scratch, train
from civreader.published.settings import Layers, Learning


def make(layers, **learning):
    return QLearner(layers, Learning(**learning)).network


def sample_of(action=Action.IRRIGATE, subject=3):
    sample = Sample.new()
    sample.state, sample.order.labels = 1 << Label.RIVER, 1 << Label.CITY
    sample.order.action, sample.order.subject = action, subject
    return sample


def randomised(network, views):
    rng = np.random.default_rng(0)
    for view in views:
        view[:] = rng.normal(0, 0.3, view.shape)
    return network


def step_of(network, views, sample, target):
    """The change that one training step makes, which is then undone."""
    before = [view.copy() for view in views]
    train(network, Scratch.new(), sample, target)
    change = np.concatenate([(view - old).ravel() for view, old in zip(views, before, strict=True)])
    for view, old in zip(views, before, strict=True):
        view[:] = old
    network.visits[:] = 0
    return change.astype(float)


def slope(views, direction, function):
    """The central difference of a function of the weights, along a direction."""
    before, values = [view.copy() for view in views], []
    parts = np.split(direction, np.cumsum([view.size for view in views])[:-1])
    for sign in (1, -1, 0):
        for view, old, part in zip(views, before, parts, strict=True):
            view[:] = old + sign * 1e-3 * part.reshape(view.shape)
        values.append(function())
    return (values[0] - values[1]) / 2e-3


def assert_gradient(views, gradient, function):
    assert np.abs(gradient).max() > 1e-3
    for seed in range(3):
        direction = np.random.default_rng(seed).normal(size=gradient.size)
        assert gradient @ direction == pytest.approx(slope(views, direction, function), rel=0.01, abs=2e-3)


def features(sample, crossed=False):
    active = Active.new()
    list_features(active, sample, crossed)
    return active.indices[: active.count].copy()


@pytest.mark.parametrize("crossed", [False, True])
def test_game_weights_descend_the_squared_error(crossed):
    network, sample = make(Layers(crossed=crossed), rate=1, l2=0), sample_of()
    views, active = [network.live.game], features(sample, crossed)
    randomised(network, views)

    def gain():
        return -((2 - network.live.game[active].astype(float).sum()) ** 2) / 2

    assert_gradient(views, step_of(network, views, sample, 2.0), gain)


@pytest.mark.parametrize("gate", [False, True])
def test_the_latent_layer(gate):
    network = make(Layers(latent=True), rate=0, hidden_rate=float(not gate), gate_rate=float(gate))
    sample, rows = sample_of(), network.live.latent.rows
    views, active, sample.hidden = [rows], features(sample) % len(rows), 4
    randomised(network, views)
    values = rows[active].astype(float).sum(0)[STATES:]

    def value():
        sums = rows[active].astype(float).sum(0)
        return np.exp(sums[:STATES]) @ values / np.exp(sums[:STATES]).sum() if gate else sums[STATES + 4]

    assert_gradient(views, step_of(network, views, sample, values[4] + 1), value)
