"""The PettingZoo environment: two or more learning players, and no built-in AI but the barbarians'."""

import copy
from typing import Any

from gymnasium import Space
from gymnasium.utils import seeding
from pettingzoo import ParallelEnv

from civreader.envs import spaces
from civreader.envs.episodes import METADATA, Episodes, Step
from civreader.envs.options import with_options
from civreader.envs.spaces import Observation
from civreader.errors import InputError
from civreader.settings import check_range

MAX_PLAYERS = 8


class ParallelDuel(Episodes, ParallelEnv):  # type: ignore[misc]
    metadata = METADATA | {"name": "civreader_duel_v0"}

    def __init__(self, players: int, **options: Any) -> None:
        check_range("players", players, 2, MAX_PLAYERS)
        if options.get("opponent") is not None:
            raise InputError("every player learns here, so there is no opponent to set")
        super().__init__(int(players), {}, **options)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.observation_spaces = {agent: copy.deepcopy(self._observations) for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.action_space() for agent in self.possible_agents}
        self.agents: list[str] = []
        self._dice, _ = seeding.np_random()

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, dict[str, Any]]]:
        self._settings = with_options(self._settings, options, "turns")
        if seed is not None:
            self._dice, _ = seeding.np_random(seed)
        observations, *_, infos = self._by_agent(self._begin(seed, self._dice))
        return observations, infos

    def step(self, actions: dict[str, Any]) -> tuple[dict[str, Any], ...]:
        if missing := [agent for agent in self.agents if agent not in actions]:
            raise InputError(f"there is no action for {', '.join(missing)}")
        seats = {self.possible_agents.index(agent): actions[agent] for agent in self.agents}
        return self._by_agent(self._play(seats))

    def render(self) -> Any:
        return self._picture()

    def close(self) -> None:
        self._end()
        self.agents = []

    def _by_agent(self, steps: dict[int, Step]) -> tuple[dict[str, Any], ...]:
        self.agents = [self.possible_agents[seat] for seat in self._offers]
        agents = [self.possible_agents[seat] for seat in steps]
        return tuple(dict(zip(agents, column, strict=True)) for column in zip(*steps.values(), strict=True))
