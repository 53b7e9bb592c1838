"""The record of a game, and its reader: JSON Lines with a header, a line a turn, and the result.

`docs/replay.md` gives the format. Anyone may have made a record, so no file or agent it names is opened.
"""

import dataclasses
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from civreader.engine.access import AUTOPLAY
from civreader.errors import InputError
from civreader.files import check_version, numbered_lines
from civreader.settings import MAX_SEED, GameSettings
from civreader.world.orders import MAX_ORDERS, Action

FORMAT = "civreader-record"
VERSION = 3
MAX_BYTES = 128 * 2**20
ACTIONS = {action.name.lower(): int(action) for action in Action} | {"autoplay": AUTOPLAY}

Whole = Annotated[int, msgspec.Meta(ge=-(2**31), lt=2**31)]
Count = Annotated[int, msgspec.Meta(ge=0)]
Order = tuple[str | Whole, Whole, Whole, Whole]
"""Action, actor, target and detail. An action goes by name; a number is one that the engine ignored."""


class Strict(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A JSON object with these keys, of these types, and no others."""


class Header(Strict, frozen=True):
    format: str
    version: Annotated[int, msgspec.Meta(ge=1)]
    settings: dict[str, str | int | float | bool | list[str] | None]
    save: bytes | None = None
    """The save that the game began from, packed with xz."""
    ruleset: dict[str, bytes] | None = None
    """The files of a ruleset that does not come with Freeciv, each packed with xz, by relative path."""


class Quote(Strict, frozen=True):
    """A sentence of the manual."""

    id: int
    text: str
    section: str = ""


class Why(Strict, frozen=True):
    """What an agent said of one order. A value that was not a finite number is `None`."""

    actor: str
    id: Whole
    order: str
    value: float | None
    alternatives: tuple[tuple[str, float | None], ...] = ()
    others: Count = 0
    """How many worse alternatives were left out."""
    sentence: Count | None = None
    """A place in `Record.sentences`."""
    action_words: tuple[Count, ...] = ()
    state_words: tuple[Count, ...] = ()
    influence: Literal["followed", "related"] | None = None
    directive: str | None = None
    """The part of the plan without which the order would have been another."""
    gain: float | None = None


class Aim(Strict, frozen=True):
    """A part of a plan."""

    directive: str
    sentence: Count | None = None
    gain: float | None = None
    """What roll-outs had measured for it, in percent."""
    instructed: bool = False


class Turn(Strict, frozen=True, tag="turn", tag_field="line"):
    turn: Whole
    orders: Annotated[list[Order], msgspec.Meta(max_length=MAX_ORDERS)] | None
    """`None` for a step without orders, in which not even units that have one move."""
    scores: tuple[Whole, Whole]
    sentences: tuple[Quote, ...] = ()
    """Those that no earlier turn used."""
    reasons: tuple[Why, ...] = ()
    plan: tuple[Aim, ...] | None = None
    """Given on the first turn of an agent that has one, and whenever its directives change."""

    def __post_init__(self) -> None:
        for action, *_ in self.orders or ():
            if isinstance(action, str) and action not in ACTIONS:
                raise ValueError(f"unknown action {action!r:.40}")


class Ending(Strict, frozen=True, tag="result", tag_field="line"):
    outcome: Literal["win", "loss", "undecided"]
    turns: Count
    score: Whole
    opponent_score: Whole
    simulated_turns: Count
    search_seconds: float
    digest: str


class _Mark(msgspec.Struct):
    """What the first line has in every version of the format."""

    format: Literal["civreader-record"]
    version: int


class _Player(msgspec.Struct):
    agent: str
    seed: Annotated[int, msgspec.Meta(ge=0, le=MAX_SEED)]


@dataclass(frozen=True, kw_only=True)
class Record:
    """A record that is well formed. Whether it is true is for `playback` to find."""

    header: Header
    agent: str
    seed: int
    game: GameSettings
    """Its `load` and `ruleset` are only names: the files are in the header."""
    turns: list[Turn] = dataclasses.field(default_factory=list)
    sentences: list[Quote] = dataclasses.field(default_factory=list)
    ending: Ending | None = None
    """An interrupted game has none."""


def read(path: Path) -> Record:
    """The record in a file, less a last line that an interruption tore. Other damage is an `InputError`."""
    content = _content(path)
    lines = numbered_lines(content)
    number, line = next(lines)
    try:
        version = msgspec.json.decode(line[0], type=_Mark).version
    except (ValueError, RecursionError):
        raise InputError(f"{path} is not a civreader record, or its first line is damaged") from None
    check_version(path, FORMAT, version, VERSION)
    decoder = msgspec.json.Decoder(Turn | Ending)
    try:
        record = _begin(msgspec.json.decode(line[0], type=Header))
        for number, line in lines:  # noqa: B007
            if record.ending is not None:
                raise ValueError("it comes after the result")
            if line.end() == len(content) and not _is_json(line[0]):
                break
            record = _extend(record, decoder.decode(line[0]))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}, line {number}, is damaged: {str(error)!r:.300}") from None
    return record


def _content(path: Path) -> bytes:
    """The file in UTF-8."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a file: name a game's record.jsonl")
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path} is larger than a record may be, {MAX_BYTES >> 20} MiB")
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    try:
        content = content.decode(json.detect_encoding(content)).encode()
    except UnicodeError:
        raise InputError(f"{path} is not a civreader record: it is not text") from None
    if not content.strip():
        raise InputError(f"{path} is empty")
    return content


def _is_json(line: bytes) -> bool:
    try:
        msgspec.json.decode(line, type=msgspec.Raw)
    except ValueError:
        return False
    return True


def _begin(header: Header) -> Record:
    player = msgspec.convert(header.settings, _Player)
    # Version 1 names no engine.
    game = msgspec.convert(
        {"engine": "3.0"} | header.settings, GameSettings, dec_hook=lambda kind, value: Path(value)
    )
    if (game.load is None) != (header.save is None):
        raise ValueError("the settings and the header disagree on whether the game began from a save")
    return Record(header=header, agent=player.agent, seed=player.seed, game=game)


def _extend(record: Record, line: Turn | Ending) -> Record:
    if isinstance(line, Ending):
        return dataclasses.replace(record, ending=line)
    record.turns.append(line)
    record.sentences.extend(line.sentences)
    for sentence in [why.sentence for why in line.reasons] + [aim.sentence for aim in line.plan or ()]:
        if sentence is not None and sentence >= len(record.sentences):
            raise ValueError(f"no line so far gives sentence {sentence}")
    return record
