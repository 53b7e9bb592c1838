"""`civreader replay`: a game's record as a web page, and the check that it is true."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from civreader.cli.output import JsonFlag, messages, print_json, results
from civreader.errors import InputError
from civreader.replay import page, playback
from civreader.replay.record import Record, read


def replay(
    record: Path,
    /,
    *,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
    verify: bool = False,
    json: JsonFlag = False,
) -> int:
    """Play a record's orders again in the engine, and write a page that shows the game.

    Parameters
    ----------
    record
        A record.jsonl from play --out, or a record from arena --records.
    output
        The page to write; else one beside the record.
    verify
        Confirm the record's result and digest, or exit with 1. Writes no page unless -o is given.
    """
    game = read(record)
    if output is None and not verify:
        output = record.with_name("replay.html" if record.name == "record.jsonl" else f"{record.stem}.html")
    replaces = output is not None and _holds_page(output)
    try:
        if verify:
            playback.verify(game)
        if output is not None:
            page.write(game, output)
    except playback.Mismatch as error:
        messages.print(f"civreader: {record} does not verify: {error}", soft_wrap=True)
        if json:
            print_json(_summary(game) | {"verified": False, "page": None, "error": str(error)})
        return 1
    if json:
        print_json(_summary(game) | {"verified": game.ending is not None, "page": output and str(output)})
        return 0
    if (ending := game.ending) is None:
        messages.print(f"The record stops after {len(game.turns)} turns, with no result.")
    else:
        claim = f"{ending.outcome} after {ending.turns} turns, {ending.score} to {ending.opponent_score}"
        results.print(f"Verified: {claim}. Digest {ending.digest}.", soft_wrap=True)
    if output is not None:
        results.print(f"{'Replaced' if replaces else 'Wrote'} {output}", soft_wrap=True)
    return 0


def _holds_page(path: Path) -> bool:
    """Whether an earlier page is at `path`, which a record can give again. Anything else there is refused."""
    if not path.exists() or (path.is_file() and path.stat().st_size == 0):
        return False
    if not path.is_file() or not page.is_page(path):
        raise InputError(f"{path} exists and is not a replay page: choose another file with -o")
    return True


def _summary(game: Record) -> dict[str, object]:
    ending = game.ending
    return {
        "turns": len(game.turns),
        "outcome": ending and ending.outcome,
        "digest": ending and ending.digest,
    }
