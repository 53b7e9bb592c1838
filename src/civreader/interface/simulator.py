"""The fast simulator as a `Game`, with batches of roll-outs."""

import copy
import functools
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, cast

import numpy as np
from numpy.typing import NDArray

from civreader.engine import Game
from civreader.engine.access import Origin, Position, check_orders, true_rules
from civreader.engine.library import Snapshot, Status
from civreader.errors import InputError
from civreader.interface.choices import granted
from civreader.interface.parts import Function, own_evaluator, own_policy
from civreader.policy.proposing import ROLLOUTS, Policy
from civreader.policy.value import Value
from civreader.policy.weights import size_of, weights_for
from civreader.rollout.future import Future
from civreader.rollout.joint_actions import greedy_traces
from civreader.rollout.pool import Pool
from civreader.rollout.records import BATCH, MAX_DEPTH, Batch
from civreader.rollout.reward import Reward
from civreader.rollout.settings import RolloutSettings
from civreader.rollout.simulators import simulator_for
from civreader.rollout.uniform import Uniform
from civreader.settings import MAX_SEED, EngineName, SearchSettings, Sight, check_choice, check_range
from civreader.world import Orders, World

PolicyName = Literal["best", "random"]
EvaluatorName = Literal["best", "reward"]
BY_SCORES = RolloutSettings(softmax=True, late_temperature=1.0)

_own_policy, _own_evaluator = functools.lru_cache(own_policy), functools.lru_cache(own_evaluator)


@dataclass(frozen=True, eq=False)
class State:
    """Stands in for a `Position`."""

    future: Future
    seed: int
    origin: Origin
    engine: EngineName
    sight: Sight

    @functools.cached_property
    def status(self) -> Status:
        return self.future.status()

    @property
    def snapshot(self) -> Snapshot:
        raise InputError("a Simulator holds no game of Freeciv's, so it has no save and no digest")

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> Any:
        raise TypeError("a Simulator cannot be pickled: make it again from its game")


@dataclass
class Pools:
    """Those that a simulator and its copies have needed, by policy and evaluator."""

    threads: int | None
    made: dict[tuple[object, object], Pool] = field(default_factory=dict)
    lock: threading.Lock = field(default_factory=threading.Lock)

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Simulator(Game):
    """Our model of a game from its present position. It has a `Game`'s methods, but for `save` and `digest`.

    Under `fair` sight, which is all that a fair game allows, `seed` also picks a guess at the unseen.
    """

    def __init__(
        self, game: Game, *, seed: int = 0, sight: Sight = "full", threads: int | None = None
    ) -> None:
        if not isinstance(game, Game):
            raise InputError(f"a Simulator starts from a Game, not from a {type(game).__name__}")
        check_range("seed", seed, 0, MAX_SEED)
        settings = SearchSettings(sight=sight, threads=threads)
        sight, rules, known = granted(game, sight), true_rules(game), game.world("fair")
        future = (
            Future.guessed(rules, known, seed) if sight == "fair" else Future.at(rules, game.world(), known)
        )
        self._state = State(future, int(seed), game.snapshot().origin, game.engine, sight)
        self._pools = Pools(settings.threads)

    @property
    def _position(self) -> Position:  # type: ignore[override]
        return cast(Position, self._state)

    @property
    def engine(self) -> EngineName:
        return self._state.engine

    def world(self, sight: Sight = "full") -> World:
        check_choice("sight", sight, Sight)
        return self._state.future.known() if sight == "fair" else self._state.future.whole()

    def step(self, orders: Orders | None = None) -> None:
        orders, now = Orders.new() if orders is None else orders, self._state
        check_orders(orders)
        if not self.over:
            self._state = replace(now, future=now.future.after(orders, now.seed))

    def restore(self, mark: Position) -> None:
        if not isinstance(state := cast(object, mark), State) or state.origin is not self._state.origin:
            raise InputError("a Simulator goes back only to its own snapshots, or those of its copies")
        self._state = state

    def copy(self, seed: int | None = None) -> Self:
        """An independent copy, with new dice if `seed` is given."""
        other = copy.copy(self)
        if seed is not None:
            check_range("seed", seed, 0, MAX_SEED)
            other._state = replace(self._state, seed=int(seed))
        return other

    clone = copy

    def rollouts(
        self,
        count: int,
        orders: Orders | Sequence[Orders] | None = None,
        *,
        depth: int = SearchSettings.depth,
        policy: PolicyName | Function = "best",
        evaluator: EvaluatorName | Function = "best",
    ) -> NDArray[np.float64]:
        """The values of `count` roll-outs from here; for a list of `orders`, a row of them for each.

        `orders` are the first turn's, and the policy plays the rest. The nth roll-out has the same dice in
        every row and call, so that luck does not decide a comparison.
        """
        check_range("count", count, 1, 1_000_000)
        check_range("depth", depth, 1, MAX_DEPTH)
        several = isinstance(orders, list | tuple)
        firsts: list[Any] = list(cast(Any, orders)) if several else [orders]
        for first in firsts if orders is not None else ():
            check_orders(first)
        with self._pools.lock:
            pool = self._pool(policy, evaluator)
            with pool.at(self):
                values = _run(pool, firsts, count, depth, [self._state.seed, self.turn])
        return values if several else values.ravel()

    @property
    def simulated_turns(self) -> int:
        """By the roll-outs of this simulator and its copies."""
        return sum(pool.simulated_turns for pool in self._pools.made.values())

    def _pool(self, policy: PolicyName | Function, evaluator: EvaluatorName | Function) -> Pool:
        for name, part, names in (("policy", policy, PolicyName), ("evaluator", evaluator, EvaluatorName)):
            if not callable(part):
                check_choice(name, part, names)
        rules, made = self.rules(), self._pools.made
        size = size_of(rules)
        if (policy, evaluator) not in made:
            made[policy, evaluator] = Pool(
                rules,
                simulator_for(self, SearchSettings(sight=self._state.sight)),
                _own_policy(policy)
                if callable(policy)
                else Policy(rules, weights_for(size, self.world()))
                if policy == "best"
                else Uniform(),
                _own_evaluator(evaluator)
                if callable(evaluator)
                else Value(size)
                if evaluator == "best"
                else Reward(),
                ROLLOUTS if policy == "best" else BY_SCORES,
                self._pools.threads,
            )
        return made[policy, evaluator]


def _run(
    pool: Pool, firsts: list[Orders | None], count: int, depth: int, seed: list[int]
) -> NDArray[np.float64]:
    values = np.zeros(count * len(firsts))
    # Neighbours share their dice, and so under fair sight their guess, which is then made once.
    rounds, rows = np.divmod(np.arange(len(values)), max(len(firsts), 1))
    seeds = np.random.default_rng(seed).integers(1 << 31, size=count)
    given = [None if first is None else first.given[: first.count] for first in firsts]

    def fill(number: int, batch: Batch) -> None:
        part = slice(number * BATCH, (number + 1) * BATCH)
        traces = greedy_traces(batch, len(rows[part]), depth)
        traces["seed"], traces["temperature"] = seeds[rounds[part]], pool.settings.late_temperature
        traces["moves"][:, :depth] = traces["seed"][:, None] + np.arange(depth) * 0x9E3779B1 & 0xFFFFFFFF
        choices = traces["choices"]
        for index, row in enumerate(rows[part]):
            if (first := given[row]) is not None:
                traces["fixed"][index], traces["first_count"][index] = True, len(first)
                choices["id"][index, : len(first)] = first["actor"]
                for name in ("action", "target", "detail"):
                    choices["order"][name][index, : len(first)] = first[name]

    def gather(number: int, batch: Batch) -> None:
        values[number * BATCH :][: batch.count] = batch.traces[: batch.count]["value"]

    pool.run_many(-(-len(values) // BATCH), fill, gather)
    return values.reshape(count, len(firsts)).T
