"""The folder of `play --out`: a game's record, its last position, and its page."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Self

from civreader.agents import Agent
from civreader.agents.conduct import Explainer
from civreader.engine import Game
from civreader.errors import InputError
from civreader.files import writing
from civreader.match import Match, Result
from civreader.replay import page, record
from civreader.replay.frames import Camera, assembled
from civreader.replay.recorder import Recorder
from civreader.world import Orders

if TYPE_CHECKING:
    from civreader.explain.reasons import Reason

FILES = RECORD, SAVE, RELEVANCE, PAGE = "record.jsonl", "final.sav", "relevance.json", "replay.html"


def check_free(folder: Path) -> None:
    if taken := [name for name in FILES if (folder / name).exists()]:
        raise InputError(f"{folder} already holds {taken[0]}: choose another folder, or remove that game")


class Keeper:
    """Records a game and takes its frames as it is played. The end of the `with` block writes the rest."""

    def __init__(self, folder: Path, match: Match, game: Game, player: Agent) -> None:
        self._folder, self._match, self._game, self._player = folder, match, game, player
        self._result: Result | None = None
        self._camera = Camera(game)
        self._frames = [self._camera.shoot()]

    def __enter__(self) -> Self:
        self._folder.mkdir(parents=True, exist_ok=True)
        self._file = (self._folder / RECORD).open("xb")
        with ExitStack() as undo:
            undo.callback(self._close)
            self._recorder = Recorder(self._file, self._match, self._game, self._player)
            undo.pop_all()
        return self

    def turn(self, orders: Orders, reasons: "Sequence[Reason]") -> None:
        self._recorder.turn(orders, reasons)
        self._frames.append(self._camera.shoot())

    def finish(self, result: Result) -> None:
        self._recorder.finish(result)
        self._result = result

    def __exit__(self, *exception: object) -> None:
        try:
            self._game.save(self._folder / SAVE)
        finally:
            self._close()
        if self._result is None:
            return
        if self._result.turns and isinstance(self._player, Explainer) and hasattr(self._player, "relevance"):
            self._player.relevance().save(self._folder / RELEVANCE)
        shown = assembled(record.read(self._folder / RECORD), self._camera, self._frames)
        page.publish(shown, self._folder / PAGE)

    def _close(self) -> None:
        # Closing tries a failed write again, and this time the error names the file.
        with writing(self._folder / RECORD):
            self._file.close()
