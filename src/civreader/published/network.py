"""The value network Q(state, order), in every published variant, and how it learns.

Roll-outs read frozen copies of the weights while the live ones learn from the batch before.
"""

import math
from typing import Annotated

from civreader.actions.labels import Label
from civreader.jit import jit
from civreader.jit.intrinsics import copy_rows
from civreader.published.features import FEATURES, Active, Sample, list_features
from civreader.published.latent import STATES, Hidden, Latent, activate, draw_state, train_latent
from civreader.published.text.layers import TextLayers, TextScratch, observe, text_part
from civreader.world.hashing import mix
from civreader.world.record import Array, Record


class Settings(Record):
    """The layers in use and the numbers that compiled code needs; `Layers` and `Learning` explain them."""

    crossed: bool
    latent: bool
    text: bool
    passes: int
    rate: float
    hidden_rate: float
    gate_rate: float
    l2: float
    persistence: float


class Weights(Record):
    game: Annotated[Array[float], FEATURES]
    latent: Latent


class Scratch(Record):
    """A thread's working space for evaluating the network."""

    frozen: int
    """Which of the two frozen copies to use."""
    sample: Sample
    active: Active
    hidden: Hidden
    text: TextScratch


class Network(Record):
    settings: Settings
    learnt: int
    variance: float
    """Of the reward's logarithm within a batch, as a running mean over `learnt` roll-outs."""
    visits: Annotated[Array[float], FEATURES]
    live: Weights
    frozen: Annotated[Array[Weights], 2]
    text: TextLayers


@jit
def game_value(weights: Weights, active: Active) -> float:
    value = 0.0
    for feature in range(active.count):
        value += weights.game[active.indices[feature]]
    return value


@jit
def evaluate(network: Network, scratch: Scratch, sample: Sample, seed: int) -> None:
    """Note Q in a sample, with the latent state drawn for it."""
    settings, weights = network.settings, network.frozen[scratch.frozen]
    list_features(scratch.active, sample, settings.crossed)
    value = game_value(weights, scratch.active) + settings.persistence * (
        sample.order.labels >> Label.CONTINUE & 1
    )
    if settings.latent:
        activate(weights.latent, scratch.active, scratch.hidden)
        sample.hidden = draw_state(scratch.hidden, mix(seed, 0) / (1 << 32))
        value += scratch.hidden.sums[STATES + sample.hidden]
    elif settings.text:
        value += text_part(
            network.text, scratch.text, scratch.frozen, sample.actor, sample.state, sample.order
        )
    sample.value = value


@jit
def train(network: Network, scratch: Scratch, sample: Sample, target: float) -> None:
    """One step down the gradient of (target - Q)^2 / 2.

    The game's features learn faster than text, and would leave it no error. So each learns the whole target.
    """
    settings, live, active = network.settings, network.live, scratch.active
    list_features(active, sample, settings.crossed)
    value = game_value(live, active)
    if settings.latent:
        activate(live.latent, active, scratch.hidden)
        value += scratch.hidden.sums[STATES + sample.hidden]
    error = target - value
    for feature in range(active.count):
        index = active.indices[feature]
        step = settings.rate / (1 + settings.rate * network.visits[index])
        live.game[index] += step * (error - settings.l2 * live.game[index])
        network.visits[index] += 1
    if settings.latent:
        train_latent(
            live.latent,
            active,
            scratch.hidden,
            sample.hidden,
            settings.hidden_rate * error,
            settings.gate_rate * error,
        )
    elif settings.text:
        observe(network.text, sample.actor, sample.state, sample.order, target)


@jit
def standardise(network: Network, surprise: float) -> float:
    """A difference of log rewards in standard deviations, so that one rate suits every position."""
    network.learnt += 1
    network.variance += max(1 / network.learnt, 1 / 32) * (surprise * surprise - network.variance)
    return min(max(surprise / math.sqrt(network.variance + 1e-9), -3.0), 3.0)


@jit
def freeze(network: Network, copy: int) -> None:
    copy_rows(network.frozen[copy].game, network.live.game, FEATURES)
    if network.settings.latent:
        network.frozen[copy].latent = network.live.latent
