"""`civreader/Duel-v0` and `civreader/Game-v0`: one learning player against the built-in AI."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from civreader.envs import spaces
from civreader.envs.episodes import METADATA, Episodes
from civreader.envs.menu import COLUMNS, ROWS
from civreader.envs.options import with_options
from civreader.envs.spaces import Observation
from civreader.errors import InputError
from civreader.settings import MAX_SEED, Assignments, Scenario, check_range


class Duel(Episodes, gymnasium.Env[Observation, Any]):
    metadata = METADATA

    def __init__(self, further: Mapping[str, Any] | None = None, /, **options: Any) -> None:
        super().__init__(1, further or {}, **options)
        self.observation_space, self.action_space = self._observations, spaces.action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        self._settings = with_options(self._settings, options, "turns", "opponent")
        super().reset(seed=seed)
        step = self._begin(seed, self.np_random)[0]
        return step.observation, step.info

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        observation, reward, terminated, truncated, info = self._play({0: action})[0]
        return observation, reward, terminated, truncated, info

    def render(self) -> Any:
        return self._picture()

    def close(self) -> None:
        self._end()


class AnyGame(Duel):
    """Any game that `Game.new` or `Game.load` gives."""

    _SCENARIOS = Scenario
    _BYTES = np.int8
    """Libraries take any array of unsigned bytes with three axes for an image."""

    def __init__(
        self,
        *,
        seed: int | None = None,
        load: str | os.PathLike[str] | None = None,
        player: str | None = None,
        players: int | None = None,
        map_size: int | None = None,
        set: Assignments = (),
        **options: Any,
    ) -> None:
        check_range("seed", 0 if seed is None else seed, 0, MAX_SEED)
        if not isinstance(load, str | os.PathLike | None):
            raise InputError(f"load must be the path of a saved game, not {load!r}")
        save = None if load is None else Path(load).resolve()
        further = {"load": save, "player": player, "players": players, "map_size": map_size, "set": set}
        super().__init__(further, **options)
        self._unused_seed = None if seed is None else int(seed)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        return super().reset(seed=self._first_seed(seed), options=options)

    def action_masks(self) -> NDArray[np.bool_]:
        """The last observation's `action_mask`, flat, as MaskablePPO asks for it."""
        self._running()
        counts = np.ones(ROWS, int)
        for offer in self._offers.values():
            counts[: len(offer.counts)] = offer.counts
        return (np.arange(COLUMNS) < counts[:, None]).ravel()

    def _first_seed(self, seed: int | None) -> int | None:
        """The option `seed` serves the first reset, if that names none."""
        seed, self._unused_seed = self._unused_seed if seed is None else seed, None
        return seed
