"""The text layers over one manual, as Python sees them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from civreader.actions.decision import Actor, Subject
from civreader.published.settings import Learning
from civreader.published.text.document import Situation, situate
from civreader.published.text.features import read, text_value
from civreader.published.text.indexing import ACTION, NAMES, RELEVANCE, STATE, Index
from civreader.published.text.layers import TextLayers, freeze_text
from civreader.published.text.pretrained import Pretrained
from civreader.published.text.relevance import Attention, attend
from civreader.published.text.weights import Shared
from civreader.retrieval import LearnedRelevance
from civreader.rollout.records import Choice
from civreader.world.orders import Action
from civreader.world.record import NONE

SHARED_SQUARES, WORD_SQUARES, CLUE_SQUARES = 0.01, 0.1, 10
"""Where AdaGrad's sum starts: for a weight that many words share, a word's relevance, and a word's own clues.

Faint gradients are noise. There are thousands of words to fit it with, so their weights need more evidence.
"""
FAINT = 0.1
"""A manual whose strongest praise is less than this gets less than full trust."""
FOCUSED, DIFFUSE = 5, 15
"""A manual's praise, in multiples of its strongest, up to which it has full trust and from which it has none.

Praise adds up over sentences, so a long manual's goes to whatever it names often.
"""


def choose(situation: Situation, subject: int) -> None:
    """Make a situation that of building or researching a subject, in no state."""
    is_tech = subject >= Subject.TECH
    situation.actor, situation.action = (
        (Actor.RESEARCH, Action.RESEARCH) if is_tech else (Actor.CITY, Action.BUILD)
    )
    situation.subject, situation.topic, situation.labels = subject, subject, 0


def relative(values: NDArray[np.float32]) -> NDArray[np.float32]:
    """From -1 to 1. The subject praised most gets 1, unless so many are praised that it says little."""
    # The zeros keep a manual of one or two subjects from being its own average.
    above = values - np.median([*values, *[0] * FOCUSED])
    praise = np.maximum(above / max(above.max(), FAINT), -1)
    return np.asarray(praise * np.interp(praise.clip(0).sum(), (FOCUSED, DIFFUSE), (1, 0)), np.float32)


def first_squares(index: Index) -> dict[int, float]:
    """For each weight of relevance and of predicate labelling."""
    squares = dict.fromkeys(range(Shared.NO_SENTENCE, Shared.NAMES_STATE + 1), SHARED_SQUARES)
    for (kind, name), weight in index.weights.items():
        if kind == RELEVANCE:
            squares[weight] = WORD_SQUARES
        elif kind in (ACTION, STATE):
            squares[weight] = SHARED_SQUARES if name.startswith(NAMES) else CLUE_SQUARES
    return squares


class TextReader:
    def __init__(self, layers: TextLayers, index: Index, learning: Learning) -> None:
        """Fills `layers`, whose `labelled` is up to the caller."""
        self.layers, self.index = layers, index
        self.sources: dict[int, int] = {}
        """For a subject with a prior, the sentence that gives most of it."""
        self._situation, self._attention = Situation.new(), Attention.new()
        index.fill(layers.document)
        layers.attention_rate, layers.weights.count = learning.attention_rate, index.weight_count
        self._hidden = np.zeros(index.weight_count, bool)
        self._first_history = np.full(index.weight_count, 1 / learning.rate)
        squares = first_squares(index)
        self._hidden[list(squares)], self._first_history[list(squares)] = True, list(squares.values())
        layers.weights.hidden[: index.weight_count] = self._hidden
        self.forget(0)

    def remember(self, pretrained: Pretrained, trust: float) -> None:
        """Read the manual once with weights from earlier games, for what it says of each subject.

        That is kept apart from what this game learns, as a permanent memory beside a transient one. A
        roll-out is too short to show what a tech is worth, and would only teach that the manual is idle.
        """
        layers, known, situation = self.layers, pretrained.weights_for(self.index), self._situation
        layers.weights.values[:][list(known)] = list(known.values())
        read(layers.document, layers.weights, layers.readings[0], False, 0)
        for subject in range(Subject.GOVERNMENT):
            mentions = layers.document.topics[subject].mentions
            if mentions.first < mentions.end:
                choose(situation, subject)
                value = text_value(layers.document, layers.readings[0], situation, self._attention)
                layers.priors[subject] = value
                tones = layers.readings[0].tones[mentions.first : mentions.end]
                leading = int(np.argmax(np.sign(value) * tones * self._attention.chances[: len(tones)]))
                self.sources[subject] = int(layers.document.mentions[mentions.first + leading].entry)
        if named := list(self.sources):
            layers.priors[:][named] = trust * relative(layers.priors[:][named])
        if not layers.priors[:].any():
            self.sources.clear()
        self.forget(0)

    def forget(self, kept: float) -> None:
        """Let past targets count for less; at 0, start again. Language lasts, so the weights do not fade."""
        weights, count = self.layers.weights, self.index.weight_count
        if not kept:
            weights.values[:count], self.layers.baselines[:] = 0, 0
        self.layers.baselines[:]["visits"] *= kept
        past = weights.history[:count] - self._first_history
        weights.history[:count] = self._first_history + past * np.where(self._hidden, bool(kept), kept)
        for copy in range(2):
            freeze_text(self.layers, copy)

    def sentence_chances(self, choice: Choice) -> NDArray[np.float64]:
        """Of each of the manual's sentences, for a choice. What is left is the chance of none."""
        document, reading = self.layers.document, self.layers.readings[self.layers.latest]
        situate(self._situation, document, choice.actor, choice.state, choice.order)
        attend(document, reading, self._situation, self._attention)
        chances, attention = np.zeros(document.entry_count), self._attention
        if attention.retrieved != NONE:
            chances[attention.retrieved] = 1
            return chances
        pool, mentions = document.pools[choice.actor], document.topics[self._situation.topic].mentions
        pooled = document.links[pool.first : pool.end]
        chances[pooled] = reading.odds[:][pooled] * attention.pooled
        entries = document.mentions[mentions.first : mentions.end]["entry"]
        chances[entries] += attention.chances[: len(entries)]
        return chances

    def roles(self, number: int) -> dict[int, Any]:
        """The `Roles` of each word of a sentence that names something, by its place."""
        span, reading = self.layers.document.entries[number].tokens, self.layers.readings[self.layers.latest]
        return {self.index.places[token]: reading.roles[token] for token in range(span.first, span.end)}

    def relevance(self) -> LearnedRelevance:
        """The relevance layer as a retriever's weights. A word's share assumes a sentence of mean length."""
        values = self.layers.weights.values
        share = float(np.mean([len(one.content) for one in self.index.analyses] or [1]) + 1e-9) ** -0.5
        words = {
            stem: float(f"{values[weight] * share:.3g}")
            for (kind, stem), weight in self.index.weights.items()
            if kind == RELEVANCE
        }
        overlap = np.mean(values[Shared.NAMES_ACTION : Shared.NAMES_STATE + 1])
        return LearnedRelevance(words=words, overlap=float(overlap))
