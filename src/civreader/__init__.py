"""Plays real Freeciv by Monte-Carlo search, and reads the manual to search better.

The names here are the whole public Python interface; `docs/python.md` describes them.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from civreader.agents import Agent, agent
    from civreader.engine import Game
    from civreader.errors import EngineError, InputError
    from civreader.interface.simulator import Simulator
    from civreader.world import Action, Orders, Rules, World, give

__all__ = [
    "Action",
    "Agent",
    "EngineError",
    "Game",
    "InputError",
    "Orders",
    "Rules",
    "Simulator",
    "World",
    "agent",
    "give",
]

_HOMES = {
    "Agent": "agents",
    "agent": "agents",
    "Game": "engine",
    "Simulator": "interface.simulator",
    "EngineError": "errors",
    "InputError": "errors",
}


def __getattr__(name: str) -> object:
    """Import on first use, so that a command loads only what it needs."""
    if name not in __all__:
        raise AttributeError(f"module 'civreader' has no attribute {name!r}")
    return getattr(importlib.import_module(f"civreader.{_HOMES.get(name, 'world')}"), name)
