"""How the program deals with an agent, which may be anybody's code. Only `act` is asked of a user's."""

import traceback
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from civreader.agents import Agent
    from civreader.engine import Game
    from civreader.explain.reasons import Reason
    from civreader.world import Orders


class AgentError(RuntimeError):
    """An agent broke off the game, or tampered with it."""


class Explainer(ABC):
    """One of our agents that can say why. Another's attributes may have the same names by chance."""

    @abstractmethod
    def reasons(self) -> "list[Reason]":
        """Why the last orders were given."""


def reasons_of(player: object) -> "list[Reason]":
    return player.reasons() if isinstance(player, Explainer) else []


def simulated_turns(player: object) -> int:
    count = getattr(player, "simulated_turns", 0)
    return int(count) if isinstance(count, Integral) else 0


@contextmanager
def agents_code() -> Iterator[None]:
    """Turn the two exceptions that would pass for the program's own success into an `AgentError`."""
    try:
        yield
    except (SystemExit, BrokenPipeError) as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        deed = f"called sys.exit({error.code!r})" if isinstance(error, SystemExit) else f"raised {error!r}"
        raise AgentError(f"the agent {deed} ({Path(place.filename).name}, line {place.lineno})") from error


def orders_from(player: "Agent", game: "Game") -> "Orders":
    """What an agent orders. However this ends, the game is as it was."""
    mark = game.snapshot()
    try:
        with agents_code():
            orders = player.act(game)
    finally:
        if changed := game.snapshot().snapshot is not mark.snapshot:
            game.restore(mark)
    if changed:
        raise AgentError("the agent changed the real game: step a game.clone(), or restore a snapshot")
    return orders
