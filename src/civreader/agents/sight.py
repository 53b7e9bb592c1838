"""What an agent may look at."""

from civreader.engine import Game
from civreader.model.fog.beliefs import guess
from civreader.model.turn import prepare
from civreader.settings import Sight
from civreader.world import Orders, World
from civreader.world.orders import keep_to_known_land


def prepared_view(game: Game, sight: Sight | None, seed: int) -> World:
    """The whole world, or under fair sight one guess at it."""
    if sight == "fair":
        return guess(game.rules(), game.world("fair"), seed)
    world = game.world()
    prepare(game.rules(), world)
    return world


def within_sight(orders: Orders, sight: Sight | None) -> Orders:
    """Under fair sight, units must also find their way by what the player knows."""
    if sight == "fair":
        keep_to_known_land(orders)
    return orders
