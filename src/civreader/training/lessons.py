"""Logged roll-outs of a variant, to learn reading from. Played with no manual, they serve for any."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from civreader.actions.vocabulary import Vocabulary
from civreader.agents.scripted import Scripted
from civreader.engine import Game
from civreader.engine.access import run_lua
from civreader.published.learner import QLearner
from civreader.published.settings import Layers, Method
from civreader.rollout.pool import Pool
from civreader.rollout.records import Batch
from civreader.rollout.reward import Asset, Reward
from civreader.rollout.simulators import simulator_for
from civreader.search.montecarlo import MonteCarlo
from civreader.settings import SearchSettings
from civreader.variants.deal import Variant, deal
from civreader.variants.hiding import secret_units
from civreader.world.orders import Action

OPENING_TURNS = 30
SEARCH = SearchSettings(rollouts=320, depth=40, threads=1)
"""Twice as deep as a game's, so that a unit can be built, march and fight."""
NOISE = 4.0
"""So much that a roll-out mostly builds one kind of unit, and its reward speaks of that kind."""


HARM = Reward(weights={Asset.CITIES: (0, 2), Asset.CITIZENS: (0, 1.4)})
"""The rival's part of a game's reward, since it is conquest that wins."""


@dataclass(frozen=True)
class Lesson:
    variant: Variant
    vocabulary: Vocabulary
    rewards: dict[int, float]
    """By secret unit: the mean reward of building it, less that of all, in standard deviations."""


class Logger(QLearner):
    """A linear Q that keeps each choice with its target."""

    def __init__(self, method: Method) -> None:
        super().__init__(Layers(), method.learning)
        self.choices: list[Any] = []
        self.targets: list[Any] = []

    def learn(self, batch: Batch) -> None:
        traces = batch.traces[: batch.count]
        for trace, surprise in zip(traces, traces["value"] - traces["value"].mean(), strict=True):
            self.choices.append(trace.choices[: trace.count].copy())
            self.targets.append(np.full(trace.count, surprise))
        super().learn(batch)


def log_lesson(seed: int) -> Lesson:
    """The script settles some cities, and then every secret tech is given, so that any unit can be tried."""
    game, variant, script = Game.new("variant", seed=seed, variant_manual="none"), deal(seed), Scripted()
    for _ in range(OPENING_TURNS):
        game.step(script.act(game))
    seat = game.world().status.seat
    for unit in variant.units:
        run_lua(game, f'find.player({seat}):give_tech(find.tech_type("{unit.tech}"), 0, false, "script")')
    method, logger = Method(), Logger(Method())
    rollouts = replace(method.rollouts, recorded_turns=SEARCH.depth)
    pool = Pool(game.rules(), simulator_for(game, SEARCH), logger, HARM, rollouts, SEARCH.threads)
    exploration = replace(method.exploration, noise=NOISE, final_share=0)
    MonteCarlo(pool, logger, SEARCH, exploration).search(game, np.random.default_rng(seed))
    choices, targets = np.concatenate(logger.choices), np.concatenate(logger.targets)
    order, secret = choices["order"], secret_units(game.rules())
    built = {unit: targets[(order["action"] == Action.BUILD) & (order["subject"] == unit)] for unit in secret}
    means = {unit: own.mean() / (targets.std() + 1e-9) for unit, own in built.items() if len(own)}
    average = np.mean(list(means.values())) if means else 0
    return Lesson(
        variant, Vocabulary.of(game.rules()), {unit: float(mean - average) for unit, mean in means.items()}
    )
