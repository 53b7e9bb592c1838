"""`civreader play`: one game against the built-in AI."""

import dataclasses
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from pathlib import Path
from typing import Annotated, BinaryIO

from cyclopts import Parameter

from civreader import match
from civreader.cli.display import Display
from civreader.cli.output import JsonFlag, messages, print_json, results
from civreader.errors import InputError
from civreader.files import writing
from civreader.replay.recorder import Recorder
from civreader.settings import GameSettings, SearchSettings
from civreader.world import Orders

ENDINGS = {"win": "Won by conquest", "loss": "Lost", "undecided": "Undecided"}
OUTPUTS = ("record.jsonl", "final.sav", "relevance.json", "replay.html")


def play(
    *,
    agent: str = "text",
    seed: int = 0,
    game: Annotated[GameSettings, Parameter(name="*")] = GameSettings(),  # noqa: B008
    search: Annotated[SearchSettings, Parameter(name="*")] = SearchSettings(),  # noqa: B008
    out: Path | None = None,
    json: JsonFlag = False,
) -> None:
    """Play one game against Freeciv's built-in AI.

    Parameters
    ----------
    agent
        Who plays. Your own agent is package.module:Name.
    seed
        Decides the map, the dice and the search.
    out
        A folder for the game's record, its final save and a page that replays it.
    """
    if out is not None and (taken := [name for name in OUTPUTS if (out / name).exists()]):
        raise InputError(f"{out} already holds {taken[0]}: choose another folder, or remove that game")
    # A user's agent may print, and standard output is for the result.
    with redirect_stdout(sys.stderr):
        result = play_match(match.Match(agent=agent, seed=seed, game=game, search=search), out)
    if json:
        print_json(dataclasses.asdict(result))
    else:
        results.print(
            f"{ENDINGS[result.outcome]} after {result.turns} turns, "
            f"{result.score} to {result.opponent_score}."
        )
        results.print(
            f"Searched {result.simulated_turns:,} turns in {result.search_seconds:.1f} s. "
            f"Digest {result.digest}."
        )


def play_match(settings: match.Match, out: Path | None) -> match.Result:
    game, player = settings.start()
    with ExitStack() as stack:
        recorder = None
        if out is not None:
            out.mkdir(parents=True, exist_ok=True)
            recorder = Recorder(stack.enter_context(new_file(out / "record.jsonl")), settings, game)
            stack.callback(game.save, out / "final.sav")
        display = Display(settings, game, player)
        stack.enter_context(display.live)

        def after_turn(orders: Orders) -> None:
            wanted = recorder is not None or display.due()
            reasons = player.reasons() if wanted and hasattr(player, "reasons") else []
            if recorder is not None:
                recorder.turn(orders, reasons)
            display.show(reasons)

        result = match.play(settings, game, player, after_turn=after_turn)
        if out is not None and recorder is not None:
            recorder.finish(result)
            if result.turns and hasattr(player, "relevance"):
                player.relevance().save(out / "relevance.json")
    if out is not None:
        write_page(out)
    return result


@contextmanager
def new_file(path: Path) -> Iterator[BinaryIO]:
    file = path.open("xb")
    try:
        yield file
    finally:
        # Closing tries a failed write again, and this time the error names the file.
        with writing(path):
            file.close()


def write_page(out: Path) -> None:
    from civreader.replay import page, playback, record

    try:
        page.write(record.read(out / "record.jsonl"), out / "replay.html")
    except (playback.Mismatch, InputError) as error:
        # The game was played all the same, and its result is still to be printed.
        messages.print(
            f"civreader: no replay.html, since the record does not replay: {error}", soft_wrap=True
        )
