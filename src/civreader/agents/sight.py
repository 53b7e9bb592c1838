"""What an agent may look at."""

from civreader.engine import Game
from civreader.model.beliefs import guess
from civreader.model.turn import prepare
from civreader.settings import Sight
from civreader.world import Action, Orders, World
from civreader.world.orders import KNOWN_LAND


def prepared_view(game: Game, sight: Sight | None, seed: int) -> World:
    """The whole world, or under fair sight one guess at it."""
    if sight == "fair":
        return guess(game.rules(), game.world("fair"), seed)
    world = game.world()
    prepare(game.rules(), world)
    return world


def within_sight(orders: Orders, sight: Sight | None) -> Orders:
    """Under fair sight, units must also find their way by what the player knows."""
    given = orders.given[: orders.count]
    if sight == "fair":
        given["detail"][given["action"] < Action.CONTINUE] = KNOWN_LAND
    return orders
