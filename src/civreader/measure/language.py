"""What the `text` agent makes of its manual, as the papers analysed it."""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pydoc_data.topics import topics
from typing import Any

import numpy as np

from civreader.agents.reading import Text
from civreader.engine import Game
from civreader.engine.game import start_game
from civreader.manual import Sentence, words
from civreader.manual.terms import keywords
from civreader.search.features import list_features
from civreader.search.indexing import Names
from civreader.search.montecarlo import MonteCarlo
from civreader.search.network import game_value
from civreader.search.predicates import role_at
from civreader.search.reading import Role
from civreader.search.text_features import text_value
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
        real, dice, actors = (
            super().sentences(game),
            np.random.default_rng(self.seed),
            Names(self.labels.actors),
        )
        self.real_count, mixed = len(real), list(real)
        for sentence in real:
            stray = words(self.strays[int(dice.integers(len(self.strays)))])
            named = " ".join(
                self.labels.actors[actor] for actor in sorted(actors.within(set(keywords(sentence.text))))
            )
            stray[dice.integers(len(stray))] = named
            mixed.append(replace(sentence, text=" ".join(stray)))
        return mixed


def observe(agent: Misled, search: MonteCarlo) -> dict[str, list[float]]:
    """Observations from the orders just given."""
    network, scratch = search.network, search.final_scratch()
    document, found = network.document, defaultdict(list)
    for choice in agent.plan:
        entry, pool = document.entries[choice.entry], document.pools[choice.actor]
        if entry.sentence == NONE:
            continue
        found["relevance"].append(float(entry.sentence < agent.real_count))
        found["relevance_chance"].append(
            np.mean(document.entries[pool.first + 1 : pool.end]["sentence"] < agent.real_count)
        )
        for place, token in enumerate(document.tokens[entry.tokens.first : entry.tokens.end]):
            if (token.actions != 0) != (token.marks != 0):
                given = role_at(choice.action_words, choice.state_words, place)
                found["labelling"].append(float(given == (Role.ACTION if token.actions else Role.STATE)))
        list_features(scratch.active, choice, False)
        game = game_value(network.frozen[scratch.frozen], scratch.active)
        text = text_value(document, network.readings[scratch.reading], choice, choice.entry)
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
            assert isinstance(agent.search, MonteCarlo)
            if turn == len(turns):
                turns.append(defaultdict(list))
            for measure, values in observe(agent, agent.search).items():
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
