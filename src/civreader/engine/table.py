"""A new game in which any number of seats are ours, and each knows only what its player does."""

from collections.abc import Mapping, Sequence

from civreader.engine.access import apply_orders, changing, reading
from civreader.engine.game import Game
from civreader.engine.library import Engine, Status
from civreader.world import Orders, World
from civreader.world.record import address


def step(game: Game, orders: Mapping[int, Orders], views: Sequence[World]) -> list[Status]:
    """Carry out some seats' orders, one seat after another, and play the turn. Then as `look`."""
    with changing(game) as engine:
        for seat, given in orders.items():
            engine.call("cr_sit", seat)
            apply_orders(engine, given)
        engine.call("cr_play_turn")
        # Looking before the snapshot spares the next turn a restore.
        return _look(engine, views)


def look(game: Game, views: Sequence[World]) -> list[Status]:
    """Fill a world for each seat with what it knows, and say how each stands."""
    with reading(game) as engine:
        return _look(engine, views)


def _look(engine: Engine, views: Sequence[World]) -> list[Status]:
    standings = []
    for seat, view in enumerate(views):
        engine.call("cr_sit", seat)
        engine.call("cr_export_known_world", address(view))
        standings.append(engine.status())
    engine.call("cr_sit", 0)
    return standings
