"""The record of a game: JSON Lines, with a header, a line for each turn, and the result. See `docs/formats.md`."""

import base64
import dataclasses
import json
import lzma
from pathlib import Path
from typing import Any, TextIO

from civreader.engine import Game, saves
from civreader.match import Match, Result
from civreader.search.explaining import Reason
from civreader.world import Action, Orders

FORMAT = "civreader-record"
VERSION = 1


class Recorder:
    """Writes each line at once, so an interrupted game keeps the turns it played."""

    def __init__(self, file: TextIO, match: Match) -> None:
        self.file = file
        header: dict[str, Any] = {"format": FORMAT, "version": VERSION, "settings": match.settings()}
        if match.game.load is not None:
            header["save"] = base64.b64encode(lzma.compress(saves.read(Path(match.game.load)))).decode()
        self.write(header)

    def turn(self, game: Game, orders: Orders, reasons: list[Reason]) -> None:
        """Note the turn that `game` has just played."""
        given = orders.given[: orders.count].tolist()
        self.write(
            {
                "orders": [[action_name(action), *rest] for action, *rest in given],
                "scores": game.scores,
                "reasons": [dataclasses.asdict(reason) for reason in reasons],
            }
        )

    def finish(self, result: Result) -> None:
        self.write({"result": dataclasses.asdict(result)})

    def write(self, line: dict[str, Any]) -> None:
        print(json.dumps(line, separators=(",", ":")), file=self.file, flush=True)


def action_name(action: int) -> str | int:
    """A number that is no action stays a number: the engine ignored it."""
    return Action(action).name.lower() if 0 <= action < len(Action) else action
