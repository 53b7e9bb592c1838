"""`civreader/Game-v0` as a vector environment of its own, on the fast simulator."""

import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from civreader.envs.lanes import GROUP, Group, advance, advance_all
from civreader.envs.observer import Sheets, checked, fill_sheet, room_for
from civreader.envs.options import with_options
from civreader.envs.simulations import Fast
from civreader.envs.single import AnyGame
from civreader.envs.spaces import Observation
from civreader.errors import InputError
from civreader.jit.callbacks import Partial
from civreader.model.opponent.features import new_opponent
from civreader.model.rng import seed_rng
from civreader.model.step import play_turn
from civreader.model.turn import copy_world
from civreader.settings import MAX_SEED, check_range

OUTCOMES = np.array(["undecided", "win", "loss"], object)
"""By a lane's `result`."""
Vector = VectorEnv[Observation, Any, Any]


def make_vector(num_envs: int = 1, **options: Any) -> Vector:
    """What `gymnasium.make_vec` calls. On Freeciv itself, the games take turns."""
    check_range("num_envs", num_envs, 1, 4096)
    if options.get("simulator") == "fast":
        return FastGames(num_envs, **options)
    return gymnasium.make_vec("civreader/Game-v0", num_envs, "sync", **options)


class Start(NamedTuple):
    seed: int
    ruleset: str
    first: Fast
    advance: Partial
    """Bound to its rules."""


class Part:
    """A `Group`, and which of the environments its lanes are."""

    def __init__(self, rows: slice) -> None:
        self.rows, self.group = rows, Group.new()
        self.group.count = rows.stop - rows.start
        self._fill_sheet = Partial(fill_sheet)
        self.group.fill_sheet[:] = self._fill_sheet.slots()
        self.lanes = self.group.lanes[: self.group.count]
        self.sheets = Sheets(self.lanes["sheet"])
        self._players: dict[str, Partial] = {}

    def begin(self, index: int, start: Start, dice: int) -> None:
        lane, first = self.lanes[index - self.rows.start], start.first
        if start.ruleset not in self._players:
            self._players[start.ruleset] = Partial(play_turn, new_opponent(first.rules))
        lane.advance[:], lane.play_turn[:] = start.advance.slots(), self._players[start.ruleset].slots()
        lane.fresh = True
        copy_world(first.rules, lane.world, first.sandbox.world)
        copy_world(first.rules, lane.known, first.views[0])
        seed_rng(lane.world, dice)

    def advance(self, observations: Observation) -> None:
        advance_all(self.group)
        self.sheets.write({key: array[self.rows] for key, array in observations.items()})


class FastGames(Vector):
    """Drawing a map takes as long as a thousand steps, so each reset draws some, and episodes reuse them."""

    def __init__(self, num_envs: int, *, maps: int = 32, threads: int | None = None, **options: Any) -> None:
        check_range("maps", maps, 1, 100_000)
        check_range("threads", 1 if threads is None else threads, 1, 1_024)
        if options.get("render_mode") is not None:
            raise InputError("the native vector environment does not render: use vectorization_mode='sync'")
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs, self._maps, self._single = num_envs, maps, AnyGame(**options)
        self.single_observation_space = self._single.observation_space
        self.single_action_space = self._single.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        threads = min(threads or len(os.sched_getaffinity(0)), num_envs)
        groups = np.array_split(range(num_envs), threads * -(-num_envs // (threads * GROUP)))
        self._parts = [Part(slice(int(rows[0]), int(rows[-1]) + 1)) for rows in groups]
        self._homes = [part for part in self._parts for _ in part.lanes]
        self._threads = ThreadPoolExecutor(threads - 1, "civreader-envs") if threads > 1 else None
        self._own = len(self._parts) // threads
        self._starts: list[Start] = []
        self._seeds, self._played = np.zeros((2, num_envs), np.int64)
        self._ended = np.zeros(num_envs, bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        single = self._single
        single._settings = with_options(single._settings, options, "turns", "opponent")
        seed = single._first_seed(seed)
        check_range("seed", 0 if seed is None else seed, 0, 2**64)
        super().reset(seed=None if seed is None else int(seed))
        first = int(self.np_random.integers(MAX_SEED + 1) if seed is None else seed)
        self._starts = [self._draw((first + number) % (MAX_SEED + 1)) for number in range(self._maps)]
        for index in range(self.num_envs):
            self._begin(index, index % self._maps, (first + index) % (MAX_SEED + 1))
        observations, *_, infos = self._advance()
        return observations, infos

    def step(self, actions: Any) -> tuple[Observation, Any, Any, Any, dict[str, Any]]:
        if not self._starts:
            raise InputError("there is no game yet: call reset")
        picks = checked(actions, self.num_envs)
        for part in self._parts:
            part.lanes["picks"] = picks[part.rows]
        self._played += 1
        for index in self._ended.nonzero()[0].tolist():
            self._begin(index, *self.np_random.integers([self._maps, MAX_SEED + 1]))
        return self._advance()

    def close_extras(self, **_: Any) -> None:
        self._starts = []
        if self._threads is not None:
            self._threads.shutdown()

    def _draw(self, seed: int) -> Start:
        game = self._single._new_game(seed)
        first = Fast(game, 1, seed)
        return Start(seed, game.ruleset, first, Partial(advance, first.rules, first.truth))

    def _begin(self, index: int, start: int, dice: int) -> None:
        self._homes[index].begin(index, self._starts[start], dice)
        self._seeds[index], self._played[index] = self._starts[start].seed, 0

    def _advance(self) -> tuple[Observation, Any, Any, Any, dict[str, Any]]:
        observations, threads = room_for(self.single_observation_space, self.num_envs), self._threads
        tasks = [threads.submit(part.advance, observations) for part in self._parts[self._own :] if threads]
        try:
            for part in self._parts[: self._own]:
                part.advance(observations)
        finally:
            for task in tasks:
                task.result()
        results, limit = self._column("result"), self._single._settings.turns
        terminated = results != 0
        truncated = ~terminated & (limit > 0) & (self._played >= limit)
        self._ended = terminated | truncated
        infos = {"seed": self._seeds.copy(), "outcome": OUTCOMES[results]}
        infos |= {name: self._column(name) for name in ("score", "opponent_score")}
        infos |= {f"_{name}": np.ones(self.num_envs, bool) for name in infos}
        return observations, results.astype(np.float64), terminated, truncated, infos

    def _column(self, field: str) -> NDArray[np.int64]:
        return np.concatenate([part.lanes[field] for part in self._parts], dtype=np.int64)
