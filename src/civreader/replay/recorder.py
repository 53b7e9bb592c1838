"""Writes a game's record as it is played."""

import json
import lzma
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import msgspec

from civreader.engine import Game, saves
from civreader.engine.data import ruleset_names
from civreader.match import Match, Result
from civreader.replay.record import ACTIONS, FORMAT, VERSION, Ending, Header, Order, Quote, Turn, Why
from civreader.world import Orders

if TYPE_CHECKING:
    from civreader.explain.reasons import Reason

ALTERNATIVES = 7
"""How many of an order's alternatives are kept."""
RULESET_ENDINGS = (".ruleset", ".lua", "luadata.txt")
_NAMES = {action: name for name, action in ACTIONS.items()}


class Recorder:
    """Records `game` from its first turn. Each line is written at once, so an interruption loses no turn."""

    def __init__(self, file: BinaryIO, match: Match, game: Game) -> None:
        self._file, self._game, self._turn = file, game, game.turn
        self._places: dict[Quote, int] = {}
        self._write(_header(match, game))

    def turn(self, orders: Orders | None, reasons: "Sequence[Reason]" = ()) -> None:
        """Note the turn that the game has just played."""
        known = len(self._places)
        whys = tuple(map(self._why, reasons))
        given = None if orders is None else _listed(orders)
        self._write(Turn(self._turn, given, self._game.scores, tuple(self._places)[known:], whys))
        self._turn = self._game.turn

    def finish(self, result: Result) -> None:
        self._write(Ending(**{name: getattr(result, name) for name in Ending.__struct_fields__}))

    def _why(self, reason: "Reason") -> Why:
        place = None
        if (sentence := reason.sentence) is not None:
            quote = Quote(sentence.id, sentence.text, sentence.section)
            place = self._places.setdefault(quote, len(self._places))
        return Why(
            actor=reason.actor,
            id=reason.id,
            order=reason.order,
            value=reason.value,
            alternatives=tuple(reason.alternatives[:ALTERNATIVES]),
            others=len(reason.alternatives[ALTERNATIVES:]),
            sentence=place,
            action_words=reason.action_words,
            state_words=reason.state_words,
        )

    def _write(self, line: Header | Turn | Ending) -> None:
        # A user's agent may give NumPy's numbers.
        encoded = msgspec.json.encode(line, enc_hook=lambda number: number.item())
        # In ASCII, a line can be torn anywhere and the file is still text.
        self._file.write(json.dumps(json.loads(encoded), separators=(",", ":")).encode() + b"\n")
        self._file.flush()


def _listed(orders: Orders) -> list[Order]:
    given = orders.given[: max(orders.count, 0)].tolist()
    return [(_NAMES.get(action, action), actor, target, detail) for action, actor, target, detail in given]


def _header(match: Match, game: Game) -> Header:
    settings: dict[str, Any] = match.settings() | {"engine": game.engine}
    save = None if match.game.load is None else lzma.compress(saves.read(Path(match.game.load)))
    ruleset = None
    if game.ruleset not in ruleset_names(game.engine):
        folder, settings["ruleset"] = Path(game.ruleset), game.ruleset
        files = [file for file in sorted(folder.rglob("*")) if file.name.endswith(RULESET_ENDINGS)]
        ruleset = {file.relative_to(folder).as_posix(): lzma.compress(file.read_bytes()) for file in files}
    # A record is for passing on, so it names files without saying where they were.
    for name in ("load", "ruleset", "manual", "parser"):
        if settings[name] is not None:
            settings[name] = Path(settings[name]).name.encode(errors="replace").decode()
    return Header(FORMAT, VERSION, settings, save, ruleset)
