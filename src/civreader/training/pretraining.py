"""Trains the text layers on variants, by reward alone, for the agent `text` to start from.

The gradient is that of the squared error of the expected Q, through sentence relevance and tone. Here a
word's weights are a linear function of its fixed vector, so that words which no manual had get weights too.
Nothing is trained that is particular to an action, a label or a name.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from civreader.manual import Sentence, words
from civreader.published.text.features import read, text_value
from civreader.published.text.gradient import add_evidence, add_gradient
from civreader.published.text.indexing import Index
from civreader.published.text.layers import TextLayers
from civreader.published.text.pretrained import COLUMNS, Pretrained
from civreader.published.text.reader import choose
from civreader.published.text.stances import Stance
from civreader.published.text.weights import Shared
from civreader.training.adam import Adam
from civreader.training.lessons import Lesson
from civreader.variants.manual import grammar, write

SIGNS = {Stance.PLAIN: 1, Stance.REVERSED: -1, Stance.PLAIN_BEFORE: 1, Stance.REVERSED_BEFORE: -1}
"""Of the one direction that these stances share. Each also has a direction of its own."""
FIXED = {Shared.NO_SENTENCE.name: 6.0, Shared.NAMES_SUBJECT.name: 4.0}
"""With no sentence the likeliest, several on one subject add up, and no one misread sentence decides."""


@dataclass(frozen=True, kw_only=True)
class PretrainingConfig:
    wordings: int = 60
    """Manuals for each lesson."""
    epochs: int = 2
    manuals_a_step: int = 8
    rate: float = 0.2
    """It falls to zero over the run."""
    l2: float = 0.00025
    own_share: float = 0.4
    """What a stance's own direction counts for, beside the shared one."""
    relevance_share: float = 0.3
    """And that of relevance."""


class Model:
    """The weights in training, in one array: the directions in the vectors' space, then the others."""

    def __init__(self, stems: Sequence[str], vectors: NDArray[np.float32], config: PretrainingConfig) -> None:
        self.rows, self.vectors = {stem: row for row, stem in enumerate(stems)}, vectors
        self.mixing = np.vstack(
            [np.eye(len(COLUMNS)) * config.own_share, [0, *(SIGNS.get(stance, 0) for stance in Stance)]]
        )
        self.mixing[0, 0] = config.relevance_share
        names = [f"{stance.name} " for stance in Stance]
        self.others = {name: number for number, name in enumerate(names)}
        self.weights = np.zeros(vectors.shape[1] * len(self.mixing) + len(names), np.float32)

    def split(self, flat: NDArray[np.float32]) -> tuple[Any, Any]:
        return flat[: -len(self.others)].reshape(-1, len(self.mixing)), flat[-len(self.others) :]

    def pretrained(self) -> Pretrained:
        directions, others = self.split(self.weights)
        shared = {name: round(float(others[number]), 3) for name, number in self.others.items()}
        return Pretrained(shared | FIXED, self.rows, self.vectors @ (directions @ self.mixing))


class Example:
    """One manual for a lesson, and where each of its weights comes from."""

    def __init__(self, lesson: Lesson, wording: int, model: Model) -> None:
        lines = write(lesson.variant, f"{lesson.variant.seed} lesson {wording}")
        self.lesson, self.index = lesson, Index(lesson.vocabulary, [Sentence(0, line) for line in lines])
        keys = self.index.weights.items()
        by_word = [
            (at, model.rows[name], COLUMNS.index(kind))
            for (kind, name), at in keys
            if kind in COLUMNS and name in model.rows
        ]
        self.word_weights, rows, self.columns = np.array(by_word).T
        self.rows, self.own_rows = np.unique(rows, return_inverse=True)
        named = {" ".join(key): at for key, at in keys}
        self.other_weights, self.others = np.array(
            [(named[name], number) for name, number in model.others.items() if name in named]
        ).T

    def add_gradient(self, model: Model, layers: TextLayers, gradient: NDArray[np.float32]) -> float:
        """Returns the mean squared error."""
        (directions, others), vectors, count = (
            model.split(model.weights),
            model.vectors[self.rows],
            self.index.weight_count,
        )
        values, slopes = layers.weights.values[:count], layers.weights.gradient[:count]
        values[:] = slopes[:] = 0
        values[self.word_weights] = (vectors @ (directions @ model.mixing))[self.own_rows, self.columns]
        values[self.other_weights] = others[self.others]
        values[[Shared[name] for name in FIXED]] = list(FIXED.values())
        self.index.fill(layers.document)
        document, reading, situation, errors = layers.document, layers.readings[0], layers.situation, []
        read(document, layers.weights, reading, False, 0)
        for unit, reward in self.lesson.rewards.items():
            choose(situation, unit)
            errors.append(reward - text_value(document, reading, situation, layers.slopes.attention))
            # With a count of 0, the gain is the total times the expected Q.
            add_evidence(layers.evidence, situation, 0, errors[-1])
        add_gradient(document, layers.weights, reading, layers.slopes, layers.evidence, False)
        by_word = np.zeros((len(vectors), len(COLUMNS)), np.float32)
        by_word[self.own_rows, self.columns] = slopes[self.word_weights]
        to_directions, to_others = model.split(gradient)
        to_directions += vectors.T @ by_word @ model.mixing.T
        to_others[self.others] += slopes[self.other_weights]
        return float(np.mean(np.square(errors)))


def training_words() -> set[str]:
    return {
        word
        for alternatives in grammar(held_out=False).values()
        for text in alternatives
        for word in words(text)
    }


def pretrain(
    lessons: Sequence[Lesson],
    model: Model,
    config: PretrainingConfig,
    after_epoch: Callable[[], None] = lambda: None,
) -> list[float]:
    """Train the model in place. Returns each epoch's mean squared error."""
    examples = [Example(lesson, wording, model) for lesson in lessons for wording in range(config.wordings)]
    layers, rng = TextLayers.new(), np.random.default_rng(0)
    adam, gradient, curve = Adam(model.weights), np.zeros_like(model.weights), []
    for epoch in range(config.epochs):
        errors = []
        for done, number in enumerate(rng.permutation(len(examples)), 1):
            errors.append(examples[number].add_gradient(model, layers, gradient))
            if done % config.manuals_a_step == 0:
                model.split(gradient)[0][:] -= (
                    config.l2 * config.manuals_a_step * model.split(model.weights)[0]
                )
                adam.climb(gradient, config.rate * (1 - (epoch + done / len(examples)) / config.epochs))
        curve.append(round(float(np.mean(errors)), 4))
        after_epoch()
    return curve
