"""What the `text` agent makes of its manual, as the papers analysed it."""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pydoc_data.topics import topics
from typing import Any

import numpy as np
from numpy.typing import NDArray

from civreader.actions.matching import Matcher
from civreader.agents.reading import Text
from civreader.engine import Game
from civreader.engine.game import start_game
from civreader.manual import Sentence, words
from civreader.manual.terms import keywords
from civreader.published.features import Sample, list_features
from civreader.published.learner import QLearner
from civreader.published.network import game_value
from civreader.published.text.layers import text_part
from civreader.published.text.reader import TextReader
from civreader.settings import GameSettings, SearchSettings

MEASURES = (
    "relevance",
    "relevance_chance",
    "relevance_frozen",
    "labelling",
    "labelling_frozen",
    "text_share",
)


Observations = dict[str, list[tuple[float, float]]]
"""For each measure, some sums, each with its number of cases."""


def python_reference() -> list[str]:
    """Prose that every installation has and that is not about Freeciv."""
    text = " ".join(" ".join(topics.values()).split())
    plain = re.findall(r"(?<=\. )[A-Z][a-z]*(?:,? [a-z]+){6,30}\.", text)
    return list(dict.fromkeys(plain))


class Misled(Text):
    """Reads its manual mixed with as many off-topic sentences.

    Most candidates are sentences that name the actor, so each stray has one word swapped for an actor that
    its twin in the manual names. Half of the candidates are then off topic, and chance is near one half.
    """

    def __init__(self, *, seed: int, settings: SearchSettings, strays: Sequence[str]) -> None:
        super().__init__(seed=seed, settings=settings)
        self.strays = strays

    def sentences(self, game: Game) -> Sequence[Sentence]:
        real, rng, actors = (
            super().sentences(game),
            np.random.default_rng(self.seed),
            Matcher(self.vocabulary.actors),
        )
        self.real_count, mixed = len(real), list(real)
        for sentence in real:
            stray = words(self.strays[int(rng.integers(len(self.strays)))])
            named = " ".join(
                self.vocabulary.actors[actor] for actor in sorted(actors.among(set(keywords(sentence.text))))
            )
            stray[rng.integers(len(stray))] = named
            mixed.append(replace(sentence, text=" ".join(stray)))
        return mixed


def observe(agent: Misled, frozen: TextReader) -> Observations:
    """From the orders just given. `frozen` has the same manual, and layers that have learnt nothing."""
    found: Observations = defaultdict(list)
    network, scratch, sample = agent.learner.network, agent.learner.scratch, Sample.new()
    for choice in agent.choices:
        pool = network.text.document.pools[choice.actor]
        if pool.first == pool.end:
            continue
        real = network.text.document.links[pool.first : pool.end] < agent.real_count
        found["relevance_chance"].append((float(real.mean()), 1))
        for suffix, reader in (("", agent.reader), ("_frozen", frozen)):
            chances = reader.sentence_chances(choice)
            chances /= chances.sum()
            found[f"relevance{suffix}"].append((chances[: agent.real_count].sum(), 1))
            found[f"labelling{suffix}"].append(tuple(chances @ labelling(reader, chances > 1e-4)))
        sample.actor, sample.id, sample.state, sample.order = (
            choice.actor,
            choice.id,
            choice.state,
            choice.order,
        )
        list_features(scratch.active, sample, False)
        game = game_value(network.live, scratch.active)
        text = text_part(
            network.text, scratch.text, network.text.latest, choice.actor, choice.state, choice.order
        )
        if game or text:
            found["text_share"].append((abs(text) / (abs(text) + abs(game)), 1))
    return found


def labelling(reader: TextReader, wanted: NDArray[np.bool_]) -> NDArray[np.float64]:
    """For each sentence wanted: how many words it would label rightly, and how many have a right label.

    Those are the words that name an action or a state, but not both.
    """
    counts = np.zeros((len(wanted), 2))
    for number in np.flatnonzero(wanted):
        analysis = reader.index.analyses[number]
        for place, roles in reader.roles(int(number)).items():
            is_action = place in analysis.action_words
            if is_action != (place in analysis.label_words):
                counts[number] += roles.action if is_action else roles.state, 1
    return counts


def mean(observed: list[tuple[float, float]]) -> float | None:
    right, cases = np.sum(observed, axis=0) if observed else (0, 0)
    return round(float(right / cases), 4) if cases else None


def language(
    game_settings: GameSettings,
    search: SearchSettings,
    seeds: range,
    strays: Sequence[str],
    *,
    after_game: Callable[[], None] = lambda: None,
) -> list[dict[str, Any]]:
    """A row for each turn: each measure's mean over the games' orders, and how many there were."""
    turns: list[Observations] = []
    for seed in seeds:
        game, agent = start_game(game_settings, seed=seed), Misled(seed=seed, settings=search, strays=strays)
        agent.search_for(game)
        frozen = QLearner(agent.layers, agent.method.learning).read(agent.reader.index)
        for turn in range(game_settings.turns) if game_settings.turns else itertools.count():
            if game.over:
                break
            game.step(agent.act(game))
            if turn == len(turns):
                turns.append(defaultdict(list))
            for measure, values in observe(agent, frozen).items():
                turns[turn][measure] += values
        after_game()
    return [
        {"turn": turn + 1, "orders": len(found["relevance"])}
        | {measure: mean(found[measure]) for measure in MEASURES}
        for turn, found in enumerate(turns)
    ]
