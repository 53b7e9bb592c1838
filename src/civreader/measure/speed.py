"""Simulated turns a second, over turns 1 to 100 of one duel. `docs/simulator.md` has the method."""

import functools
import hashlib
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from civreader.agents.reading import Text
from civreader.engine import Game, stock
from civreader.engine.access import rollout_functions
from civreader.engine.game import start_game
from civreader.engine.scenarios import recipe_for
from civreader.guide import default_manual
from civreader.measure.games import prepared
from civreader.measure.idle import play_alone
from civreader.model.paths import forget_paths
from civreader.model.turn import copy_world
from civreader.rollout.records import Worker
from civreader.rollout.simulators import Fast
from civreader.settings import DEFAULT_ENGINE, GameSettings, SearchSettings
from civreader.world import Orders
from civreader.world.record import NONE, address

SEED = 100_000
TURNS = 100
DEPTH = SearchSettings.depth


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    started = clock()
    work()
    return clock() - started


class Workload:
    """One game that the built-in AI plays against itself, and the position at the start of each 20 turns."""

    def __init__(self, folder: Path, start: Game) -> None:
        self.save = folder / "start.sav"
        start.save(self.save)
        self.seat = start.world().players[start.world().status.seat].name.decode()
        game, self.positions = self.autogame(), []
        for turn in range(TURNS):
            if turn % DEPTH == 0:
                game.save(folder / "position.sav")
                self.positions.append(Game.load(folder / "position.sav", player=self.seat))
            game.step()

    def autogame(self) -> Game:
        return start_game(GameSettings(load=self.save), seed=None, autoplay=True)

    def stock(self) -> float | None:
        spent = stock.seconds_for(self.save, TURNS)
        return None if spent is None else TURNS / spent

    def exact(self) -> dict[str, float]:
        """The stock server's game, stepped as a roll-out steps it; and restores after one played turn."""
        game, orders = self.autogame(), Orders.new()
        world = game.world()
        with rollout_functions(game) as (_, step):
            spent = seconds(lambda: [step(address(orders), address(world)) for _ in range(TURNS)])
        restoring = 0.0
        for position in self.positions:
            with rollout_functions(position) as (reset, step):
                for seed in range(10):
                    step(address(orders), address(world))
                    restoring += seconds(lambda seed=seed: reset(seed, address(world)))  # type: ignore[misc]
        return {"exact": TURNS / spent, "restores": 10 * len(self.positions) / restoring}

    def fast(self, rollouts: int) -> float:
        """The same work as `exact`: the model of the built-in AI plays both sides."""
        worker, spent = Worker.new(), 0.0
        sandbox = worker.sandbox
        for position in self.positions:
            rules = position.rules()
            parts = Fast(rules).reset(), Fast(rules).step()
            worker.reset[:], worker.step[:] = (part.slots() for part in parts)
            copy_world(rules, sandbox.start, prepared(position))
            sandbox.start.status.seat = NONE
            forget_paths(sandbox.paths)
            play_alone(rules, worker, 0, DEPTH)
            spent += seconds(functools.partial(play_alone, rules, worker, rollouts, DEPTH))
        return len(self.positions) * rollouts * DEPTH / spent

    def search(
        self, settings: SearchSettings, clock: Callable[[], float] = time.process_time
    ) -> tuple[float, str]:
        """The `text` agent's rate, learning included, and a hash of its orders."""
        turns, spent, signature = 0, 0.0, hashlib.sha256()
        for position in self.positions:
            agent = Text(seed=SEED, settings=replace(settings, rollouts=1, depth=1))
            agent.act(position)  # compiles, or loads what was compiled
            agent = Text(seed=SEED, settings=settings)
            agent.search_for(position)
            started = clock()
            orders = agent.act(position)
            spent += clock() - started
            turns += agent.simulated_turns
            signature.update(orders.given[: orders.count].tobytes())
        return turns / spent, signature.hexdigest()[:16]


@contextmanager
def workload(server: dict[str, str | int] | None = None) -> Iterator[Workload]:
    with tempfile.TemporaryDirectory() as folder:
        settings = GameSettings(scenario="standard" if server else "duel", ruleset="classic")
        yield Workload(Path(folder), start_game(settings, seed=SEED, server=server))


def bench(rollouts: int) -> dict[str, Any]:
    settings = SearchSettings(rollouts=rollouts, threads=1)
    with workload() as duel:
        search_fast, signature = duel.search(settings)
        one, two = (duel.search(replace(settings, threads=count), time.perf_counter)[0] for count in (1, 2))
        rates = {
            "stock": duel.stock(),
            **duel.exact(),
            "fast": duel.fast(rollouts),
            "search_exact": duel.search(replace(settings, simulator="exact", rollouts=min(rollouts, 8)))[0],
            "search_fast": search_fast,
        }
    rounded = {name: rate and round(rate, 1) for name, rate in rates.items()}
    return {**rounded, "two_threads": round(two / one, 2), "signature": signature}


def scaling(rollouts: int) -> list[dict[str, Any]]:
    """Microseconds a turn on a map ten times larger, and with a manual ten times longer."""
    rows, settings = [], SearchSettings(rollouts=rollouts, threads=1)
    with tempfile.TemporaryDirectory() as folder:
        long_manual = Path(folder) / "manual.txt"
        long_manual.write_text(
            "".join(f"{sentence.text}\n" for sentence in default_manual()) * 10, encoding="utf-8"
        )
        for width, height, manuals in ((36, 28, (None, long_manual)), (112, 90, (None,))):
            server = {**recipe_for("duel", 1, DEFAULT_ENGINE).settings, "xsize": width, "ysize": height}
            with workload(server) as game:
                worlds = [position.world().status for position in game.positions]
                pieces = sum(int(status.city_count + status.unit_count) for status in worlds) / len(worlds)
                rows += [
                    {
                        "tiles": width * height,
                        "cities_and_units": pieces,
                        "sentences": len(default_manual()) * (10 if manual else 1),
                        "fast": round(1e6 / game.fast(rollouts), 1),
                        "search_fast": round(1e6 / game.search(replace(settings, manual=manual))[0], 1),
                    }
                    for manual in manuals
                ]
    return rows
