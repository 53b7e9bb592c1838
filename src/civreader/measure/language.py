"""What the `text` agent makes of its manual, as the papers analysed it."""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pydoc_data.topics import topics
from typing import Any

import numpy as np

from civreader.actions.matching import Matcher
from civreader.agents.reading import Text
from civreader.engine import Game
from civreader.engine.game import start_game
from civreader.manual import Sentence, words
from civreader.manual.terms import keywords
from civreader.published.features import Sample, list_features
from civreader.published.network import game_value
from civreader.published.text.features import text_value
from civreader.published.text.predicates import role_at
from civreader.published.text.weights import Role
from civreader.settings import GameSettings, SearchSettings
from civreader.world.record import NONE

MEASURES = ("relevance", "relevance_chance", "labelling", "text_share")


def python_reference() -> list[str]:
    """Prose that every installation has and that is not about Freeciv."""
    text = " ".join(" ".join(topics.values()).split())
    plain = re.findall(r"(?<=\. )[A-Z][a-z]*(?:,? [a-z]+){6,30}\.", text)
    return list(dict.fromkeys(plain))


class Misled(Text):
    """Reads its manual mixed with as many off-topic sentences.

    Only a sentence that names an actor is a candidate, so each stray has one word swapped for an actor that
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


def observe(agent: Misled) -> dict[str, list[float]]:
    """Observations from the orders just given."""
    network, scratch = agent.learner.network, agent.learner.scratches[0]
    document, found = network.document, defaultdict(list)
    sample, reading = Sample.new(), network.readings[agent.learner.readings % 2]
    for choice in agent.choices:
        sample.actor, sample.id, sample.state, sample.order = (
            choice.actor,
            choice.id,
            choice.state,
            choice.order,
        )
        gist = reading.gists[choice.note]
        entry, pool = document.entries[choice.note], document.pools[choice.actor]
        if entry.sentence == NONE:
            continue
        found["relevance"].append(float(entry.sentence < agent.real_count))
        found["relevance_chance"].append(
            np.mean(document.entries[pool.first + 1 : pool.end]["sentence"] < agent.real_count)
        )
        for place, token in enumerate(document.tokens[entry.tokens.first : entry.tokens.end]):
            if (token.actions != 0) != (token.labels != 0):
                given = role_at(gist.action_words, gist.state_words, place)
                found["labelling"].append(float(given == (Role.ACTION if token.actions else Role.STATE)))
        list_features(scratch.active, sample, False)
        game = game_value(network.frozen[scratch.frozen], scratch.active)
        text = text_value(document, reading, sample, choice.note)
        if game or text:
            found["text_share"].append(abs(text) / (abs(text) + abs(game)))
    return found


def language(
    game_settings: GameSettings,
    search: SearchSettings,
    seeds: range,
    strays: Sequence[str],
    *,
    after_game: Callable[[], None] = lambda: None,
) -> list[dict[str, Any]]:
    """A row for each turn: each measure's mean over the games' orders, and how many there were."""
    turns: list[dict[str, list[float]]] = []
    for seed in seeds:
        game, agent = start_game(game_settings, seed=seed), Misled(seed=seed, settings=search, strays=strays)
        for turn in range(game_settings.turns) if game_settings.turns else itertools.count():
            if game.over:
                break
            game.step(agent.act(game))
            if turn == len(turns):
                turns.append(defaultdict(list))
            for measure, values in observe(agent).items():
                turns[turn][measure] += values
        after_game()
    return [
        {"turn": turn + 1, "orders": len(found["relevance"])}
        | {
            measure: round(float(np.mean(found[measure])), 4) if found[measure] else None
            for measure in MEASURES
        }
        for turn, found in enumerate(turns)
    ]
