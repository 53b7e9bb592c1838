"""What the package's own code may do with a `Game` beyond its public methods."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from civreader.engine.library import Engine, Snapshot, Status, engine_at, lock
from civreader.errors import InputError

# The records are imported where they are used, so that finding the data folder does not load NumPy.
if TYPE_CHECKING:
    from civreader.engine.game import Game
    from civreader.world import Orders, Rules

AUTOPLAY = 1000
"""As the action of a turn's only order: the built-in AI plays our seat. No search may choose it, so it is no
`Action`. Mirrored in autoplay.c."""


@dataclass
class Origin:
    """What all positions of one game have in common."""

    ruleset: str
    true_rules: Rules | None = None
    shown_rules: Rules | None = None


@dataclass(frozen=True, eq=False)
class Position:
    """A moment of a game, dice included, for `Game.restore`. Valid in this process only; saves travel."""

    snapshot: Snapshot
    status: Status
    origin: Origin


def status_of(game: Game) -> Status:
    return game.snapshot().status


def reading(game: Game) -> AbstractContextManager[Engine]:
    """The engine at a game's position. Whatever the block does to it is dropped."""
    return engine_at(game.snapshot().snapshot)


@contextmanager
def changing(game: Game) -> Iterator[Engine]:
    """The engine at a game's position. The game moves on only if the block completes."""
    with lock, reading(game) as engine:
        yield engine
        status = engine.status()
        game.restore(Position(engine.snapshot(), status, game.snapshot().origin))


def true_rules(game: Game) -> Rules:
    """`game.rules()`, with what a variant hides. They are for simulators, and never for deciding."""
    from civreader.world import Rules
    from civreader.world.record import address

    origin = game.snapshot().origin
    if origin.true_rules is None:
        rules = Rules.new()
        with reading(game) as engine:
            engine.call("cr_export_rules", address(rules))
        origin.true_rules = rules
    return origin.true_rules


def check_orders(orders: object) -> None:
    from civreader.world import Orders
    from civreader.world.record import dtype_of

    if getattr(orders, "shape", None) != () or getattr(orders, "dtype", None) != dtype_of(Orders):
        raise InputError(f"orders must come from Orders.new(), not be a {type(orders).__name__}")


def apply_orders(engine: Engine, orders: Orders) -> None:
    """Carry out the orders of the seat that the engine is at, without ending its turn."""
    from civreader.world.record import address

    check_orders(orders)
    engine.call("cr_apply_orders", address(orders))


def save_text(game: Game) -> bytes:
    with reading(game) as engine:
        return engine.save()


def run_lua(game: Game, code: str) -> None:
    """Run a script with Freeciv's editing functions, to set up a position."""
    with changing(game) as engine:
        engine.call("cr_run_lua", code.encode())


@contextmanager
def rollout_functions(game: Game) -> Iterator[tuple[Any, Any]]:
    """Yield the C functions `reset(seed, world)` and `step(orders, world)`, which return 0 on success.

    `reset` goes back to this position with new dice. Both take addresses of records, and fill `world`.
    One thread may use them, or each of several forks made inside the context. The game is left as it
    was. Using any game inside the context ends the current roll-out.
    """
    with reading(game) as engine, engine.marked(game.snapshot().snapshot):
        yield engine.library.cr_rollout_reset, engine.library.cr_rollout_step
