"""Every gradient against finite differences of a plain, separately written forward pass."""

import itertools

import numpy as np
import pytest

from civreader import Action
from civreader.actions.decision import Subject
from civreader.actions.labels import Label
from civreader.actions.vocabulary import Vocabulary
from civreader.manual import Sentence
from civreader.published.features import Active, Sample, list_features
from civreader.published.latent import STATES
from civreader.published.learner import QLearner
from civreader.published.network import Scratch, evaluate, freeze, note_reading, reread, train
from civreader.published.settings import Layers, Learning
from civreader.published.text.indexing import index_manual

LABELS = Vocabulary(
    actors={0: "Workers"},
    actions={Action.IRRIGATE: "irrigate", Action.MINE: "mine", Action.ROAD: "road"},
    subjects={3: "Granary"},
    marks={Label.RIVER: "river", Label.CITY: "city"},
)
TEXTS = ["Workers irrigate rivers.", "Workers guard city granaries.", "Workers near river cities."]


def make(layers, texts=TEXTS, **learning):
    network = QLearner(layers, Learning(**learning)).network
    index_manual(network.document, LABELS, [Sentence(id, text, "", None) for id, text in enumerate(texts)])
    return network


def sample_of(action=Action.IRRIGATE, subject=3):
    sample = Sample.new()
    sample.state, sample.order.labels = 1 << Label.RIVER, 1 << Label.CITY
    sample.order.action, sample.order.subject = action, subject
    return sample


def floats(rows):
    return rows.view(np.float32)


def text_weights(network):
    """Writable views of each text layer's weights that this manual can reach."""
    text, document = network.text, network.document
    clues = np.unique(document.tokens[:11]["clues"][:, :4])
    views = [
        text.overlaps.values,
        text.overlaps.relevance,
        text.parent_role,
        floats(text.words[: document.word_count]),
    ]
    return [
        *views,
        floats(text.actor_words[: document.actor_word_count]),
        *(text.clues[row] for row in clues),
    ]


def tokens_of(network, entry):
    span = network.document.entries[entry].tokens
    return list(network.document.tokens[span.first : span.end])


def named(network, entry, sample):
    sentence, order = network.document.entries[entry], sample.order
    shared = min(int(sentence.labels & (sample.state | order.labels)).bit_count(), 2)
    return [sentence.actions >> order.action & 1, sentence.subjects[0] >> order.subject & 1, shared / 2]


def sentence_chances(network, sample):
    text, scores = network.text, []
    for entry in range(network.document.pools[0].end):
        own = [
            float(text.words[token.word].general_relevance)
            + float(text.words[token.word].relevance[sample.order.action])
            + float(text.actor_words[token.actor_word].relevance)
            for token in tokens_of(network, entry)
        ]
        scores.append(np.mean(own or [0]) + np.dot(text.overlaps.relevance, named(network, entry, sample)))
    return np.exp(scores) / np.exp(scores).sum()


def labelling_chance(network, entry, roles):
    chance = 1.0
    for token, role in zip(tokens_of(network, entry), roles, strict=True):
        scores = network.text.parent_role[roles[token.parent] if token.parent >= 0 else 0].astype(float)
        scores = scores + network.text.clues[token.clues[: token.clue_count]].astype(float).sum(0)
        chance *= np.exp(scores[role]) / np.exp(scores).sum()
    return chance


def text_value(network, sample, entry, roles):
    text, action, tokens = network.text, sample.order.action, tokens_of(network, entry)
    contexts = [Label.RIVER, Label.CITY, 64 + action]
    value = sum(
        (
            text.words[token.word].values[row][contexts].astype(float).sum()
            + float(text.actor_words[token.actor_word].values[row][action])
        )
        / len(tokens)
        for token, role in zip(tokens, roles, strict=True)
        for row in {0, role}
    )
    overlaps = [
        any(role == 1 and token.actions >> action & 1 for token, role in zip(tokens, roles, strict=True)),
        named(network, entry, sample)[1],
        any(role == 2 and token.labels != 0 for token, role in zip(tokens, roles, strict=True)),
    ]
    return value + float(np.dot(text.overlaps.values.astype(float), overlaps))


def set_roles(sample, roles):
    sample.action_words = sum(1 << place for place, role in enumerate(roles) if role == 1)
    sample.state_words = sum(1 << place for place, role in enumerate(roles) if role == 2)


def randomised(network, views):
    rng = np.random.default_rng(0)
    for view in views:
        view[:] = rng.normal(0, 0.3, view.shape)
    return network


def step_of(network, views, sample, target):
    """The change that one training step makes, which is then undone."""
    before = [view.copy() for view in views]
    train(network, Scratch.new(), sample, target)
    change = np.concatenate([(view - old).ravel() for view, old in zip(views, before, strict=True)])
    for view, old in zip(views, before, strict=True):
        view[:] = old
    network.visits[:] = 0
    return change.astype(float)


def slope(views, direction, function):
    """The central difference of a function of the weights, along a direction."""
    before, values = [view.copy() for view in views], []
    parts = np.split(direction, np.cumsum([view.size for view in views])[:-1])
    for sign in (1, -1, 0):
        for view, old, part in zip(views, before, parts, strict=True):
            view[:] = old + sign * 1e-3 * part.reshape(view.shape)
        values.append(function())
    return (values[0] - values[1]) / 2e-3


def assert_gradient(views, gradient, function):
    assert np.abs(gradient).max() > 1e-3
    for seed in range(3):
        direction = np.random.default_rng(seed).normal(size=gradient.size)
        assert gradient @ direction == pytest.approx(slope(views, direction, function), rel=0.01, abs=2e-3)


def features(sample, crossed=False):
    active = Active.new()
    list_features(active, sample, crossed)
    return active.indices[: active.count].copy()


@pytest.mark.parametrize("crossed", [False, True])
def test_game_weights_descend_the_squared_error(crossed):
    network, sample = make(Layers(crossed=crossed), rate=1, l2=0), sample_of()
    views, active = [network.live.game], features(sample, crossed)
    randomised(network, views)

    def gain():
        return -((2 - network.live.game[active].astype(float).sum()) ** 2) / 2

    assert_gradient(views, step_of(network, views, sample, 2.0), gain)


@pytest.mark.parametrize("gate", [False, True])
def test_the_latent_layer(gate):
    network = make(Layers(latent=True), rate=0, hidden_rate=float(not gate), attention_rate=float(gate))
    sample, rows = sample_of(), network.live.latent.rows
    views, active, sample.entry = [rows], features(sample) % len(rows), 4
    randomised(network, views)
    values = rows[active].astype(float).sum(0)[STATES:]

    def value():
        sums = rows[active].astype(float).sum(0)
        return np.exp(sums[:STATES]) @ values / np.exp(sums[:STATES]).sum() if gate else sums[STATES + 4]

    assert_gradient(views, step_of(network, views, sample, values[4] + 1), value)


def test_text_features():
    network, sample, roles = (
        make(Layers(text=True), rate=0, hidden_rate=1, attention_rate=0),
        sample_of(),
        (0, 1, 2),
    )
    views = text_weights(randomised(network, text_weights(network)))
    sample.entry = 1
    set_roles(sample, roles)
    gradient = step_of(network, views, sample, text_value(network, sample, 1, roles) + 1)
    gradient[:3] *= 3  # the overlaps are shared by every sentence, and take a smaller step
    assert_gradient(views, gradient, lambda: text_value(network, sample, 1, roles))


def test_relevance_follows_the_gradient_of_expected_q():
    network, sample = make(Layers(text=True), rate=0, hidden_rate=0, attention_rate=1), sample_of()
    views = text_weights(randomised(network, text_weights(network)))
    chances = sentence_chances(network, sample)
    values = [text_value(network, sample, entry, [0] * len(tokens_of(network, entry))) for entry in range(4)]
    gradient = 0
    for sample.entry, sample.rival in itertools.product(range(4), repeat=2):
        sample.advantage = values[sample.entry] - values[sample.rival]
        step = step_of(network, views, sample, values[sample.entry] + 1)
        gradient += chances[sample.entry] * chances[sample.rival] * step
    assert_gradient(views, gradient, lambda: sentence_chances(network, sample) @ values)


def test_predicate_labelling_follows_the_gradient_of_expected_q():
    network = make(Layers(text=True, predicates=True), rate=0, hidden_rate=0, attention_rate=0.01)
    views, sample = text_weights(randomised(network, text_weights(network))), sample_of()
    sample.entry = 1
    values = {roles: text_value(network, sample, 1, roles) for roles in itertools.product(range(3), repeat=3)}
    gradient = 0
    for roles, value in values.items():
        set_roles(sample, roles)
        gradient += labelling_chance(network, 1, roles) * step_of(network, views, sample, value + 1) / 0.01
    assert_gradient(
        views,
        gradient,
        lambda: sum(labelling_chance(network, 1, roles) * value for roles, value in values.items()),
    )


def test_roll_outs_draw_sentences_and_compute_q_as_the_formulas_say():
    network, sample, scratch = (
        make(Layers(text=True, predicates=True), persistence=0),
        sample_of(),
        Scratch.new(),
    )
    randomised(network, text_weights(network))
    network.text.overlaps.relevance[2], network.acted[0] = 1.5, True
    reread(network, 0, 1, 7)
    counts = np.zeros(4)
    for seed in range(4000):
        evaluate(network, scratch, sample, seed)
        counts[sample.entry] += 1
        if seed < 20:
            note_reading(network, scratch, sample, seed)
            length = len(tokens_of(network, sample.entry))
            roles = [
                (sample.action_words >> at & 1) + 2 * (sample.state_words >> at & 1) for at in range(length)
            ]
            assert sample.value == pytest.approx(text_value(network, sample, sample.entry, roles), abs=1e-4)
    assert counts / 4000 == pytest.approx(sentence_chances(network, sample), abs=0.025)


@pytest.mark.parametrize("rewarded", [Action.IRRIGATE, Action.MINE])
def test_relevance_finds_the_sentence_that_names_the_rewarded_order(rewarded):
    """It starts with no liking for any overlap, and the manual names no other order."""
    texts = [
        "Workers sleep late.",
        "Workers like music.",
        f"Workers should {LABELS.actions[rewarded]}.",
        "Workers wear hats.",
        "Workers eat bread.",
    ]
    network = make(
        Layers(text=True, predicates=True), texts, rate=0, hidden_rate=0.01, attention_rate=2, persistence=0
    )
    scratch, rng = Scratch.new(), np.random.default_rng(1)
    for step in range(1500):
        if step % 8 == 0:
            freeze(network, 0)
            reread(network, 0, step + 1, step)
        sample = sample_of(rng.choice(list(LABELS.actions)), Subject.NOTHING)
        evaluate(network, scratch, sample, 2 * step)
        note_reading(network, scratch, sample, 2 * step + 1)
        train(network, scratch, sample, float(sample.order.action == rewarded))
    chances = sentence_chances(network, sample_of(rewarded, 0))
    assert texts[chances.argmax() - 1] == texts[2]
    assert chances.max() > 0.5
