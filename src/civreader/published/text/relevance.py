"""Sentence relevance: p(sentence | state, order) is proportional to exp(u . phi).

The candidates are the sentences that name the actor, those that name the order, and none at all. The features
are a sentence's words, whether it names the order, and how many of the state's labels it names.
"""

import math
from typing import Annotated

from civreader.actions.decision import Subject
from civreader.jit import jit
from civreader.jit.intrinsics import lowest_bit
from civreader.published.text.document import (
    ACTION_ROWS,
    ACTOR_ROWS,
    MAX_MENTIONS,
    SUBJECT_ROWS,
    Document,
    Situation,
)
from civreader.published.text.weights import Reading, Shared
from civreader.world.record import NONE, Array, Record


class Attention(Record):
    """Where relevance looks in one situation."""

    none: float
    pooled: float
    """Times a sentence's odds, the chance that it is drawn for naming the actor."""
    retrieved: int
    """The entry that a retriever picked, or `NONE`."""
    chances: Annotated[Array[float], MAX_MENTIONS]
    """Of each of the topic's mentions, from its first."""


@jit
def bounded_exp(logit: float) -> float:
    return math.exp(min(max(logit, -25.0), 25.0))


@jit
def state_overlap(labels: int) -> int:
    """0, 1 or 2 for none, one or several."""
    return int(labels != 0) + int(labels & labels - 1 != 0)


@jit
def naming_weight(situation: Situation) -> int:
    return Shared.NAMES_ACTION.value if situation.subject == Subject.NOTHING else Shared.NAMES_SUBJECT.value


@jit
def query_score(document: Document, situation: Situation, entry: int) -> float:
    """A query is a bag of names, and its score is the sum of theirs."""
    rows, labels = document.query_scores, situation.labels
    score = rows[ACTOR_ROWS + situation.actor][entry] + rows[ACTION_ROWS + situation.action][entry]
    score += rows[SUBJECT_ROWS + situation.subject][entry]
    while labels:
        score += rows[lowest_bit(labels)][entry]
        labels &= labels - 1
    return score


@jit
def retrieve(document: Document, situation: Situation) -> int:
    """The candidate that a retriever scores highest, or `NONE`."""
    pool, mentions = document.pools[situation.actor], document.topics[situation.topic].mentions
    best, best_score = NONE, -math.inf
    for index in range(mentions.first - mentions.end, pool.end - pool.first):
        entry = (
            document.links[pool.first + index]
            if index >= 0
            else document.mentions[mentions.end + index].entry
        )
        score = query_score(document, situation, entry)
        if score > best_score:
            best, best_score = entry, score
    return best


@jit
def attend(document: Document, reading: Reading, situation: Situation, attention: Attention) -> None:
    mentions, chances = document.topics[situation.topic].mentions, attention.chances
    count = mentions.end - mentions.first
    if document.retrieved:
        attention.none, attention.pooled, attention.retrieved = 0, 0, retrieve(document, situation)
        for index in range(count):
            chances[index] = document.mentions[mentions.first + index].entry == attention.retrieved
        return
    none, naming = (
        bounded_exp(reading.common[Shared.NO_SENTENCE.value]),
        bounded_exp(reading.common[naming_weight(situation)]),
    )
    sharing, total = (
        bounded_exp(reading.common[Shared.NAMES_STATE.value] / 2),
        none + reading.pool_odds[situation.actor],
    )
    for index in range(count):
        entry = document.mentions[mentions.first + index].entry
        overlap = state_overlap(document.entries[entry].labels & situation.labels)
        chances[index] = (
            reading.odds[entry]
            * naming
            * (1 if overlap == 0 else sharing if overlap == 1 else sharing * sharing)
        )
        total += chances[index]
    for index in range(count):
        chances[index] /= total
    attention.none, attention.pooled, attention.retrieved = none / total, 1 / total, NONE
