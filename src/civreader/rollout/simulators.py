"""The simulators that roll-outs run on. Each is a `Simulator`."""

import ctypes
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from civreader.engine import Game
from civreader.engine.access import rollout_functions, true_rules
from civreader.jit.callbacks import Partial
from civreader.model.fog.beliefs import guess
from civreader.model.opponent.features import new_opponent
from civreader.model.paths import forget_paths
from civreader.model.sandbox import Sandbox
from civreader.model.step import play_turn
from civreader.model.turn import copy_world, prepare
from civreader.rollout.seams import Simulator
from civreader.rollout.steps import Bridge, reset_exact, reset_fair, reset_fast, step_exact
from civreader.settings import SearchSettings
from civreader.world import Rules, World
from civreader.world.record import NONE


class Fast:
    """Our model of the rules and of the built-in AI, from the whole truth."""

    is_global = False

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def reset(self) -> Partial:
        return Partial(reset_fast)

    def step(self) -> Partial:
        return Partial(play_turn, new_opponent(self.rules))

    @contextmanager
    def at(self, game: Game, sandboxes: Sequence[Sandbox]) -> Iterator[None]:
        self.start = game.world()
        prepare(self.rules, self.start)
        for sandbox in sandboxes:
            copy_world(self.rules, sandbox.start, self.start)
            forget_paths(sandbox.paths)
        yield

    def view(self) -> World:
        return self.start


class Fair(Fast):
    """The same, from guesses that agree with what the seat knows."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.known = World.new()

    def reset(self) -> Partial:
        return Partial(reset_fair, self.known)

    @contextmanager
    def at(self, game: Game, sandboxes: Sequence[Sandbox]) -> Iterator[None]:
        copy_world(self.rules, self.known, game.world("fair"))
        for sandbox in sandboxes:
            sandbox.start_seed = NONE
        yield

    def view(self) -> World:
        return guess(self.rules, self.known, 0)


class Exact:
    """Freeciv itself, with new dice."""

    is_global = True

    def __init__(self, rules: Rules) -> None:
        self.rules, self.bridge = rules, Bridge.new()

    def reset(self) -> Partial:
        return Partial(reset_exact, self.bridge)

    def step(self) -> Partial:
        return Partial(step_exact, self.bridge)

    @contextmanager
    def at(self, game: Game, sandboxes: Sequence[Sandbox]) -> Iterator[None]:
        self.start = game.world()
        prepare(self.rules, self.start)
        with rollout_functions(game) as functions:
            self.bridge.reset, self.bridge.step = (
                ctypes.cast(f, ctypes.c_void_p).value or 0 for f in functions
            )
            yield

    def view(self) -> World:
        return self.start


def simulator_for(game: Game, settings: SearchSettings) -> Simulator:
    rules = true_rules(game)
    if settings.simulator == "exact":
        return Exact(rules)
    return Fair(rules) if settings.sight == "fair" else Fast(rules)
