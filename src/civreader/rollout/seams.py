"""The three parts that a roll-out is made of. The built-in agents differ only in these, and in their search.

Each hands the pool compiled functions, as `Partial`s: the loop passes the three records named here, and the
part adds up to two of its own, such as its weights and a thread's scratch space. The pool asks once for each
thread, so whatever a function writes to must be made anew at each asking.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from civreader.engine import Game
from civreader.jit.callbacks import Partial
from civreader.model.sandbox import Sandbox
from civreader.world import World
from civreader.world.rules import Rules


class Simulator(Protocol):
    """Plays turns in a sandbox's `world`, which it leaves prepared. On an error it sets `failed`."""

    rules: Rules
    """Those that it plays by. In a variant they hold what the policy and the evaluator are not shown."""
    is_global: bool
    """Its state lies outside the sandbox, so each further core needs a process and not a thread."""

    def reset(self) -> Partial:
        """`(rules, sandbox, orders)`: go back to the start, with the dice of `sandbox.seed`."""

    def step(self) -> Partial:
        """`(rules, sandbox, orders)`: give the seat's orders, and play up to its next turn."""

    def at(self, game: Game, sandboxes: Sequence[Sandbox]) -> AbstractContextManager[None]:
        """While this lasts, the start is the game's position. The game is left untouched."""

    def view(self) -> World:
        """The last start, prepared; under fair sight, one guess at it."""


class Policy(Protocol):
    def scorer(self) -> Partial:
        """`(rules, world, decision)`: fill in `decision.scores`, one for each candidate. Higher is better.

        It is not for the policy to explore or to choose: `exploration.py` does both. Any randomness of its
        own must come from `decision.seed`. What it writes in `decision.notes` is kept with the choice.
        """


class Evaluator(Protocol):
    def valuer(self) -> Partial:
        """`(rules, world, trace)`: set `trace.value` to what a roll-out's last world is worth to its seat."""
