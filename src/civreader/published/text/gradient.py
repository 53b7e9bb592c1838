"""The gradient of the squared error, in expectation over the sentence drawn and its labels.

For n targets that sum to s, take a mention whose gate is open with chance g, and whose worth has mean m and
variance v. It lowers half the squared error by its gain, g (s m - n (m^2 + v) / 2). A sentence that does not
name the order gains nothing. Learning climbs the expected gain, so relevance turns to the sentences that
foretell the reward, and a word takes the label under which it helps to.
"""

from typing import Annotated

from civreader.actions.decision import ACTORS
from civreader.jit import jit
from civreader.published.text.document import (
    MAX_ENTRIES,
    MAX_MENTIONS,
    MAX_TOKENS,
    Document,
    Situation,
    situation_key,
)
from civreader.published.text.features import gate_of, moments, share_of, state_feature
from civreader.published.text.predicates import add_label_gradient
from civreader.published.text.relevance import Attention, attend, naming_weight, state_overlap
from civreader.published.text.weights import BY_ACTION, Reading, Roles, Shared, TextWeights
from civreader.world.hashing import mix
from civreader.world.record import NONE, Array, Record

MAX_TALLIES = 1 << 15


class Tally(Record):
    situation: Situation
    slot: int
    count: int
    total: float


class Evidence(Record):
    """Targets, summed by situation. Past `MAX_TALLIES` different ones, new situations are dropped."""

    count: int
    tallies: Annotated[Array[Tally], MAX_TALLIES]
    slots: Annotated[Array[int], 2 * MAX_TALLIES]
    """A hash table of one more than each tally's index."""


class Slopes(Record):
    """Of the gain, along each sum in a `Reading`. They are zero between two steps."""

    pools: Annotated[Array[float], ACTORS]
    entries: Annotated[Array[float], MAX_ENTRIES]
    roles: Annotated[Array[Roles], MAX_TOKENS]
    tones: Annotated[Array[float], MAX_MENTIONS]
    visits: Annotated[Array[float], MAX_MENTIONS]
    gains: Annotated[Array[float], MAX_MENTIONS]
    """Working space, as is the next."""
    attention: Attention


@jit
def add_evidence(evidence: Evidence, situation: Situation, count: int, total: float) -> None:
    key = situation_key(situation)
    slot = mix(mix(key, situation.labels >> 32), situation.labels) % (2 * MAX_TALLIES)
    while evidence.slots[slot]:
        tally = evidence.tallies[evidence.slots[slot] - 1]
        if situation_key(tally.situation) == key and tally.situation.labels == situation.labels:
            tally.count, tally.total = tally.count + count, tally.total + total
            return
        slot = (slot + 1) % (2 * MAX_TALLIES)
    if evidence.count < MAX_TALLIES:
        tally = evidence.tallies[evidence.count]
        tally.situation, tally.slot, tally.count, tally.total = situation, slot, count, total
        evidence.count = evidence.slots[slot] = evidence.count + 1


@jit
def add_feature_gradient(weights: TextWeights, feature: int, slope: float, visits: float) -> None:
    weights.gradient[feature] += slope
    weights.history[feature] += visits


@jit
def add_mention(
    document: Document,
    weights: TextWeights,
    reading: Reading,
    slopes: Slopes,
    tally: Tally,
    index: int,
    chance: float,
) -> float:
    """Add the slopes of a mention's gain, times its chance. Returns the gain."""
    mention, situation = document.mentions[index], tally.situation
    mean, variance = moments(document, reading, index, situation)
    open_gain = tally.total * mean - tally.count * (mean * mean + variance) / 2
    if mention.head != NONE:
        slopes.roles[mention.head].action += chance * open_gain
    reach = chance * gate_of(reading, mention)
    error, visits = reach * (tally.total - tally.count * mean), reach * tally.count
    # Features that are on together share the error, or their steps would add up to several times it.
    sharers = 2 + 1 / share_of(mention.tone)
    slopes.tones[index] += error
    slopes.visits[index] += visits * sharers
    add_feature_gradient(weights, BY_ACTION + 64 * situation.action + 63, error, visits * sharers)
    entry = document.entries[mention.entry]
    for token in range(entry.tokens.first, entry.tokens.end if entry.labels & situation.labels else 0):
        feature = state_feature(document, mention, token, situation)
        if feature != NONE:
            weight, state = (
                reading.common[Shared.STATE_WORD.value] + reading.common[feature],
                reading.roles[token].state,
            )
            slopes.roles[token].state += weight * (error - visits * weight * (0.5 - state))
            slope = state * (error - visits * weight * (1 - state))
            add_feature_gradient(weights, feature, slope, state * visits * sharers)
            add_feature_gradient(weights, Shared.STATE_WORD.value, slope, state * visits * sharers)
    return gate_of(reading, mention) * open_gain


@jit
def add_tally(
    document: Document, weights: TextWeights, reading: Reading, slopes: Slopes, tally: Tally
) -> float:
    """Returns the expected gain."""
    situation, attention, expected = tally.situation, slopes.attention, 0.0
    mentions = document.topics[situation.topic].mentions
    attend(document, reading, situation, attention)
    for index in range(mentions.first, mentions.end):
        chance = attention.chances[index - mentions.first]
        slopes.gains[index] = add_mention(document, weights, reading, slopes, tally, index, chance)
        expected += chance * slopes.gains[index]
    for index in range(mentions.first, mentions.first if document.retrieved else mentions.end):
        entry = document.mentions[index].entry
        slope = attention.chances[index - mentions.first] * (slopes.gains[index] - expected)
        slopes.entries[entry] += slope
        weights.gradient[naming_weight(situation)] += slope
        overlap = state_overlap(document.entries[entry].labels & situation.labels)
        weights.gradient[Shared.NAMES_STATE.value] += slope * overlap / 2
    weights.gradient[Shared.NO_SENTENCE.value] -= attention.none * expected
    slopes.pools[situation.actor] -= attention.pooled * expected
    return expected


@jit
def pass_back(
    document: Document, weights: TextWeights, reading: Reading, slopes: Slopes, labelled: bool
) -> None:
    """Turn the slopes along a reading's sums into the words' gradients, and clear them."""
    for actor in range(ACTORS):
        for link in range(
            document.pools[actor].first, document.pools[actor].end if slopes.pools[actor] else 0
        ):
            slopes.entries[document.links[link]] += slopes.pools[actor] * reading.odds[document.links[link]]
        slopes.pools[actor] = 0
    for entry in range(document.entry_count):
        words = document.entries[entry].words
        for link in range(words.first, words.end if slopes.entries[entry] else 0):
            weights.gradient[document.links[link]] += slopes.entries[entry] * share_of(words)
        slopes.entries[entry] = 0
    for token in range(document.token_count):
        own = slopes.roles[token]
        if labelled and (own.action or own.state):
            add_label_gradient(weights, document.tokens[token], reading.roles[token], own)
        own.action = own.state = 0
    for index in range(document.mention_count):
        words = document.mentions[index].tone
        for link in range(words.first, words.end if slopes.tones[index] or slopes.visits[index] else 0):
            share = share_of(words)
            add_feature_gradient(
                weights, document.links[link], slopes.tones[index] * share, slopes.visits[index] * share
            )
        slopes.tones[index] = slopes.visits[index] = 0


@jit
def add_gradient(
    document: Document,
    weights: TextWeights,
    reading: Reading,
    slopes: Slopes,
    evidence: Evidence,
    labelled: bool,
) -> float:
    """Add the gradient of the evidence's expected gain, which is returned, and clear the evidence.

    `reading` must be of these weights.
    """
    gain = 0.0
    for index in range(evidence.count):
        gain += add_tally(document, weights, reading, slopes, evidence.tallies[index])
        evidence.slots[evidence.tallies[index].slot] = 0
    evidence.count = 0
    pass_back(document, weights, reading, slopes, labelled)
    return gain
