"""Brings the engine to the first move of a new or a saved game."""

import functools
import os
from dataclasses import dataclass, field
from pathlib import Path

from civreader.engine.data import data_folder
from civreader.engine.library import Engine, Snapshot, blank, engine_at
from civreader.engine.scenarios import Continent, ServerSettings
from civreader.settings import EngineName


@dataclass(frozen=True, kw_only=True)
class Opening:
    """All that decides how a game begins."""

    engine: EngineName
    ruleset: Path
    save: bytes | None = None
    settings: ServerSettings = field(default_factory=dict)
    continent: Continent | None = None
    seed: int | None = None
    seats: int = 1
    """How many players the built-in AI does not play. `player` names the first."""
    player: str | None = None
    opponent: str | None = None
    autoplay: bool = False

    @property
    def has_own_ruleset(self) -> bool:
        return self.ruleset.parent != data_folder(self.engine)

    @property
    def is_stock(self) -> bool:
        """Whether no file from outside is involved."""
        return self.save is None and not self.has_own_ruleset


def open_game(opening: Opening) -> Snapshot:
    """The game at our first move, or `EngineError`."""
    start = _stock_rules(opening.engine, opening.ruleset) if opening.is_stock else blank(opening.engine)
    with engine_at(start) as engine:
        if not opening.is_stock:
            _load(engine, opening)
        for name, value in opening.settings.items():
            engine.call("cr_set", _text(name), _text(str(value)))
        if opening.continent:
            engine.call("cr_want_continent", *opening.continent)
        player, level = _text(opening.player), _text(opening.opponent)
        engine.call("cr_take_seats", opening.seats, player, level, opening.autoplay)
        if opening.seed is not None:
            engine.call("cr_reseed", opening.seed)
        engine.call("cr_begin")
        return engine.snapshot()


def _text(value: str | None) -> bytes | None:
    return None if value is None else value.replace("\0", "?").encode(errors="replace")


def _load(engine: Engine, opening: Opening) -> None:
    parent = os.fsencode(opening.ruleset.parent) if opening.has_own_ruleset else None
    engine.call("cr_boot", os.fsencode(data_folder(engine.name)), parent, os.fsencode(opening.ruleset.name))
    if opening.save is None:
        engine.call("cr_load_ruleset")
    else:
        engine.call("cr_load_save", opening.save, len(opening.save))
    engine.freeze()


@functools.lru_cache(maxsize=3)
def _stock_rules(name: EngineName, ruleset: Path) -> Snapshot:
    """One of Freeciv's own rulesets, loaded once and shared by all its new games."""
    with engine_at(blank(name)) as engine:
        _load(engine, Opening(engine=name, ruleset=ruleset))
        return engine.snapshot()
