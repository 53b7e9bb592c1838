"""Play the games of a plan that a folder does not hold yet."""

import dataclasses
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from civreader import match as matches
from civreader.agents import is_best
from civreader.agents.conduct import reasons_of
from civreader.agents.instructing import understand
from civreader.arena.folder import Folder
from civreader.arena.plan import Entry, Fixture, Plan, name_and_options
from civreader.arena.pool import Failure, Task, Value
from civreader.arena.records import MEASURES, Played, stored
from civreader.arena.versus import from_seat
from civreader.directives.directive import Deed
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
    matches.Side(match, game, player).decide(game)


def play_match(match: Match, alive: Callable[[], None]) -> Result:
    game, player = match.start()
    alive()
    return matches.play(match, game, player, after_turn=lambda orders: alive())


def record_match(match: Match, alive: Callable[[], None]) -> Recorded:
    game, player = match.start()
    alive()
    file = io.BytesIO()
    recorder = Recorder(file, match, game, player)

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
    play: Task[Match, Result | Recorded | tuple[Result, Result] | Failure] = play_match,
) -> None:
    """Play what `out` lacks, seed by seed so that a partial run is paired, and record each game as it ends.

    First `start` tries each agent, in a worker: an `InputError` from it is raised here, with nothing
    recorded. Then `on_start` hears how many games are left, and `on_game` hears of each one. With
    `play=record_match`, the folder also keeps each game's record for replays. A plan for `versus` needs
    `play=play_versus`.
    """
    with Folder(out, plan) as folder:
        done = {game.fixture for game in folder.games if not (retry_failed and game.failed)}
        settings = {entry: (plan.game_of(entry.variation), plan.search_of(entry)) for entry in plan.entries}

        def match_of(entry: Entry, seed: int, rival: Entry | None = None) -> Match:
            (name, _), (game, search) = name_and_options(entry.agent), settings[entry]
            second = rival and match_of(rival, seed)
            return Match(agent=name, seed=seed, game=game, search=search, rival=second)

        left = {fixture: match_of(*fixture) for fixture in plan.fixtures() if fixture not in done}
        if not left:
            return
        _refuse_bad_instructions(left)
        # Two entries can make equal matches.
        fixtures = {id(match): fixture for fixture, match in left.items()}
        with workers as running:
            _refuse_bad_input(running, start, left)
            folder.begin()
            on_start(len(left))
            for match, result in running.map(play, left.values()):
                fixture, kept = fixtures[id(match)], {}
                if isinstance(result, Recorded):
                    kept["record"] = folder.keep(fixture.entry, fixture.seed, result.record)
                    result = result.result
                on_game(folder.append(_line(fixture, match, result) | kept))


def _refuse_bad_input(workers: Workers, start: Task[Match, None], left: dict[Fixture, Match]) -> None:
    samples: dict[Entry, Match] = {}
    for fixture, match in left.items():
        samples.setdefault(fixture.entry._replace(rollouts=0), match)
    for _, result in workers.map(start, samples.values()):
        if isinstance(result, Failure) and result.bad_input:
            raise InputError(result.reason)


def _refuse_bad_instructions(left: dict[Fixture, Match]) -> None:
    """One game speaks for all of an entry's, unless it is told of rivals or of a variant's units by name."""
    settled, seen = set[Entry](), set[Entry]()
    for fixture, match in left.items():
        for seat, (entry, side) in enumerate([(fixture.entry, match), (fixture.rival, match.rival)]):
            if entry and side and side.search.instructions and is_best(side.agent) and entry not in settled:
                game = match.first_position()
                try:
                    found = understand(
                        from_seat(game, seat) if match.rival else game, side.search.instructions
                    )
                except InputError as error:
                    where = f"names differ from game to game, and with seed {match.seed} "
                    raise InputError(f"{where * (entry in seen)}{error}") from None
                seen.add(entry)
                named = any(one.deed in (Deed.WAR, Deed.PEACE) and one.subject for one, _ in found)
                if not named and match.game.scenario != "variant":
                    settled.add(entry)


def _line(fixture: Fixture, match: Match, result: Result | tuple[Result, Result] | Failure) -> dict[str, Any]:
    first, second = result if isinstance(result, tuple) else (result, result)
    line = _side(fixture.entry, match, first, seat=0)
    if fixture.rival is not None and match.rival is not None:
        line["rival"] = _side(fixture.rival, match.rival, second, seat=1)
    return line


def _side(entry: Entry, match: Match, result: Result | Failure, *, seat: int) -> dict[str, Any]:
    # On a cluster the result's own settings name that machine's copies of the user's files.
    settings = match.settings()
    ending: dict[str, Any]
    if isinstance(result, Failure):
        ending = {"outcome": "failed", "error": result.reason, "engine": match.game.engine}
        ending |= dict.fromkeys(MEASURES) | ({"at_fault": True} if result.at_fault == seat else {})
    else:
        ending = dataclasses.asdict(result)
        settings |= {name: result.settings[name] for name in ("engine", "sight")}
    return {"agent": entry.agent, "seed": match.seed, **ending, "settings": settings, "entry": stored(entry)}
