"""`civreader/Duel-v0`: one learning player against the built-in AI."""

from typing import Any

import gymnasium

from civreader.envs import spaces
from civreader.envs.episodes import METADATA, Episodes
from civreader.envs.options import with_options
from civreader.envs.spaces import Observation


class Duel(Episodes, gymnasium.Env[Observation, Any]):
    metadata = METADATA

    def __init__(self, **options: Any) -> None:
        super().__init__(1, **options)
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
