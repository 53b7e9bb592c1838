"""The text layers against a plain forward pass that lists every sentence and every labelling."""

import itertools

import numpy as np
import pytest

from civreader import Action
from civreader.actions.decision import Candidate, Subject
from civreader.actions.labels import Label
from civreader.actions.vocabulary import Vocabulary
from civreader.manual import Sentence
from civreader.published.learner import QLearner
from civreader.published.settings import Layers, Learning
from civreader.published.text.document import situate
from civreader.published.text.gradient import add_evidence, add_gradient
from civreader.published.text.indexing import ACTION, RELEVANCE, STATE, Index, clues_of
from civreader.published.text.layers import freeze_text, text_part
from civreader.published.text.weights import BY_ACTION, Shared

VOCABULARY = Vocabulary(
    actors={0: "Workers"},
    actions={Action.IRRIGATE: "irrigate", Action.MINE: "mine"},
    subjects={3: "Granary"},
    marks={Label.RIVER: "river", Label.CITY: "city", Label.HUT: "hut"},
)
TEXTS = [
    "Workers irrigate rivers near a city.",
    "Workers never irrigate a hut, or a river.",
    "Workers guard city granaries.",
    "Workers sing.",
    "A granary is not cheap.",
    "It rots in a hut by the river.",
]
STATE_LABELS = 1 << Label.RIVER | 1 << Label.CITY
TARGETS = [2.0, -0.5]


def outcomes(index, values, order, labelled):
    """The chance and the Q of each sentence under each labelling."""

    def weigh(keys):
        return sum(values[index.weights[key]] for key in keys) / np.sqrt(max(len(keys), 1))

    odds, worths = [np.exp(values[Shared.NO_SENTENCE])], [[(1, 0)]]
    for analysis in index.analyses:
        logit = weigh([(RELEVANCE, analysis.stems[place]) for place in analysis.content])
        if 0 in analysis.actors:
            odds, worths = [*odds, np.exp(logit)], [*worths, [(1, 0)]]
        by_subject = order.subject != Subject.NOTHING
        said = analysis.subjects.get(order.subject) if by_subject else analysis.actions.get(order.action)
        if said is None:
            continue
        true = {place: bits for place, bits in analysis.label_words.items() if bits & STATE_LABELS}
        logit += values[Shared.NAMES_SUBJECT if by_subject else Shared.NAMES_ACTION]
        odds.append(np.exp(logit + values[Shared.NAMES_STATE] * min(len(true), 2) / 2))
        row, places, own = BY_ACTION + 64 * order.action, [*true, *[said.place] * (said.place >= 0)], []
        for roles in itertools.product((None, ACTION, STATE), repeat=len(places)) if labelled else [None]:
            chance, given = 1, dict(zip(places, roles or [], strict=False))
            for place, role in given.items():
                clues = clues_of(analysis, place, None)
                each = {
                    one: np.exp(sum(values[index.weights[one, clue]] for clue in clues))
                    for one in (ACTION, STATE)
                }
                chance *= each.get(role, 1) / (1 + sum(each.values()))
            worth = values[row + 63] + weigh([(stance.name, stem) for stance, stem in said.tone])
            for place, bits in true.items():
                worth += (given.get(place, STATE) == STATE) * (
                    values[Shared.STATE_WORD] + values[row + bits.bit_length() - 1]
                )
            own.append((chance, worth * (given.get(said.place, ACTION) == ACTION)))
        worths.append(own)
    return np.array(
        [(odd / sum(odds) * chance, q) for odd, own in zip(odds, worths, strict=True) for chance, q in own]
    )


@pytest.mark.parametrize("labelled", [True, False])
@pytest.mark.parametrize("subject", [Subject.NOTHING, 3])
def test_q_is_the_expectation_and_the_gradient_is_of_the_expected_squared_error(subject, labelled):
    learner, rng = QLearner(Layers(text=True, predicates=labelled), Learning()), np.random.default_rng(0)
    index = learner.read(Index(VOCABULARY, [Sentence(0, text) for text in TEXTS])).index
    layers, order, count = learner.network.text, Candidate.new(), index.weight_count
    order.action, order.subject = Action.IRRIGATE, subject
    layers.weights.values[:count] = rng.normal(0, 0.5, count)
    values = layers.weights.values[:count].astype(float)
    freeze_text(layers, 0)
    chances, qs = outcomes(index, values, order, labelled).T
    assert len(set(qs)) > 2
    assert text_part(layers, learner.scratch.text, 0, 0, STATE_LABELS, order) == pytest.approx(
        chances @ qs, abs=1e-5
    )

    def loss(moved):
        chances, qs = outcomes(index, moved, order, labelled).T
        return sum(chances @ (target - qs) ** 2 / 2 for target in TARGETS)

    situate(layers.situation, layers.document, 0, STATE_LABELS, order)
    for target in TARGETS:
        add_evidence(layers.evidence, layers.situation, 1, target)
    add_gradient(
        layers.document, layers.weights, layers.readings[0], layers.slopes, layers.evidence, labelled
    )
    gradient, hidden = layers.weights.gradient[:count], layers.weights.hidden[:count].astype(bool)
    for part in (hidden, ~hidden):
        for direction in rng.normal(size=(3, count)) * part:
            slope = (loss(values - 1e-5 * direction) - loss(values + 1e-5 * direction)) / 2e-5
            assert abs(slope) > 1e-4 and gradient @ direction == pytest.approx(slope, rel=1e-3, abs=1e-5)
