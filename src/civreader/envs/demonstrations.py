"""An agent's games as observations and actions of `civreader/Game-v0`, in Minari's format."""

import dataclasses
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, cast

import gymnasium
import minari
import numpy as np
from minari.data_collector import EpisodeBuffer
from minari.dataset.minari_storage import MinariStorage
from numpy.typing import NDArray

from civreader.envs.menu import ROWS
from civreader.envs.observer import Offer
from civreader.envs.simulations import Exact
from civreader.envs.single import AnyGame
from civreader.envs.spaces import Observation
from civreader.errors import InputError
from civreader.files import writing
from civreader.match import Match, Side
from civreader.world import Action, Orders, Rules
from civreader.world.geometry import distance
from civreader.world.orders import AT_A_TILE, JOBS
from civreader.world.record import NONE

MOVES = (Action.GO, Action.FORTIFY, Action.SENTRY)
"""Each may stand in for another."""


class Cell(NamedTuple):
    """An order on offer, with its row and column."""

    action: int
    target: int
    detail: int
    place: tuple[int, int]


@dataclass(frozen=True)
class Demonstration:
    seed: int
    outcome: str
    steps: int
    exact: int = 0
    """How many of the agent's orders the environment offered."""
    moved: int = 0
    """How many it did not, but something near: that was played."""
    dropped: int = 0


def record(match: Match, seeds: Sequence[int], folder: Path) -> Iterator[Demonstration]:
    """Play a game for each seed, and add each to the data set as it ends."""
    options: dict[str, Any] = dataclasses.asdict(match.game) | {
        "manual": match.search.manual,
        "encoding": match.search.encoding,
    }
    options = {
        name: str(each.resolve()) if isinstance(each, Path) else each for name, each in options.items()
    }
    env, storage = cast(AnyGame, gymnasium.make("civreader/Game-v0", **options).unwrapped), None
    for seed in seeds:
        episode, summary = _play(env, dataclasses.replace(match, seed=seed))
        # Ctrl-C does not reach another thread, so it never leaves half an episode.
        with writing(folder), ThreadPoolExecutor(1) as writer:
            storage = storage or _new_storage(folder, env, match)
            writer.submit(storage.update_episodes, [episode]).result()
        yield summary


def action_for(
    rules: Rules, observation: Observation, offer: Offer, orders: Orders
) -> tuple[NDArray[np.int64], Counter[str]]:
    """The columns that come nearest to the orders, and how many orders are exact, moved and dropped."""
    cells = defaultdict(list)
    for row, count in enumerate(offer.counts):
        for column, (kind, actor, target, detail) in enumerate(offer.orders[row, 1:count].tolist(), 1):
            cells[actor].append(Cell(kind, target, detail, (row, column)))
    action, counts, products = np.zeros(ROWS, np.int64), Counter[str](), {}
    for kind, actor, target, detail in orders.given[: orders.count].tolist():
        offered = cells[actor]
        if kind == Action.BUILD:
            products[actor] = target
        elif kind == Action.BUY and actor in products:
            # The environment buys before it changes the product, so only the present one can be bought.
            offered = [cell for cell in offered if observation["choices"][cell.place][1] == products[actor]]
        gaps = [
            (gap, cell.place) for cell in offered if (gap := _gap(rules, cell, kind, target, detail)) >= 0
        ]
        if gaps:
            gap, (row, column) = min(gaps)
            action[row] = column
            counts["moved" if gap else "exact"] += 1
        else:
            counts["exact" if kind == Action.CONTINUE else "dropped"] += 1
    return action, counts


def _gap(rules: Rules, cell: Cell, kind: int, target: int, detail: int) -> float:
    """How far what is on offer is from an order: 0 if they are the same, and `NONE` if it is no stand-in."""
    if kind == cell.action == Action.RATES:
        return abs(cell.target - target) + abs(cell.detail - detail)
    if (cell.action, cell.target) == (kind, target):
        return 0
    if kind in JOBS:
        return 1 if cell.action == Action.AUTO_SETTLE else NONE
    alike = cell.action == kind or (kind in MOVES and cell.action in MOVES)
    if alike and kind in AT_A_TILE and 0 <= target < rules.map.tile_count:
        return distance(rules.map, cell.target, target) + 0.5 * (cell.action != kind)
    return NONE


def _play(env: AnyGame, match: Match) -> tuple[EpisodeBuffer, Demonstration]:
    observation, _ = env.reset(seed=match.seed)
    game = cast(Exact, env._running()).game
    if game.over:
        raise InputError("the game is over before its first turn")
    side, observations, steps = Side(match, game, match.player()), [observation], []
    counts = Counter[str]()
    while env._offers:
        decided: Orders | None = side.decide(game)
        orders = Orders.new() if decided is None else decided
        action, said = action_for(game.rules(), observations[-1], env._offers[0], orders)
        observation, reward, terminated, truncated, _ = env.step(action)
        observations.append(observation)
        steps.append((action, reward, terminated, truncated))
        counts += said
    actions, rewards, terminations, truncations = cast(Any, map(np.array, zip(*steps, strict=True)))
    episode = EpisodeBuffer(
        seed=match.seed,
        observations={key: np.stack([each[key] for each in observations]) for key in observation},
        actions=actions,
        rewards=rewards,
        terminations=terminations,
        truncations=truncations,
    )
    return episode, Demonstration(match.seed, game.outcome, len(steps), **counts)


def _new_storage(folder: Path, env: AnyGame, match: Match) -> MinariStorage:
    folder.mkdir(parents=True, exist_ok=True)
    storage = MinariStorage.new(
        folder.resolve() / "data", env.observation_space, env.action_space, env.spec, data_format="hdf5"
    )
    storage.update_metadata(
        {
            "dataset_id": f"civreader/{re.sub(r'[^A-Za-z0-9]+', '-', match.agent)}-v0",
            "minari_version": minari.__version__,
            "algorithm_name": match.agent,
            "description": json.dumps(match.settings()),
        }
    )
    return storage
