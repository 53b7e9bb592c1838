"""Play the games of a plan that a folder does not hold yet."""

import dataclasses
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from civreader import match as matches
from civreader.agents.conduct import orders_from, reasons_of
from civreader.arena.folder import Folder
from civreader.arena.plan import Plan
from civreader.arena.pool import Failure, Task, Value
from civreader.arena.records import MEASURES, Played
from civreader.errors import InputError
from civreader.match import Match, Result
from civreader.replay.recorder import Recorder
from civreader.world import Orders


class Workers(Protocol):
    """Where games run: a `Pool` or a `Cluster`."""

    def map(
        self, task: Task[Match, Value], items: Iterable[Match], /
    ) -> Iterator[tuple[Match, Value | Failure]]: ...


class Recorded(NamedTuple):
    """A result with the game's record, which comes back from the worker since that may have another disk."""

    result: Result
    record: bytes


def start_match(match: Match, alive: Callable[[], None]) -> None:
    """Take the first turn's decision. This also keeps compiling out of the recorded search times."""
    game, player = match.start()
    alive()
    orders_from(player, game)


def play_match(match: Match, alive: Callable[[], None]) -> Result:
    game, player = match.start()
    alive()
    return matches.play(match, game, player, after_turn=lambda orders: alive())


def record_match(match: Match, alive: Callable[[], None]) -> Recorded:
    game, player = match.start()
    alive()
    file = io.BytesIO()
    recorder = Recorder(file, match, game)

    def after_turn(orders: Orders) -> None:
        recorder.turn(orders, reasons_of(player))
        alive()

    result = matches.play(match, game, player, after_turn=after_turn)
    recorder.finish(result)
    return Recorded(result, file.getvalue())


def run(
    plan: Plan,
    out: Path,
    workers: AbstractContextManager[Workers],
    *,
    retry_failed: bool = False,
    on_start: Callable[[int], None] = lambda games: None,
    on_game: Callable[[Played], None] = lambda game: None,
    start: Task[Match, None] = start_match,
    play: Task[Match, Result | Recorded] = play_match,
) -> None:
    """Play what `out` lacks, seed by seed so that a partial run is paired, and record each game as it ends.

    First `start` tries each agent, in a worker: an `InputError` from it is raised here, with nothing
    recorded. Then `on_start` hears how many games are left, and `on_game` hears of each one. With
    `play=record_match`, the folder also keeps each game's record for replays.
    """
    with Folder(out, plan) as folder:
        done = {(game.entry, game.seed) for game in folder.games if not (retry_failed and game.failed)}
        searches = {entry: plan.search_of(entry) for entry in plan.entries}
        left = [
            Match(agent=entry.agent, seed=seed, game=plan.game, search=search)
            for seed in plan.seeds
            for entry, search in searches.items()
            if (entry, seed) not in done
        ]
        if not left:
            return
        with workers as running:
            _refuse_bad_input(running, start, left)
            folder.begin()
            on_start(len(left))
            for match, result in running.map(play, left):
                if isinstance(result, Recorded):
                    line = _line(match, result.result) | {"record": folder.keep(match, result.record)}
                else:
                    line = _line(match, result)
                on_game(folder.append(line))


def _refuse_bad_input(workers: Workers, start: Task[Match, None], left: list[Match]) -> None:
    samples: dict[tuple[str, str], Match] = {}
    for match in left:
        samples.setdefault((match.agent, match.search.retriever), match)
    for _, result in workers.map(start, samples.values()):
        if isinstance(result, Failure) and result.bad_input:
            raise InputError(result.reason)


def _line(match: Match, result: Result | Failure) -> dict[str, Any]:
    if isinstance(result, Failure):
        ending = {
            "outcome": "failed",
            "error": result.reason,
            "engine": match.game.engine,
            **dict.fromkeys(MEASURES),
        }
    else:
        ending = dataclasses.asdict(result)
    # On a cluster the result's own settings name that machine's copies of the user's files.
    settings = match.settings() | {"engine": ending["engine"]}
    return {"agent": match.agent, "seed": match.seed, **ending, "settings": settings}
