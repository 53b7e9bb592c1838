"""A game of real Freeciv."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from civreader.engine import saves
from civreader.engine.access import Origin, Position, apply_orders, changing, reading, save_text, true_rules
from civreader.engine.adjustments import adjusted, check_players
from civreader.engine.data import (
    DEFAULT_RULESET,
    data_folder,
    engine_for_ruleset,
    ruleset_folder,
    ruleset_names,
)
from civreader.engine.library import Outcome, engine_at
from civreader.engine.opening import Opening, open_game
from civreader.engine.scenarios import ServerSettings, recipe_for
from civreader.engine.trial import try_in_child
from civreader.errors import EngineError, InputError
from civreader.settings import (
    MAX_SEED,
    Assignments,
    EngineName,
    GameSettings,
    Level,
    Scenario,
    Sight,
    VariantManual,
    assignments,
    check_choice,
    check_range,
)

# The records are imported where they are used, so that finding the data folder does not load NumPy.
if TYPE_CHECKING:
    from civreader.interface.choices import Choice
    from civreader.world import Orders, Rules, World


class Game:
    """A game in which one seat is ours and the built-in AI plays the rest.

    Any number can live in a process and be used from any thread; they take turns in the engines.
    A method that raises `EngineError` or `KeyboardInterrupt` leaves its game as it was.
    """

    def __init__(self, position: Position) -> None:
        """Use `new` or `load`."""
        self._position = position

    @classmethod
    def new(
        cls,
        scenario: Scenario = "duel",
        *,
        seed: int = 0,
        ruleset: str | None = None,
        opponent: Level | None = None,
        engine: EngineName | None = None,
        players: int | None = None,
        map_size: int | None = None,
        set: Assignments = (),
        variant_manual: VariantManual = "true",
    ) -> Game:
        """A new game, whose map and dice `seed` decides. `ruleset` is a name or a folder.

        `map_size` is in thousands of tiles, and `set` has any other server settings, as in `{"huts": 0}`.
        """
        check_range("seed", seed, 0, MAX_SEED)
        settings = GameSettings(
            scenario=scenario,
            ruleset=ruleset,
            opponent=opponent,
            engine=engine,
            players=players,
            map_size=map_size,
            set=assignments(set),
            variant_manual=variant_manual,
        )
        return cls(_first_position(settings, seed, {}))

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        *,
        seed: int | None = None,
        player: str | None = None,
        ruleset: str | None = None,
        opponent: Level | None = None,
        engine: EngineName | None = None,
        set: Assignments = (),
    ) -> Game:
        """A saved game, with its own dice unless `seed` is given. `ruleset` finds a custom one."""
        settings = GameSettings(
            load=Path(path),
            player=player,
            ruleset=ruleset,
            opponent=opponent,
            engine=engine,
            set=assignments(set),
        )
        return cls(_first_position(settings, seed, {}))

    @property
    def turn(self) -> int:
        return int(self._position.status.turn)

    @property
    def over(self) -> bool:
        """Whether Freeciv has ended the game, or our player is dead."""
        return bool(self._position.status.over)

    @property
    def outcome(self) -> Outcome:
        """A win is a conquest of every rival, and a loss is the death of our player."""
        return self._position.status.outcome

    @property
    def scores(self) -> tuple[int, int]:
        """Our score and the best opponent's, as Freeciv counted them when the turn began."""
        return self._position.status.score, self._position.status.opponent_score

    @property
    def ruleset(self) -> str:
        """The name of one of Freeciv's rulesets, or the folder of another."""
        return self._position.origin.ruleset

    @property
    def engine(self) -> EngineName:
        """The version of Freeciv that plays it."""
        return self._position.snapshot.engine

    def rules(self) -> Rules:
        """The rules as tables, less what a variant hides. The record is shared, so do not change it."""
        from civreader.variants.hiding import shown

        origin = self._position.origin
        if origin.shown_rules is None:
            origin.shown_rules = shown(true_rules(self))
        return origin.shown_rules

    def world(self, sight: Sight = "full") -> World:
        """The present state, as a new record. Under `fair` sight it holds only what our player knows."""
        from civreader.world import World
        from civreader.world.record import address

        check_choice("sight", sight, Sight)
        world = World.new()
        with reading(self) as engine:
            engine.call("cr_export_world" if sight == "full" else "cr_export_known_world", address(world))
        return world

    def observe(self) -> dict[str, Any]:
        """What our player knows, as data that `json.dumps` takes."""
        from civreader.interface.observation import observe

        return observe(self)

    def describe(self, max_chars: int = 4000) -> str:
        """What our player knows, as text of at most so many characters."""
        from civreader.interface.description import describe

        return describe(self.observe(), max_chars)

    def choices(self, sight: Sight = "fair") -> list[Choice]:
        """Each actor's legal orders, as far as our player knows or, under `full` sight, in truth."""
        from civreader.interface.choices import choices_of

        return list(choices_of(self, sight).values())

    def orders(self, ids: Iterable[str], sight: Sight = "fair") -> Orders:
        """The orders of some `choices`, for `step`."""
        from civreader.interface.choices import orders_for

        return orders_for(self, ids, sight)

    def step(self, orders: Orders | None = None) -> None:
        """Give our orders, end our turn and play up to our next. Does nothing once the game is over."""
        with changing(self) as engine:
            if orders is not None:
                apply_orders(engine, orders)
            engine.call("cr_play_turn")

    def snapshot(self) -> Position:
        return self._position

    def restore(self, mark: Position) -> None:
        """Go to a position, after which the same orders give the same game."""
        with engine_at(mark.snapshot):
            self._position = mark

    def clone(self, seed: int | None = None) -> Game:
        """An independent copy, with new dice if `seed` is given."""
        other = type(self)(self._position)
        if seed is not None:
            with changing(other) as engine:
                engine.call("cr_reseed", _checked(seed))
        return other

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a save that the same Freeciv opens, packed if the name ends in .gz, .bz2, .xz or .zst."""
        saves.write(Path(path), save_text(self))

    def digest(self) -> str:
        """A hash of the game's state and dice, the same in every process."""
        return saves.digest(save_text(self))


def start_game(
    settings: GameSettings,
    *,
    seed: int | None,
    server: ServerSettings | None = None,
    autoplay: bool = False,
    seats: int = 1,
) -> Game:
    """The new or saved game that `settings` describe. Keeping to `settings.turns` is up to the caller.

    `server` adds to Freeciv's settings, and `autoplay` puts the built-in AI in our seat.
    """
    return Game(_first_position(settings, seed, server or {}, autoplay, seats))


def _first_position(
    settings: GameSettings, seed: int | None, server: ServerSettings, autoplay: bool = False, seats: int = 1
) -> Position:
    generated = settings.scenario == "variant" and settings.load is None and settings.ruleset is None
    if generated:
        settings = replace(settings, ruleset=str(_variant_folder(settings, _checked(seed) or 0)))
    elif settings.scenario == "variant" and settings.ruleset in ruleset_names():
        raise InputError(f"a variant has rules of its own, so it cannot be played on {settings.ruleset}")
    opening = replace(_describe(settings, seats), seats=seats, seed=_checked(seed), autoplay=autoplay)
    opening = adjusted(opening, settings, server)
    ruleset = str(opening.ruleset) if opening.has_own_ruleset else opening.ruleset.name
    try:
        if not opening.is_stock and not generated:
            try_in_child(opening)
        snapshot = open_game(opening)
    except EngineError as error:
        action = f"load {settings.load}" if settings.load else f"start a game with the ruleset {ruleset}"
        raise InputError(f"cannot {action}: {error}") from error
    with engine_at(snapshot) as engine:
        position = Position(snapshot, engine.status(), Origin(ruleset))
    if settings.players is not None:
        check_players(Game(position).world(), settings.players)
    return position


def _variant_folder(settings: GameSettings, seed: int) -> Path:
    from civreader.variants.folder import cached_variant

    return cached_variant(seed, settings.variant_manual, data_folder("3.0"))


def _checked(seed: int | None) -> int | None:
    if seed is None:
        return None
    check_range("seed", seed, 0, MAX_SEED)
    return int(seed)


def engine_of(settings: GameSettings) -> EngineName:
    """The engine that `start_game` would use."""
    return _engine(settings, None if settings.load is None else saves.read(Path(settings.load)))


def _engine(settings: GameSettings, save: bytes | None) -> EngineName:
    oldest = None if save is None else saves.engine_for(save)
    if settings.engine is None:
        by_ruleset = engine_for_ruleset(str(settings.ruleset or DEFAULT_RULESET))
        return max(by_ruleset, oldest or by_ruleset)
    if save is not None and oldest is not None and oldest > settings.engine:
        raise InputError(
            f"cannot load {settings.load}: it comes from a newer Freeciv ({saves.writer_of(save)})"
            f" than {settings.engine}, so it needs the engine {oldest}"
        )
    return settings.engine


def _describe(settings: GameSettings, seats: int) -> Opening:
    save = None if settings.load is None else saves.read(Path(settings.load))
    engine = _engine(settings, save)
    folder = ruleset_folder(DEFAULT_RULESET if settings.ruleset is None else str(settings.ruleset), engine)
    if save is None:
        recipe = recipe_for(settings.scenario, settings.players or seats, engine)
        return Opening(
            engine=engine,
            ruleset=folder,
            settings=recipe.settings,
            continent=recipe.continent,
            opponent=settings.opponent or "normal",
        )
    needed = saves.ruleset_of(save)
    if needed is not None and needed != folder.name:
        if settings.ruleset is not None:
            raise InputError(f"cannot load {settings.load}: its ruleset is {needed!r}, not {folder.name!r}")
        if needed not in ruleset_names(engine):
            raise InputError(f"cannot load {settings.load}: give the folder of its ruleset, {needed!r}")
        folder = ruleset_folder(needed, engine)
    return Opening(
        engine=engine, ruleset=folder, save=save, player=settings.player, opponent=settings.opponent
    )
