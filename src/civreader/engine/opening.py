"""Brings the engine to the first move of a new or a saved game."""

import functools
import os
import pickle
import signal
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

from civreader.engine.data import data_folder
from civreader.engine.library import Engine, Snapshot, engine_at
from civreader.engine.scenarios import Continent, ServerSettings
from civreader.errors import EngineError

TRIAL_SECONDS = 120
_TRIAL_TURN_SECONDS = 5


@dataclass(frozen=True, kw_only=True)
class Opening:
    """All that decides how a game begins."""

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
        return self.ruleset.parent != data_folder()


def open_game(opening: Opening) -> Snapshot:
    """The game at our first move, or `EngineError`. Files from outside are first tried in another process."""
    if opening.save is not None or opening.has_own_ruleset:
        _try_in_child(opening)
    return _open_here(opening)


def _open_here(opening: Opening) -> Snapshot:
    is_stock = opening.save is None and not opening.has_own_ruleset
    with engine_at(_stock_rules(opening.ruleset) if is_stock else None) as engine:
        if not is_stock:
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
    engine.call("cr_boot", os.fsencode(data_folder()), parent, os.fsencode(opening.ruleset.name))
    if opening.save is None:
        engine.call("cr_load_ruleset")
    else:
        engine.call("cr_load_save", opening.save, len(opening.save))
    engine.freeze()


@functools.lru_cache(maxsize=3)
def _stock_rules(ruleset: Path) -> Snapshot:
    """One of Freeciv's own rulesets, loaded once and shared by all its new games."""
    with engine_at() as engine:
        _load(engine, Opening(ruleset=ruleset))
        return engine.snapshot()


def _try_in_child(opening: Opening) -> None:
    """Freeciv trusts its files, and a damaged one can crash it. Let that happen where it does no harm."""
    code = f"import sys; sys.path[:] = {list(map(str, sys.path))!r}; from {__name__} import _trial; _trial()"
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-c", code],
            input=pickle.dumps(opening),
            capture_output=True,
            timeout=TRIAL_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise EngineError(f"Freeciv did not get through it in {TRIAL_SECONDS} seconds") from None
    if child.returncode < 0 and child.returncode != -signal.SIGALRM:
        raise EngineError(f"it is damaged, and crashes Freeciv ({signal.strsignal(-child.returncode)})")
    if child.returncode > 0:
        raise EngineError(child.stderr.decode(errors="replace").strip())


def _trial() -> None:
    """The child's part. It does all that a game does, since much damage shows only after loading."""
    from civreader.world import Rules, World
    from civreader.world.record import address

    rules, world = Rules.new(), World.new()
    try:
        start = _open_here(pickle.load(sys.stdin.buffer))
        with engine_at(start) as engine, Path(os.devnull).open("wb") as nowhere:
            engine.call("cr_export_rules", address(rules))
            engine.call("cr_export_world", address(world))
            engine.call("cr_save", nowhere.fileno())
            # With hundreds of cities a turn can take minutes, so running out of time here is a pass.
            signal.alarm(_TRIAL_TURN_SECONDS)
            engine.call("cr_play_turn")
    except EngineError as error:
        sys.exit(str(error))
