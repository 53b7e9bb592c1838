"""The three nouns that the engine, the fast simulator and the search share."""

from civreader.world import pickling as pickling
from civreader.world.orders import Action, Orders, give
from civreader.world.rules import Rules
from civreader.world.state import World

__all__ = ["Action", "Orders", "Rules", "World", "give"]
