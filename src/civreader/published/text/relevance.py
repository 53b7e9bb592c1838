"""Sentence relevance: p(sentence | state, order) is proportional to exp(u . phi).

The features are the sentence's words, alone and with the actor and the action, each worth 1 / its length;
and its overlap with the labels of the action, the subject and the state.
"""

import math
from typing import Annotated

from civreader.actions.decision import SUBJECTS
from civreader.jit import jit
from civreader.jit.intrinsics import lowest_bit
from civreader.published.features import Sample
from civreader.published.text.document import (
    ACTION_LABELS,
    ACTOR_LABELS,
    MAX_ENTRIES,
    SUBJECT_LABELS,
    Document,
    Entry,
)
from civreader.published.text.weights import Overlap, Reading, TextWeights
from civreader.world.hashing import mix
from civreader.world.orders import ACTIONS
from civreader.world.record import Array, Bits, Record

TOPICS = 4_093
TOPIC_SPACE = 1 << 22
QUERIES = 1 << 16
OVERLAP_LIMIT = 4.0
"""Bounds the overlap weights, and with them the expected number of draws for one sentence."""


class Topics(Record):
    """A thread's cache of cumulative odds over an actor's sentences, for each action and subject."""

    version: int
    used: int
    acceptance: Annotated[Array[Bits], 3]
    """Out of 2^32, by how many labels a sentence shares with the state."""
    keys: Annotated[Array[int], TOPICS]
    starts: Annotated[Array[int], TOPICS]
    odds: Annotated[Array[float], TOPIC_SPACE]
    queries: Annotated[Array[Annotated[Array[Bits], 3]], QUERIES]
    """For a retriever: a topic, its labels, and the sentence found."""
    scores: Annotated[Array[float], MAX_ENTRIES]


@jit
def names_subject(entry: Entry, subject: int) -> int:
    return entry.subjects[subject >> 5] >> (subject & 31) & 1


@jit
def state_overlap(labels: int) -> int:
    """0, 1 or 2 for none, one or several shared labels. The feature is half of this."""
    return int(labels != 0) + int(labels & labels - 1 != 0)


@jit
def topic_score(document: Document, reading: Reading, sample: Sample, entry: int) -> float:
    """All of u . phi but the overlap with the state."""
    sentence, weights, order = document.entries[entry], reading.overlaps.relevance, sample.order
    score = float(reading.gists[entry].relevance[order.action]) if reading.read[sample.actor] else 0.0
    score += weights[Overlap.ACTION] * (sentence.actions >> order.action & 1)
    return score + weights[Overlap.SUBJECT] * names_subject(sentence, order.subject)


@jit
def topic_key(sample: Sample) -> int:
    return 1 + (sample.actor * ACTIONS + sample.order.action) * SUBJECTS + sample.order.subject


@jit
def topic_odds(document: Document, reading: Reading, topics: Topics, sample: Sample) -> int:
    """Where in `topics.odds` this sample's table begins."""
    pool, key = document.pools[sample.actor], topic_key(sample)
    slot = key % TOPICS
    if topics.version != reading.version or topics.used + pool.end - pool.first > TOPIC_SPACE:
        topics.version, topics.used = reading.version, 0
        weight = reading.overlaps.relevance[Overlap.STATE]
        for shared in range(3):
            topics.acceptance[shared] = int(math.exp(weight * shared / 2 - max(weight, 0)) * (1 << 32))
        for other in range(TOPICS):
            topics.keys[other] = 0
    if topics.keys[slot] != key:
        topics.keys[slot], topics.starts[slot] = key, topics.used
        total = 0.0
        for entry in range(pool.first, pool.end):
            total += math.exp(min(topic_score(document, reading, sample, entry), 30.0))
            topics.odds[topics.used] = total
            topics.used += 1
    return topics.starts[slot]


@jit
def retrieve(document: Document, topics: Topics, sample: Sample) -> int:
    """The actor's sentence with the highest sum of a retriever's scores for the sample's labels."""
    pool, order, key = document.pools[sample.actor], sample.order, topic_key(sample)
    labels = sample.state | order.labels
    memo = topics.queries[mix(mix(key, labels >> 32), labels) % QUERIES]
    if memo[0] != key or memo[1] != labels:
        memo[0], memo[1] = key, labels
        rows, scores = document.label_scores, topics.scores
        actor, action, subject = (
            rows[ACTOR_LABELS + sample.actor],
            rows[ACTION_LABELS + order.action],
            rows[SUBJECT_LABELS + order.subject],
        )
        first, count = pool.first, pool.end - pool.first
        for index in range(count):
            scores[index] = actor[first + index] + action[first + index] + subject[first + index]
        while labels:
            row = rows[lowest_bit(labels)][first : first + count]
            for index in range(count):
                scores[index] += row[index]
            labels &= labels - 1
        best = min(1, count - 1)
        for index in range(2, count):
            best = index if scores[index] > scores[best] else best
        memo[2] = first + best
    return memo[2]


@jit
def draw_sentence(document: Document, reading: Reading, topics: Topics, sample: Sample, seed: int) -> int:
    """Draw from the topic's table, and accept by the overlap with the state: exact, and seldom repeated."""
    if document.retrieved:
        return retrieve(document, topics, sample)
    pool, start = document.pools[sample.actor], topic_odds(document, reading, topics, sample)
    while True:
        seed = mix(seed, 1)
        draw = (seed >> 8) / (1 << 24) * topics.odds[start + pool.end - pool.first - 1]
        low, count = int(start), pool.end - pool.first
        while count > 1:
            half = count >> 1
            low += half * int(topics.odds[low + half - 1] <= draw)
            count -= half
        entry = pool.first + low - start
        shared = state_overlap(document.entries[entry].labels & (sample.state | sample.order.labels))
        if mix(seed, 2) < topics.acceptance[shared]:
            return entry


@jit
def train_relevance(
    document: Document, weights: TextWeights, sample: Sample, entry: int, step: float
) -> None:
    """Add `step` times a sentence's features to the weights."""
    sentence, order, overlaps = document.entries[entry], sample.order, weights.overlaps.relevance
    for index in range(sentence.tokens.first, sentence.tokens.end):
        token, share = document.tokens[index], step / (sentence.tokens.end - sentence.tokens.first)
        weights.words[token.word].general_relevance += share
        weights.words[token.word].relevance[order.action] += share
        weights.actor_words[token.actor_word].relevance += share
    overlaps[Overlap.ACTION] += step * (sentence.actions >> order.action & 1)
    overlaps[Overlap.SUBJECT] += step * names_subject(sentence, order.subject)
    shared = state_overlap(sentence.labels & (sample.state | order.labels)) / 2
    overlaps[Overlap.STATE] = min(max(overlaps[Overlap.STATE] + step * shared, -OVERLAP_LIMIT), OVERLAP_LIMIT)
