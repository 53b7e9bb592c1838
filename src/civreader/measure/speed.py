"""Simulated turns a second, on games that the built-in AI plays. `docs/speed.md` has the method."""

import functools
import hashlib
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import Any

from civreader import agents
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
DEPTH = SearchSettings.depth
DUEL = GameSettings(scenario="duel", ruleset="classic")
STANDARD = GameSettings(scenario="standard", ruleset="civ2civ3", opponent="hard")


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    started = clock()
    work()
    return clock() - started


class Workload:
    """Some turns of a game that the built-in AI plays alone, and evenly spaced positions among them."""

    def __init__(self, folder: Path, start: Game, first: int, turns: int, spacing: int) -> None:
        self.folder, self.save, self.turns = folder, folder / "start.sav", turns
        self.seat = start.world().players[start.world().status.seat].name.decode()
        start.save(self.save)
        game = self.autogame()
        if first > game.turn:
            self.play(game, first - game.turn).save(self.save)
            game = self.autogame()
        self.moments = [game.clone()]
        for _ in range(max((turns - DEPTH) // spacing, 1)):
            self.moments.append(self.play(game, min(spacing, turns)).clone())

    @staticmethod
    def play(game: Game, turns: int) -> Game:
        for _ in range(turns):
            game.step()
        return game

    def autogame(self) -> Game:
        return start_game(GameSettings(load=self.save, player=self.seat), seed=None, autoplay=True)

    @functools.cached_property
    def positions(self) -> list[Game]:
        """The `moments`, with the AI out of our seat."""
        found, path = [], self.folder / "position.sav"
        for moment in self.moments:
            moment.save(path)
            found.append(Game.load(path, player=self.seat))
        return found

    def stock(self) -> float | None:
        spent = stock.seconds_for(self.save, self.turns)
        return None if spent is None else self.turns / spent

    def exact(self) -> float:
        """The stock server's game, stepped as a roll-out steps it."""
        game, orders = self.autogame(), Orders.new()
        world = game.world()
        with rollout_functions(game) as (_, step):
            spent = seconds(lambda: [step(address(orders), address(world)) for _ in range(self.turns)])
        return self.turns / spent

    def restores(self) -> float:
        """Each comes after one played turn."""
        orders, world, spent = Orders.new(), self.moments[0].world(), 0.0
        for position in self.positions:
            with rollout_functions(position) as (reset, step):
                for seed in range(10):
                    step(address(orders), address(world))
                    spent += seconds(functools.partial(reset, seed, address(world)))
        return 10 * len(self.positions) / spent

    def fast(self, rollouts: int) -> float:
        """The same work as `exact`: the model of the built-in AI plays every side."""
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
        # Compiles, or loads what was compiled.
        Text(seed=SEED, settings=replace(settings, rollouts=1, depth=1)).act(self.positions[0])
        for position in self.positions:
            agent = Text(seed=SEED, settings=settings)
            agent.search_for(position)
            started = clock()
            orders = agent.act(position)
            spent += clock() - started
            turns += agent.simulated_turns
            signature.update(orders.given[: orders.count].tobytes())
        return turns / spent, signature.hexdigest()[:16]

    def search_best(self, rollouts: int) -> float:
        """One `best` decides at each moment in turn. The first, when it reads the manual, is not timed."""
        best: Any = agents.agent("best", seed=SEED, rollouts=rollouts, threads=1)
        first, *later = self.moments
        best.act(first)
        before = best.simulated_turns
        spent = seconds(lambda: [best.act(moment) for moment in later])
        return float((best.simulated_turns - before) / spent)


@contextmanager
def workload(start: Game, first: int, turns: int, spacing: int = DEPTH) -> Iterator[Workload]:
    with tempfile.TemporaryDirectory() as folder:
        yield Workload(Path(folder), start, first, turns, spacing)


def bench(rollouts: int, turns: int) -> dict[str, Any]:
    """The duel up to turn `turns`, and the standard game from then on, for half as long."""
    settings = SearchSettings(rollouts=rollouts, threads=1)
    with workload(start_game(DUEL, seed=SEED), 1, turns) as duel:
        search_fast, signature = duel.search(settings)
        one, two = (duel.search(replace(settings, threads=count), time.perf_counter)[0] for count in (1, 2))
        search_exact, _ = duel.search(replace(settings, simulator="exact", rollouts=min(rollouts, 8)))
        rates = {
            "stock": duel.stock(),
            "exact": duel.exact(),
            "restores": duel.restores(),
            "fast": duel.fast(rollouts),
            "search_exact": search_exact,
            "search_fast": search_fast,
            "search_best": duel.search_best(rollouts),
        }
    with workload(start_game(STANDARD, seed=SEED), turns, turns // 2, DEPTH // 2) as standard:
        rates |= {
            "stock_standard": standard.stock(),
            "exact_standard": standard.exact(),
            "fast_standard": standard.fast(rollouts),
            "search_best_standard": standard.search_best(rollouts),
        }
    return {
        **{name: rate and round(rate, 2) for name, rate in rates.items()},
        "search_fast_to_exact": round(search_fast / search_exact, 1),
        "two_threads": round(two / one, 2),
        "signature": signature,
    }


def costs(work: Workload, settings: SearchSettings) -> dict[str, Any]:
    """How large a workload's positions are, and the microseconds that a turn of them takes."""
    worlds = [moment.world().status for moment in work.moments]
    pieces = mean(int(status.city_count + status.unit_count) for status in worlds)
    fast = 1e6 / work.fast(settings.rollouts)
    return {
        "turn": int(worlds[0].turn),
        "cities_and_units": round(pieces, 1),
        "snapshot_kb": len(work.moments[-1].snapshot().snapshot.pages) >> 10,
        "fast": round(fast, 1),
        "fast_per_piece": round(fast / pieces, 2),
        "search_fast": round(1e6 / work.search(settings)[0], 1),
    }


def scaling(rollouts: int, turns: int) -> list[dict[str, Any]]:
    """A turn's cost; then with ten times the manual, the map and the players; then late in a long game."""
    rows, settings, sentences = [], SearchSettings(rollouts=rollouts, threads=1), default_manual()
    with tempfile.TemporaryDirectory() as folder:
        long_manual = Path(folder) / "manual.txt"
        long_manual.write_text("".join(f"{sentence.text}\n" for sentence in sentences) * 10, encoding="utf-8")
        for width, height, players, first, manuals in (
            (36, 28, 2, 1, (None, long_manual)),
            (112, 90, 2, 1, (None,)),
            (112, 90, 20, 1, (None,)),
            (36, 28, 2, 4 * turns + 1, (None,)),
        ):
            server = {**recipe_for("duel", 1, DEFAULT_ENGINE).settings, "xsize": width, "ysize": height}
            server |= {"aifill": players, "victories": ""}
            start = start_game(replace(DUEL, scenario="standard"), seed=SEED, server=server)
            with workload(start, first, turns) as work:
                for manual in manuals:
                    length = len(sentences) * (10 if manual else 1)
                    shape = {"tiles": width * height, "players": players, "sentences": length}
                    rows.append(shape | costs(work, replace(settings, manual=manual)))
    return rows
