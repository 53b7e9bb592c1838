"""Information needs: a question, and the game in which it came up."""

from dataclasses import dataclass
from pathlib import Path
from typing import cast

from civreader.engine import Game
from civreader.engine.game import start_game
from civreader.errors import InputError
from civreader.manual.decoding import clean
from civreader.retrieval.corpus import topic_records
from civreader.retrieval.formats.record import Record
from civreader.settings import MAX_SEED, GameSettings, Scenario

NEEDS = Path(__file__).with_name("needs.tsv")
_MAX_TURN = 5_000


@dataclass(frozen=True)
class Moment:
    """The start of a turn in a new game in which the built-in AI plays every seat."""

    settings: GameSettings
    seed: int
    turn: int

    def game(self) -> Game:
        """Play up to this moment."""
        game = start_game(self.settings, seed=self.seed, autoplay=True)
        while game.turn < self.turn and not game.over:
            game.step()
        return game


@dataclass(frozen=True)
class Need:
    """What a player wants to know."""

    id: str
    question: str
    position: str
    """The state of the game, in words."""
    game: Moment | Path | None
    """The state itself: a moment to play up to, or a save."""

    def save(self, folder: Path) -> Path | None:
        """The need's saved game, if it has one. That of a moment is made in `folder`, once."""
        if not isinstance(moment := self.game, Moment):
            return moment
        path = folder / f"{moment.settings.scenario}-seed{moment.seed}-turn{moment.turn}.sav"
        if not path.exists():
            moment.game().save(path)
        return path


def read_needs(path: Path = NEEDS, encoding: str | None = None) -> list[Need]:
    """Topics that may also have a `position`, and either a `save` or a `scenario`, `seed` and `turn`."""
    found = topic_records(path, more=("position", "save", "scenario", "seed", "turn"), encoding=encoding)
    return [
        Need(name, clean(record.text("text")), clean(record.fields.get("position", "")), _game(record))
        for name, record in found.items()
    ]


def _game(record: Record) -> Moment | Path | None:
    if save := record.fields.get("save"):
        return record.path.parent / save
    if not (scenario := record.fields.get("scenario")):
        return None
    try:
        settings = GameSettings(scenario=cast(Scenario, scenario))
    except InputError as error:
        raise record.refusal(str(error)) from error
    return Moment(settings, record.whole_number("seed", MAX_SEED), record.whole_number("turn", _MAX_TURN))
