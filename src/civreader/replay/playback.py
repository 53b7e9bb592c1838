"""Plays a record's orders again in the engine, and holds the game to what the record says of it."""

import lzma
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath

from civreader.engine import Game, saves
from civreader.engine.data import ruleset_names
from civreader.engine.game import start_game
from civreader.errors import InputError
from civreader.replay.record import ACTIONS, Order, Record, Turn
from civreader.settings import DEFAULT_ENGINE
from civreader.world import Orders
from civreader.world.record import NONE

_UNPACKER_BYTES = 2**27


class Mismatch(Exception):
    """The engine does not play the game that a record claims. The message says where they part."""


def start(record: Record) -> Game:
    """The record's game at its first turn, made from the record alone."""
    settings = record.game
    with tempfile.TemporaryDirectory() as scratch:
        if record.header.save is not None:
            settings = replace(settings, load=Path(scratch, "save"))
            Path(scratch, "save").write_bytes(record.header.save)
        if record.header.ruleset is not None:
            folder = Path(scratch, "rulesets", _inside(settings.ruleset or ""))
            _unpack(record.header.ruleset, folder)
            settings = replace(settings, ruleset=str(folder))
        elif settings.ruleset is not None and settings.ruleset not in ruleset_names(
            settings.engine or DEFAULT_ENGINE
        ):
            raise InputError(f"the record lacks its ruleset, {settings.ruleset!r:.80}")
        try:
            return start_game(settings, seed=record.seed)
        except InputError as error:
            raise InputError(str(error).replace(f"{scratch}/", "the record's ")) from None


def steps(record: Record, game: Game) -> Iterator[Turn]:
    """Yield each turn, then play it in `game`, which `start` gave. Raises `Mismatch` at a false claim."""
    for played, turn in enumerate(record.turns):
        if game.over or 0 < record.game.turns <= played:
            raise Mismatch(f"the game ends after {played} turns, but the record goes on")
        _compare(f"the turn after {played} played", turn.turn, game.turn)
        yield turn
        game.step(None if turn.orders is None else _orders(turn.orders))
        _compare(f"the scores after turn {turn.turn}", turn.scores, game.scores)
    if (ending := record.ending) is not None:
        _compare("the number of turns", ending.turns, len(record.turns))
        _compare("the outcome", ending.outcome, game.outcome)
        _compare("the final scores", (ending.score, ending.opponent_score), game.scores)
        _compare("the digest", ending.digest, game.digest())


def verify(record: Record) -> None:
    """Raise `Mismatch` unless the record has a result, and its orders lead to exactly that."""
    for _ in steps(record, start(record)):
        pass
    if record.ending is None:
        raise Mismatch(f"the record stops after {len(record.turns)} turns, with no result to confirm")


def _compare(what: str, claimed: object, found: object) -> None:
    if claimed != found:
        raise Mismatch(f"for {what} the record has {claimed!r:.80}, and the engine {found!r}")


def _orders(listed: list[Order]) -> Orders:
    orders = Orders.new()
    orders.count = len(listed)
    # A number meant nothing when it was recorded, though a later action may have it now.
    orders.given[: len(listed)] = [
        (ACTIONS[action] if isinstance(action, str) else NONE, *rest) for action, *rest in listed
    ]
    return orders


def _inside(name: str) -> PurePosixPath:
    """`name` as a path that cannot leave the folder it is joined to."""
    path = PurePosixPath(name)
    if not path.parts or path.is_absolute() or ".." in path.parts or "\0" in name:
        raise InputError(f"the record's ruleset is damaged: {name!r:.80} cannot name one of its files")
    return path


def _unpack(files: dict[str, bytes], folder: Path) -> None:
    room = saves.MAX_BYTES
    for name, packed in files.items():
        path, unpacker = folder / _inside(name), lzma.LZMADecompressor(memlimit=_UNPACKER_BYTES)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            room -= path.write_bytes(unpacker.decompress(packed, room))
        except (lzma.LZMAError, OSError) as error:
            raise InputError(f"cannot unpack {name!r:.80} of the record's ruleset: {error!s:.200}") from None
        if not unpacker.eof:
            raise InputError(f"the record's ruleset is cut short, or larger than {saves.MAX_BYTES >> 20} MB")
