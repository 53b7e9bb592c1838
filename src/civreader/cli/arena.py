"""`civreader arena`: compare agents over many games."""

import dataclasses
import inspect
import math
import os
import sys
from contextlib import redirect_stdout
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any, cast

from cyclopts import App, Parameter
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn, TimeRemainingColumn

from civreader.arena.folder import read
from civreader.arena.plan import FIRST_SEED, Plan, labels, split
from civreader.arena.pool import TURN_TIMEOUT, Pool
from civreader.arena.records import Played
from civreader.arena.text import printable
from civreader.cli.flags import SearchFlags
from civreader.cli.output import JsonFlag, messages, print_json, results
from civreader.errors import InputError
from civreader.settings import GameSettings, RetrieverName, SearchSettings, check_range

arena = App(name="arena", help="Compare agents over many games.")


@dataclass(frozen=True, kw_only=True)
class UnsweptSettings(SearchFlags):
    # The arena has flags of its own for these two, which take lists.
    rollouts: Annotated[int, Parameter(parse=False)] = SearchSettings.rollouts
    retriever: Annotated[RetrieverName, Parameter(parse=False)] = SearchSettings.retriever


@dataclass(frozen=True, kw_only=True)
class ListedSettings(GameSettings):
    """Each field declared again here also takes a list, whose values the arena compares."""

    ruleset: str | None = GameSettings.ruleset
    """A ruleset's name or folder; classic in a new game. A,B plays the same seeds under both."""
    variant_manual: str = GameSettings.variant_manual  # type: ignore[assignment]
    """A variant's manual: true, swapped, shuffled or none. true,swapped plays the same seeds with both."""

    def __post_init__(self) -> None:
        """The plan checks each value."""

    def apart(self) -> tuple[GameSettings, dict[str, list[str]]]:
        """The settings with the first value of each list, and the lists."""
        texts = {name: getattr(self, name) or "" for name in inspect.get_annotations(ListedSettings)}
        lists = {name: split(text) for name, text in texts.items() if "," in text and not Path(text).is_dir()}
        firsts: dict[str, Any] = {name: values[0] for name, values in lists.items()}
        return GameSettings(**vars(self) | firsts), lists


@arena.default
def compare(
    *,
    agents: str,
    games: int,
    out: Path,
    first_seed: int = FIRST_SEED,
    game: Annotated[ListedSettings, Parameter(name="*")] = ListedSettings(),
    rollouts: str = str(SearchSettings.rollouts),
    retriever: str = SearchSettings.retriever,
    search: Annotated[UnsweptSettings, Parameter(name="*")] = UnsweptSettings(),
    versus: bool = False,
    jobs: int | None = None,
    ray: str | None = None,
    turn_timeout: float = TURN_TIMEOUT,
    retry_failed: bool = False,
    records: bool = False,
    json: JsonFlag = False,
) -> None:
    """Play every agent on the same seeds, and compare them. Run it again to go on, or to add games or agents.

    Parameters
    ----------
    agents
        Names with commas between. Your own agent is package.module:Name. One may have search options of its
        own, in square brackets after its name.
    games
        Games for each agent; with --versus, maps for each pair.
    out
        The folder for the games and the report.
    first_seed
        Games take the seeds from here up. Tune on seeds below the default.
    rollouts
        Roll-outs for each real turn, or each review of best's plan. 100,200,500 sweeps the budget.
    retriever
        What picks the sentence for each order. learned,tfidf,bm25 compares three.
    versus
        The agents play each other, on each map from both seats, and are rated.
    jobs
        Games at a time; else one for each core. The jobs share out the cores unless --threads is given.
    ray
        Play on the Ray cluster at this HOST:PORT, or auto.
    turn_timeout
        A game has hung, and fails, if one turn takes more seconds than this.
    retry_failed
        Play the folder's failed games again.
    records
        Keep each game's record, for civreader replay.
    """
    if versus and records:
        raise InputError("a record holds one agent's orders, so choose one of --versus and --records")
    shared, listed = game.apart()
    plan = Plan(
        agents=split(agents),
        games=games,
        first_seed=first_seed,
        game=shared,
        listed=listed,
        versus=versus,
        search=SearchSettings(**vars(search)),
        rollouts=_whole_numbers("rollouts", rollouts),
        retrievers=cast(list[RetrieverName], split(retriever)),
    )
    if jobs is not None:
        check_range("jobs", jobs, 1, 10_000)
    if not turn_timeout > 0:
        raise InputError(f"turn timeout must be more than 0 seconds, not {turn_timeout:g}")

    from civreader.arena.cluster import Cluster
    from civreader.arena.run import play_match, record_match, run
    from civreader.arena.versus import play_versus

    workers: Pool | Cluster
    if ray is None:
        plan, jobs = share_cores(plan, jobs, _usable_cores())
        workers = Pool(jobs, turn_timeout)
    else:
        workers = Cluster(ray, jobs, turn_timeout)
    # Ray prints its notices on standard output.
    with redirect_stdout(sys.stderr), Watcher(plan) as watcher:
        try:
            run(
                plan,
                out,
                workers,
                retry_failed=retry_failed,
                on_start=watcher.begin,
                on_game=watcher.note,
                play=play_versus if versus else record_match if records else play_match,
            )
        except KeyboardInterrupt:
            messages.print("Stopped. The finished games are kept: run the same command to go on.")
            raise
    report(out, write=True, json=json)


@arena.command
def report(folder: Path, /, *, markdown: bool = False, write: bool = False, json: JsonFlag = False) -> None:
    """Print the report on a folder's games, without playing any.

    Parameters
    ----------
    folder
        What --out was.
    markdown
        Print Markdown tables.
    write
        Also write the report's JSON, CSV and plots into the folder.
    """
    if markdown and json:
        raise InputError("choose one of --markdown and --json")
    held = read(folder)
    if not held.games:
        raise InputError(f"{folder} holds no finished game yet")

    from civreader.arena import tables
    from civreader.arena.report import summarise

    summary = summarise(held)
    # The files come first, as a reader such as `head` may cut the printing short.
    if write:
        from civreader.arena.export import export

        export(held, summary, folder)
    if json:
        print_json(summary)
    elif markdown:
        print(tables.markdown(summary))
    else:
        tables.show(summary, results)


def share_cores(plan: Plan, jobs: int | None, cores: int) -> tuple[Plan, int]:
    """Settle the number of jobs and each one's search threads, so that together they fill the cores."""
    threads = plan.search.threads
    jobs = min(jobs or max(cores // (threads or 1), 1), plan.size)
    search = dataclasses.replace(plan.search, threads=threads or max(cores // jobs, 1))
    return dataclasses.replace(plan, search=search), jobs


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _whole_numbers(name: str, text: str) -> list[int]:
    try:
        return [int(part) for part in split(text)]
    except ValueError:
        raise InputError(f"{name} must be whole numbers with commas between, not {text!r}") from None


class Watcher(Progress):
    """A bar with the time left in a terminal, and a line a game in a log. Failures show in both."""

    def __init__(self, plan: Plan) -> None:
        super().__init__(
            "{task.description}",
            BarColumn(),
            MofNCompleteColumn(),
            TimeElapsedColumn(),
            "left",
            TimeRemainingColumn(),
            console=messages,
            disable=not messages.is_terminal,
            transient=True,
            refresh_per_second=2,
            # A game can take longer than Rich's usual window.
            speed_estimate_period=math.inf,
        )
        self._labels = labels(plan.entries)
        self._bar = self.add_task("Checking the agents", total=None)

    def begin(self, games: int) -> None:
        self.reset(self._bar, total=games, description="Playing")
        self.advance(self._bar, 0)

    def note(self, game: Played) -> None:
        self.advance(self._bar)
        if self.disable or game.failed:
            (bar,) = self.tasks
            ending = f"failed, {game.error}" if game.failed else f"{game.outcome} after {game.turns} turns"
            who = " against ".join(self._labels[entry] for entry in (game.entry, game.rival) if entry)
            line = f"{bar.completed:.0f}/{bar.total} {who}, seed {game.seed}: {ending}"
            left = timedelta(seconds=bar.time_remaining or 0)
            messages.print(printable(f"{line}; {left} left"), soft_wrap=True)
