"""Trains `best`'s policy and value by whole games on the fast simulator, under fog.

The method is the actor-critic with generalised advantage estimation (Schulman and others, 2016).
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from civreader.jit.callbacks import Partial
from civreader.model.paths import forget_paths
from civreader.model.turn import copy_world
from civreader.nn.mlp import HEAD
from civreader.nn.scaling import HORIZON
from civreader.policy import features
from civreader.policy.networks import Networks
from civreader.policy.planner import ROLLOUTS
from civreader.policy.value import TECH_ROWS
from civreader.rollout.records import Schedule, Worker
from civreader.rollout.simulators import Fast
from civreader.training.adam import Adam, flat, randomise
from civreader.training.episodes import Episode, add_gradients, play_episode, score_and_remember
from civreader.world.record import filled
from civreader.world.rules import Rules
from civreader.world.state import World

ACTORS = 2
"""Games are shared among this many threads on any machine, so that the sums come out the same."""


@dataclass(frozen=True)
class Start:
    """A prepared position to play from. All must share a ruleset."""

    rules: Rules
    world: World


@dataclass(frozen=True, kw_only=True)
class Config:
    steps: int
    games: int = 12
    """For each actor and step."""
    rate: float = 0.004
    entropy_bonus: float = 0.0007
    noise: float = 1.5
    """These three fall to a tenth over the run."""
    warm_up: int = 1_500
    """Games lengthen over this many steps, since a beginner loses every whole game and learns nothing."""


class Actor:
    """Plays games on one thread, and adds up their gradients."""

    def __init__(self, nets: Networks, rules: Rules) -> None:
        self.nets, self.worker, self.episode = nets, Worker.new(), Episode.new()
        simulator = Fast(rules)
        self.parts = (
            simulator.reset(),
            simulator.step(),
            Partial(score_and_remember, nets.policy.net, self.episode),
        )
        self.worker.reset[:], self.worker.step[:], self.worker.score[:] = (
            part.slots() for part in self.parts
        )
        self.worker.schedule = filled(Schedule, replace(ROLLOUTS, recorded_turns=HORIZON, late_temperature=1))
        self.episode.game.temperature = 1

    def play(self, starts: Sequence[Start], games: int, seed: Sequence[int]) -> list[float]:
        """Returns each game's final value. Games come in threes from one start, which share its paths."""
        sandbox, episode, rng, values = self.worker.sandbox, self.episode, np.random.default_rng(seed), []
        for game in range(games):
            if game % 3 == 0:
                start = starts[int(rng.integers(len(starts)))]
                copy_world(start.rules, sandbox.start, start.world)
                sandbox.start.status.fair = True
                forget_paths(sandbox.paths)
                players = start.world.players[: start.world.status.player_count]
                episode.rivals = (players["alive"] & ~players["barbarian"]).sum() - 1
            sandbox.seed = episode.noise_seed = int(rng.integers(1 << 31))
            episode.game.moves[:HORIZON] = rng.integers(1 << 32, size=HORIZON)
            play_episode(start.rules, self.worker, self.nets.value, episode)
            add_gradients(*self.nets.both, episode)
            values.append(float(episode.values[episode.game.turns]))
        return values


def new_nets() -> Networks:
    nets, rng = Networks(), np.random.default_rng(0)
    orders = range(features.ORDER_ROWS + 63, features.ACTOR_ROWS, 64)
    randomise(
        nets.policy.net,
        [row for row in range(features.DOING_ROWS) if row % features.FAMILY_ROWS < features.STATE_ROWS]
        + list(orders),
        rng,
    )
    randomise(nets.value, list(range(TECH_ROWS)), rng)
    nets.value.rows[HEAD][:] *= 0.2
    return nets


def self_play(nets: Networks, starts: Sequence[Start], config: Config) -> Iterator[list[float]]:
    """Train both networks in place. Yields the final values of each step's games."""
    actors = [Actor(nets, starts[0].rules) for _ in range(ACTORS)]
    optimisers = {
        "policy_gradient": (Adam(flat(nets.policy.net)), 1.0),
        "value_gradient": (Adam(flat(nets.value)), 0.25),
    }
    with ThreadPoolExecutor(ACTORS) as threads:
        for step in range(config.steps):
            share = 1 - 0.9 * step / config.steps
            for actor in actors:
                actor.episode.noise = share * config.noise
                actor.episode.entropy_bonus = share * config.entropy_bonus
                actor.episode.last_turn = int(np.interp(step + 1, (0, config.warm_up), (30, HORIZON)))
            games = [
                threads.submit(actor.play, starts, config.games, (step, number))
                for number, actor in enumerate(actors)
            ]
            values = [value for played in games for value in played.result()]
            for name, (adam, pace) in optimisers.items():
                gradients = [flat(getattr(actor.episode, name)) for actor in actors]
                adam.climb(np.sum(gradients, axis=0), pace * share * config.rate)
                for gradient in gradients:
                    gradient[:] = 0
            yield values
