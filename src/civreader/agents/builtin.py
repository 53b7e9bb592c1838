"""Freeciv's own AI in our seat, as a yardstick."""

from civreader.engine import Game
from civreader.engine.access import AUTOPLAY
from civreader.world import Orders


class Builtin:
    """It plays at Hard, with all that this level sees, and keeps the seat until other orders come."""

    def act(self, game: Game) -> Orders:
        orders = Orders.new()
        orders.count, orders.given[0].action = 1, AUTOPLAY
        return orders
