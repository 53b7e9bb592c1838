"""A task with a known answer, learnt from reward alone by the code and the settings that games use."""

import numpy as np
import pytest

import civreader
from civreader import Action, Game
from civreader.actions.decision import Subject
from civreader.actions.labels import Label
from civreader.actions.vocabulary import Vocabulary
from civreader.agents.reading import Text
from civreader.manual import Sentence, words
from civreader.published.learner import QLearner
from civreader.published.text.indexing import Index
from civreader.rollout.records import BATCH, Batch, Choice
from civreader.settings import SearchSettings

VOCABULARY = Vocabulary(
    actors={0: "Workers"},
    actions={Action.IRRIGATE: "irrigate", Action.MINE: "mine", Action.ROAD: "road", Action.SENTRY: "sentry"},
    subjects={},
    marks={Label.RIVER: "river", Label.RESOURCE: "resource", Label.CITY: "city", Label.HUT: "hut"},
)
ADVICE = {
    (Action.IRRIGATE, Label.RIVER): "Workers do well to irrigate beside a river.",
    (Action.MINE, Label.RESOURCE): "Where there is a resource, Workers should mine.",
    (Action.ROAD, Label.CITY): "A road near a city repays the Workers.",
}
IDLE = [
    "Workers sleep late.",
    "Workers like music.",
    "Some Workers irrigate their gardens on holidays.",
    "Workers sing of the river.",
    "Workers tell tales of an old mine.",
    "Workers eat bread by the road.",
    "Workers wear hats in the city.",
    "Workers on sentry duty dream of a hut.",
]
TURNS, DECISIONS = 20, 16
BATCHES = int(SearchSettings.rollouts * (1 - Text.method.exploration.final_share)) // BATCH


@pytest.fixture(scope="module")
def real_correlation():
    """Between the Q of one decision in a real search, before it is learnt from, and its roll-out's target."""
    game, agent, pairs = Game.new(seed=1), civreader.agent("linear", rollouts=100, threads=1), []
    for _ in range(20):
        game.step(agent.act(game))
    learn = agent.learner.learn

    def watch(batch):
        traces = batch.traces[: batch.count]
        for trace, target in zip(traces, traces["value"] - traces["value"].mean(), strict=True):
            pairs.extend((score, target) for score in trace.choices[: trace.count]["score"])
        learn(batch)

    agent.learner.learn = watch
    for _ in range(10):
        game.step(agent.act(game))
    return np.corrcoef(np.array(pairs).T)[0, 1]


def learnt(correlation, seed, advice=ADVICE):
    """Relevance and labelling after 20 turns of roll-outs, whose reward counts the advice followed.

    With a `correlation`, noise is added until one order's reward is only so correlated with its roll-out's.
    """
    texts, rng = [*IDLE[:4], *ADVICE.values(), *IDLE[4:]], np.random.default_rng(seed)
    learner, batch = QLearner(Text.layers, Text.method.learning), Batch.new()
    reader = learner.read(Index(VOCABULARY, [Sentence(0, text) for text in texts]))
    batch.count, traces, count = BATCH, batch.traces[:], DECISIONS if correlation else 1
    traces["count"], choices = count, traces["choices"][:, :count]
    choices["order"]["subject"] = Subject.NOTHING
    for turn in range(TURNS):
        learner.begin(turn)
        for number in range(BATCHES):
            actions, labels = (
                rng.choice(list(names), choices.shape) for names in (VOCABULARY.actions, VOCABULARY.marks)
            )
            choices["order"]["action"], choices["state"] = actions, 1 << labels
            rewards = np.zeros(choices.shape)
            for action, label in advice:
                rewards += (actions == action) & (labels == label)
            spread = np.sqrt(3 / 16 * 13 / 16 * (correlation**-2 - count)) if correlation else 0
            traces["value"], batch.version = (
                rewards.sum(axis=1) + rng.normal(0, spread, BATCH),
                learner.version(number),
            )
            learner.learn(batch)
    relevance, labelling, choice = [], [], Choice.new()
    for (action, label), text in ADVICE.items():
        choice.order.action, choice.order.subject, choice.state = action, Subject.NOTHING, 1 << label
        relevance.append(reader.sentence_chances(choice)[texts.index(text)])
        roles, place = reader.roles(texts.index(text)), words(text).index
        labelling += [
            roles[place(VOCABULARY.actions[action])].action,
            roles[place(VOCABULARY.marks[label])].state,
        ]
    return np.mean(relevance), np.mean(labelling)


@pytest.mark.parametrize("seed", range(5))
def test_without_noise_it_finds_the_advice_and_labels_its_words(seed):
    assert min(learnt(None, seed)) >= 0.9


@pytest.mark.parametrize("seed", range(5))
def test_and_with_the_noise_of_real_roll_outs(real_correlation, seed):
    assert 0.02 < real_correlation < DECISIONS**-0.5
    assert min(learnt(real_correlation, seed)) >= 0.9


@pytest.mark.parametrize("seed", range(3))
def test_a_reward_of_noise_alone_teaches_neither(real_correlation, seed):
    assert max(learnt(real_correlation, seed, advice=[])) < 0.4
