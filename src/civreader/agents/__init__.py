"""The named agents. Importing this package compiles nothing; making an agent may."""

import importlib
import inspect
import sys
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from civreader.agents.conduct import agents_code
from civreader.agents.instructing import cannot_obey
from civreader.errors import InputError
from civreader.settings import MAX_SEED, SearchSettings, check_range

if TYPE_CHECKING:
    from civreader.engine import Game
    from civreader.world import Orders

__all__ = ["NAMES", "Agent", "agent", "is_best", "with_sight"]

NAMES = {
    "best": "civreader.agents.best:Best",
    "best-shuffled": "civreader.agents.best:BestShuffled",
    "best-unread": "civreader.agents.best:BestUnread",
    "random": "civreader.agents.random:Random",
    "scripted": "civreader.agents.scripted:Scripted",
    "uct": "civreader.agents.published:Uct",
    "linear": "civreader.agents.published:Linear",
    "latent": "civreader.agents.published:Latent",
    "crossed": "civreader.agents.published:Crossed",
    "shuffled": "civreader.agents.reading:Shuffled",
    "relevance": "civreader.agents.reading:Relevance",
    "text": "civreader.agents.reading:Text",
    "literal": "civreader.agents.reading:Literal",
}
BUILTIN = "civreader.agents.builtin:Builtin"
_PLACES = NAMES | {"builtin": BUILTIN}
"""Ours, and Freeciv's own AI, which gives no orders that we could see."""


@runtime_checkable
class Agent(Protocol):
    def act(self, game: "Game") -> "Orders":
        """This turn's orders. The game is to be left as it is."""


def is_best(name: str) -> bool:
    """Whether it is `best`, or one of its controls."""
    return NAMES.get(name, name).startswith("civreader.agents.best:")


def with_sight(name: str, settings: SearchSettings) -> SearchSettings:
    """The settings, with the agent's usual sight if they name none. Refuses those that it cannot play by."""
    if settings.instructions and _PLACES.get(name, name) in _PLACES.values() and not is_best(name):
        raise cannot_obey(name)
    if _PLACES.get(name, name) == BUILTIN:
        return replace(settings, sight="full")  # At Hard, Freeciv's AI sees through fog whatever we ask.
    sight = settings.sight or ("fair" if is_best(name) else "full")
    if sight == "fair" and settings.simulator == "exact":
        raise InputError("the exact simulator is the real game, which nothing hides: it needs sight full")
    return replace(settings, sight=sight)


def agent(name: str = "text", *, seed: int = 0, **options: Any) -> Agent:
    """The agent with one of the `NAMES`, `builtin`, or a user's own as `package.module:Name`.

    `options` are the fields of `SearchSettings`. The class is called with whichever of the keywords `seed`
    and `settings` it takes.
    """
    if not isinstance(name, str):
        raise InputError(
            f"an agent's name is a string, such as 'best' or 'package.module:Name', not {name!r}"
        )
    check_range("seed", seed, 0, MAX_SEED)
    known = [field.name for field in fields(SearchSettings)]
    if unknown := [option for option in options if option not in known]:
        raise InputError(f"unknown option {unknown[0]!r} for an agent: choose from seed, {', '.join(known)}")
    settings = with_sight(name, SearchSettings(**options))
    offered = {"seed": int(seed), "settings": settings}
    make = _find(_PLACES.get(name, name))
    try:
        signature = inspect.signature(make)
        arguments = {key: value for key, value in offered.items() if key in signature.parameters}
        signature.bind(**arguments)
    except (TypeError, ValueError) as error:
        raise InputError(f"cannot make the agent {name!r} from a seed and settings: {error}") from error
    if settings.instructions and "settings" not in arguments:
        raise cannot_obey(name)
    with agents_code():
        made = make(**arguments)
    if not isinstance(made, Agent):
        raise InputError(f"{name!r} is not an agent: it has no method act(game)")
    return made


def _find(path: str) -> Any:
    module, _, attribute = path.partition(":")
    if not all(part.isidentifier() for part in (*module.split("."), attribute)):
        raise InputError(
            f"unknown agent {path!r}: choose from {', '.join(_PLACES)}, or give package.module:Name"
        )
    # As with `python -m`, a module in the current folder is found; an installed one of that name comes first.
    if not module.startswith("civreader.") and str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        with agents_code():
            return getattr(importlib.import_module(module), attribute)
    except (ImportError, AttributeError, SyntaxError) as error:
        raise InputError(f"cannot load the agent {path!r}: {error}") from error
