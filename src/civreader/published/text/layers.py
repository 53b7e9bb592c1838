"""The text layers as one record, and the two things that the Q network asks of them."""

from typing import Annotated

from civreader.actions.decision import ACTORS, SUBJECTS, Candidate
from civreader.jit import jit
from civreader.published.text.document import Document, Situation, situate, situation_key
from civreader.published.text.features import read, text_value
from civreader.published.text.gradient import Evidence, Slopes, add_evidence, add_gradient
from civreader.published.text.relevance import Attention
from civreader.published.text.weights import Reading, TextWeights, climb
from civreader.world.hashing import mix
from civreader.world.record import Array, Bits, Record

MEMO = 1 << 12


class Baseline(Record):
    """An actor's mean target. Text is to tell its orders apart, not to learn that it lives in good games."""

    level: float
    visits: float


class TextLayers(Record):
    labelled: bool
    attention_rate: float
    version: int
    latest: int
    """Which of the readings is of the present weights."""
    situation: Situation
    baselines: Annotated[Array[Baseline], ACTORS]
    priors: Annotated[Array[float], SUBJECTS]
    """What the pretrained weights make of each subject. A game does not change these."""
    document: Document
    weights: TextWeights
    readings: Annotated[Array[Reading], 2]
    evidence: Evidence
    slopes: Slopes


class Memo(Record):
    version: int
    key: int
    labels: Bits
    value: float


class TextScratch(Record):
    situation: Situation
    memos: Annotated[Array[Memo], MEMO]
    attention: Attention


@jit
def text_part(
    layers: TextLayers, scratch: TextScratch, copy: int, actor: int, state: int, order: Candidate
) -> float:
    """Of Q, by one of the two readings."""
    document, reading, situation = layers.document, layers.readings[copy], scratch.situation
    situate(situation, document, actor, state, order)
    mentions, key = document.topics[situation.topic].mentions, situation_key(situation)
    if mentions.first == mentions.end:
        return layers.priors[order.subject]
    memo = scratch.memos[mix(key + (situation.labels >> 32 << 10), situation.labels) % MEMO]
    if memo.version != reading.version or memo.key != key or memo.labels != situation.labels:
        memo.version, memo.key, memo.labels = reading.version, key, situation.labels
        memo.value = text_value(document, reading, situation, scratch.attention)
    return memo.value + layers.priors[order.subject]


@jit
def observe(layers: TextLayers, actor: int, state: int, order: Candidate, target: float) -> None:
    """Keep a target for the next step."""
    baseline, situation = layers.baselines[actor], layers.situation
    situate(situation, layers.document, actor, state, order)
    mentions = layers.document.topics[situation.topic].mentions
    if mentions.first < mentions.end:
        add_evidence(layers.evidence, situation, 1, target - baseline.level)
    baseline.visits += 1
    baseline.level += (target - baseline.level) / (baseline.visits + 200)


@jit
def freeze_text(layers: TextLayers, copy: int) -> None:
    layers.version, layers.latest = layers.version + 1, copy
    read(layers.document, layers.weights, layers.readings[copy], layers.labelled, layers.version)


@jit
def step_text(layers: TextLayers, copy: int) -> None:
    """Learn from the targets kept, and freeze the result as one of the two readings."""
    reading = layers.readings[layers.latest]
    add_gradient(layers.document, layers.weights, reading, layers.slopes, layers.evidence, layers.labelled)
    climb(layers.weights, layers.attention_rate)
    freeze_text(layers, copy)
