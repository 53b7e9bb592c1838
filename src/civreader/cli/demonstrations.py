"""`civreader demonstrations`: an agent's games as a data set for offline learning."""

import dataclasses
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from civreader.agents import BUILTIN
from civreader.cli.flags import SearchFlags
from civreader.cli.output import JsonFlag, counting, fresh_file, print_json, results
from civreader.errors import InputError
from civreader.match import Match
from civreader.settings import GameSettings, seed_range


def demonstrations(
    *,
    out: Path,
    agent: str = "best",
    games: int = 10,
    first_seed: int = 0,
    game: Annotated[GameSettings, Parameter(name="*")] = GameSettings(),  # noqa: B008
    search: Annotated[SearchFlags, Parameter(name="*")] = SearchFlags(),  # noqa: B008
    json: JsonFlag = False,
) -> None:
    """Write an agent's games as observations and actions of civreader/Game-v0, in Minari's format.

    Parameters
    ----------
    out
        A folder for the data set.
    agent
        Who plays, under fair sight unless --sight says otherwise. Your own agent is package.module:Name.
    games
        How many games to play.
    first_seed
        The first game's seed; the others follow it.
    """
    seeds = seed_range(first_seed, games)
    if agent in ("builtin", BUILTIN):
        raise InputError("Freeciv's own AI gives no orders that could be recorded: choose another agent")
    sight = search.sight or ("full" if search.simulator == "exact" else "fair")
    match = Match(agent=agent, seed=first_seed, game=game, search=dataclasses.replace(search, sight=sight))
    with redirect_stdout(sys.stderr):
        match.start()  # What it refuses is refused before the folder is made.
    try:
        from civreader.envs.demonstrations import record
    except ModuleNotFoundError as error:
        raise InputError("this command needs an extra: pip install 'civreader[offline]'") from error
    fresh_file(out / "data")
    played = []
    # A user's agent may print, and standard output is for the result.
    with redirect_stdout(sys.stderr), counting("games", games) as advance:
        for demonstration in record(match, seeds, out):
            played.append(dataclasses.asdict(demonstration))
            advance()
    if json:
        print_json(played)
        return
    steps, exact, moved, dropped = (
        sum(each[key] for each in played) for key in ("steps", "exact", "moved", "dropped")
    )
    wins = sum(each["outcome"] == "win" for each in played)
    results.print(f"Wrote {games} games ({wins} won) with {steps:,} steps to {out}.")
    results.print(
        f"Orders: {exact:,} as given, {moved:,} moved to the nearest on offer, {dropped:,} dropped."
    )
