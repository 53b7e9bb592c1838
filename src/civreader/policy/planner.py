"""`best`'s search: its policy proposes joint actions, and roll-outs on common dice pick among them."""

import math

import numpy as np

from civreader.engine import Game
from civreader.policy.networks import Networks, Size, load_networks, size_of
from civreader.rollout.joint_actions import JointAction, deal, joint_action_of
from civreader.rollout.pool import Pool
from civreader.rollout.records import BATCH
from civreader.rollout.settings import RolloutSettings
from civreader.rollout.simulators import simulator_for
from civreader.search.racing import Entrant, successive_halving
from civreader.settings import SearchSettings

ROLLOUTS = RolloutSettings(softmax=True, sequential=True, always_alert=True, late_temperature=0.5)
TRUST = 3.0
"""What a unit of value in one roll-out is worth, in the policy's log odds."""


class Planner:
    def __init__(self, game: Game, settings: SearchSettings, rollouts: RolloutSettings) -> None:
        self.settings, self.networks = settings, Networks()
        self.pool = Pool(
            game.rules(),
            simulator_for(game, settings),
            self.networks,
            self.networks,
            rollouts,
            settings.threads,
        )
        self.size: Size | None = None

    def search(self, game: Game, rng: np.random.Generator) -> JointAction:
        rules, rollouts = self.pool.rules, self.settings.rollouts
        if (size := size_of(rules, game.world(self.settings.sight or "full"))) != self.size:
            self.size = size
            load_networks(self.networks, rules, size)
        with self.pool.at(game):
            field = self.propose(max(math.isqrt(rollouts // 2), 1), rng)
            return successive_halving(self.pool, field, rollouts, self.settings.depth, TRUST, rng)

    def propose(self, most: int, rng: np.random.Generator) -> list[Entrant]:
        """The policy's first choice, and other joint actions drawn from it; all different."""
        field: dict[bytes, Entrant] = {}
        batch, seed = self.pool.batches[0], rng.integers(1 << 31)
        for attempt in range(most):
            traces = deal(batch, BATCH if most > 1 else 1, 1, rng)
            traces["seed"], traces["temperature"] = seed, 1 + attempt / 8
            traces["temperature"][0] *= attempt > 0
            self.pool.run(batch)
            for index in range(len(traces)):
                choices = joint_action_of(batch, index)
                field.setdefault(
                    choices["order"].tobytes(), Entrant(choices, float(choices["shortfall"].sum()))
                )
            if len(field) >= most:
                break
        return list(field.values())[:most]
