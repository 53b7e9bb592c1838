"""The value network Q(state, order), in every published variant, and how it learns.

Roll-outs read frozen copies of the weights while the live ones learn from the batch before.
"""

import math
from typing import Annotated

from civreader.actions.decision import ACTORS
from civreader.actions.labels import Label
from civreader.jit import jit
from civreader.jit.intrinsics import copy_rows
from civreader.published.features import FEATURES, Active, Sample, list_features
from civreader.published.latent import STATES, Hidden, Latent, activate, draw_state, train_latent
from civreader.published.text.document import Document
from civreader.published.text.features import read_pool, text_value, train_text
from civreader.published.text.predicates import train_labels
from civreader.published.text.relevance import Topics, draw_sentence, train_relevance
from civreader.published.text.weights import Reading, TextWeights
from civreader.world.hashing import mix
from civreader.world.record import Array, Record


class Settings(Record):
    """The layers in use and the numbers that compiled code needs; `Layers` and `Learning` explain them."""

    crossed: bool
    latent: bool
    text: bool
    predicates: bool
    passes: int
    rate: float
    hidden_rate: float
    attention_rate: float
    l2: float
    persistence: float


class Weights(Record):
    game: Annotated[Array[float], FEATURES]
    latent: Latent


class Scratch(Record):
    """A thread's working space for evaluating the network."""

    frozen: int
    reading: int
    """Which of the two frozen copies, and of the two readings, to use."""
    sample: Sample
    active: Active
    hidden: Hidden
    topics: Topics


class Network(Record):
    settings: Settings
    learnt: int
    variance: float
    """Of the reward's logarithm within a batch, as a running mean over `learnt` roll-outs."""
    acted: Annotated[Array[bool], ACTORS]
    visits: Annotated[Array[float], FEATURES]
    live: Weights
    frozen: Annotated[Array[Weights], 2]
    document: Document
    text: TextWeights
    readings: Annotated[Array[Reading], 2]


@jit
def game_value(weights: Weights, active: Active) -> float:
    value = 0.0
    for feature in range(active.count):
        value += weights.game[active.indices[feature]]
    return value


@jit
def evaluate(network: Network, scratch: Scratch, sample: Sample, seed: int) -> None:
    """Draw the hidden layer for a state and an order, and note it in the sample with Q."""
    settings, weights = network.settings, network.frozen[scratch.frozen]
    list_features(scratch.active, sample, settings.crossed)
    value = game_value(weights, scratch.active) + settings.persistence * (
        sample.order.labels >> Label.CONTINUE & 1
    )
    if settings.latent:
        activate(weights.latent, scratch.active, scratch.hidden)
        sample.entry = draw_state(scratch.hidden, mix(seed, 0) / (1 << 32))
        value += scratch.hidden.sums[STATES + sample.entry]
    elif settings.text:
        reading = network.readings[scratch.reading]
        sample.entry = draw_sentence(network.document, reading, scratch.topics, sample, seed)
        value += text_value(network.document, reading, sample, sample.entry)
    sample.value = value


@jit
def note_reading(network: Network, scratch: Scratch, sample: Sample, seed: int) -> None:
    """Add to an evaluated sample what learning will need of the frozen text layers."""
    document, reading = network.document, network.readings[scratch.reading]
    sample.action_words = sample.state_words = 0
    if reading.read[sample.actor]:
        sample.action_words = reading.gists[sample.entry].action_words
        sample.state_words = reading.gists[sample.entry].state_words
    sample.rival = draw_sentence(document, reading, scratch.topics, sample, seed)
    followed = text_value(document, reading, sample, sample.entry)
    sample.advantage = followed - text_value(document, reading, sample, sample.rival)


@jit
def train(network: Network, scratch: Scratch, sample: Sample, target: float) -> None:
    """One step down the gradient of (target - Q)^2 / 2.

    The hidden layers are drawn, so their gradient is that of the expected Q: the covariance of Q with each
    feature. For relevance, two draws estimate it without a pass over the sentences.
    """
    settings, live, active = network.settings, network.live, scratch.active
    list_features(active, sample, settings.crossed)
    value, labelled = game_value(live, active), 0.0
    if settings.latent:
        activate(live.latent, active, scratch.hidden)
        value += scratch.hidden.sums[STATES + sample.entry]
    elif settings.text:
        text, labelled = train_text(network.document, network.text, sample, 0.0)
        value += text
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
            sample.entry,
            settings.hidden_rate * error,
            settings.attention_rate * error,
        )
    elif settings.text:
        document, step = network.document, settings.attention_rate * error
        network.acted[sample.actor] = True
        train_text(document, network.text, sample, settings.hidden_rate * error)
        if sample.advantage != 0:
            train_relevance(document, network.text, sample, sample.entry, step * sample.advantage / 2)
            train_relevance(document, network.text, sample, sample.rival, -step * sample.advantage / 2)
        if settings.predicates:
            train_labels(
                document, network.text, sample.entry, sample.action_words, sample.state_words, step * labelled
            )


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


@jit
def reread(network: Network, copy: int, version: int, seed: int) -> None:
    """Freeze the text layers, for the actors that have had a decision to learn from."""
    reading = network.readings[copy]
    reading.version, reading.overlaps = version, network.text.overlaps
    for actor in range(ACTORS):
        reading.read[actor] = False
        if network.acted[actor]:
            read_pool(network.document, network.text, reading, actor, network.settings.predicates, seed)
