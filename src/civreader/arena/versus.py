"""A game between two agents. The built-in AI plays any other players."""

from collections.abc import Callable
from dataclasses import replace

from civreader.arena.pool import Failure
from civreader.arena.worker import explain
from civreader.engine import Game, tally
from civreader.engine.access import apply_orders, changing
from civreader.errors import EngineError
from civreader.match import Match, Result, Side


def play_versus(match: Match, alive: Callable[[], None]) -> tuple[Result, Result] | Failure:
    """Play until either is out or the game ends. Each sees the other's moves, so they take turns to lead."""
    assert match.rival is not None
    game, player = match.start()
    tally.count_production(game)
    sides = [
        Side(match, from_seat(game, 0), player),
        Side(match.rival, from_seat(game, 1), match.rival.player()),
    ]
    alive()
    views, played = [from_seat(game, seat) for seat in (0, 1)], 0
    while not any(side.has_ended(view) for side, view in zip(sides, views, strict=True)):
        for seat in (played % 2, 1 - played % 2):
            game = from_seat(game, seat)
            try:
                orders = sides[seat].decide(game)
                if orders is not None:
                    with changing(game) as engine:
                        apply_orders(engine, orders)
            except EngineError:
                raise
            except Exception as error:
                return replace(explain(error), at_fault=seat)
            alive()
        game.step()
        views, played = [from_seat(game, seat) for seat in (0, 1)], played + 1
        for side, view in zip(sides, views, strict=True):
            side.note_turn(view)
    return sides[0].result(views[0]), sides[1].result(views[1])


def from_seat(game: Game, seat: int) -> Game:
    view = game.clone()
    with changing(view) as engine:
        engine.call("cr_sit", seat)
    return view
