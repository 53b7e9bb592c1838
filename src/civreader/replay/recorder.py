"""Writes a game's record as it is played."""

import json
import lzma
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import msgspec

from civreader.engine import Game, saves
from civreader.engine.data import ruleset_names
from civreader.manual import Sentence
from civreader.match import Match, Result
from civreader.replay.plans import plan_of
from civreader.replay.record import ACTIONS, FORMAT, VERSION, Aim, Ending, Header, Order, Quote, Turn, Why
from civreader.world import Orders

if TYPE_CHECKING:
    from civreader.explain.reasons import Reason

ALTERNATIVES = 7
"""How many of an order's alternatives are kept."""
RULESET_ENDINGS = (".ruleset", ".lua", "luadata.txt")
_NAMES = {action: name for name, action in ACTIONS.items()}


class Recorder:
    """Records `game` from its first turn. Each line is written at once, so an interruption loses no turn."""

    def __init__(self, file: BinaryIO, match: Match, game: Game, player: object = None) -> None:
        """The plan of `player` is recorded, if it is given."""
        self._agent, self._player = match.agent, player
        self._directives: set[str] | None = None
        self._file, self._game, self._turn = file, game, game.turn
        self._places: dict[Quote, int] = {}
        self._write(_header(match, game))

    def turn(self, orders: Orders | None, reasons: "Sequence[Reason]" = ()) -> None:
        """Note the turn that the game has just played."""
        known = len(self._places)
        whys, plan = tuple(map(self._why, reasons)), self._new_plan()
        given = None if orders is None else _listed(orders)
        self._write(Turn(self._turn, given, self._game.scores, tuple(self._places)[known:], whys, plan))
        self._turn = self._game.turn

    def finish(self, result: Result) -> None:
        self._write(Ending(**{name: getattr(result, name) for name in Ending.__struct_fields__}))

    def _place(self, sentence: Sentence | None) -> int | None:
        if sentence is None:
            return None
        return self._places.setdefault(Quote(sentence.id, sentence.text, sentence.section), len(self._places))

    def _new_plan(self) -> tuple[Aim, ...] | None:
        parts = None if self._player is None else plan_of(self._agent, self._player)
        if parts is None or (directives := {part.directive for part in parts}) == self._directives:
            return None
        self._directives = directives
        return tuple(
            Aim(part.directive, self._place(part.sentence), part.gain, part.instructed) for part in parts
        )

    def _why(self, reason: "Reason") -> Why:
        return Why(
            actor=reason.actor,
            id=reason.id,
            order=reason.order,
            value=reason.value,
            alternatives=tuple(reason.alternatives[:ALTERNATIVES]),
            others=len(reason.alternatives[ALTERNATIVES:]),
            sentence=self._place(reason.sentence),
            action_words=reason.action_words,
            state_words=reason.state_words,
            influence=reason.influence,
            directive=reason.directive,
            gain=reason.gain,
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
