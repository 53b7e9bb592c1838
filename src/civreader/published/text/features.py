"""The text's part of Q.

A sentence counts for an order only if the word that names the order is labelled as action. It is then worth

    w[action] + its tone + the sum of w[state] + w[action, label] over its state words that name a true label,

where its tone is the sum of its words' weights, each under its stance, over the root of their number.
Roll-outs use the expectation of this over both hidden layers.
"""

import math

from civreader.actions.decision import ACTORS
from civreader.jit import jit
from civreader.jit.intrinsics import copy_rows, lowest_bit
from civreader.published.text.document import Document, Mention, Situation
from civreader.published.text.predicates import label_word
from civreader.published.text.relevance import Attention, attend, bounded_exp
from civreader.published.text.weights import BY_ACTION, FIRST_WORD, Reading, Shared, TextWeights
from civreader.world.record import NONE
from civreader.world.rules import Span


@jit
def share_of(words: Span) -> float:
    """What each word of a run counts for."""
    return 1 / math.sqrt(max(words.end - words.first, 1))


@jit
def weigh(document: Document, weights: TextWeights, words: Span) -> float:
    total = 0.0
    for link in range(words.first, words.end):
        total += weights.values[document.links[link]]
    return total * share_of(words)


@jit
def read(document: Document, weights: TextWeights, reading: Reading, labelled: bool, version: int) -> None:
    """Freeze the weights. Without predicate labelling, every word has both roles."""
    reading.version = version
    copy_rows(reading.common, weights.values, FIRST_WORD)
    for entry in range(document.entry_count):
        reading.odds[entry] = bounded_exp(weigh(document, weights, document.entries[entry].words))
    for actor in range(ACTORS):
        total = 0.0
        for link in range(document.pools[actor].first, document.pools[actor].end):
            total += reading.odds[document.links[link]]
        reading.pool_odds[actor] = total
    for token in range(document.token_count):
        if labelled:
            label_word(weights, document.tokens[token], reading.roles[token])
        else:
            reading.roles[token].action = reading.roles[token].state = 1
    for mention in range(document.mention_count):
        reading.tones[mention] = weigh(document, weights, document.mentions[mention].tone)


@jit
def gate_of(reading: Reading, mention: Mention) -> float:
    return 1.0 if mention.head == NONE else reading.roles[mention.head].action


@jit
def state_feature(document: Document, mention: Mention, token: int, situation: Situation) -> int:
    """The weight of the first true label that a word names, or `NONE`."""
    labels = document.tokens[token].labels & situation.labels
    return (
        BY_ACTION + 64 * situation.action + lowest_bit(labels) if labels and token != mention.head else NONE
    )


@jit
def moments(document: Document, reading: Reading, index: int, situation: Situation) -> tuple[float, float]:
    """The mean and the variance, over its state words' labels, of what a mention is worth past its gate."""
    mention = document.mentions[index]
    entry = document.entries[mention.entry]
    mean, variance = float(reading.common[BY_ACTION + 64 * situation.action + 63] + reading.tones[index]), 0.0
    for token in range(entry.tokens.first, entry.tokens.end if entry.labels & situation.labels else 0):
        feature = state_feature(document, mention, token, situation)
        if feature != NONE:
            weight, chance = (
                reading.common[Shared.STATE_WORD.value] + reading.common[feature],
                reading.roles[token].state,
            )
            mean, variance = mean + chance * weight, variance + chance * (1 - chance) * weight * weight
    return mean, variance


@jit
def text_value(document: Document, reading: Reading, situation: Situation, attention: Attention) -> float:
    attend(document, reading, situation, attention)
    mentions, value = document.topics[situation.topic].mentions, 0.0
    for index in range(mentions.first, mentions.end):
        mean, _ = moments(document, reading, index, situation)
        value += attention.chances[index - mentions.first] * gate_of(reading, document.mentions[index]) * mean
    return value
