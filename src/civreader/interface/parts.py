"""A roll-out's policy and evaluator, by name or from a user's function."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numba
from numba.core.errors import NumbaError
from numba.extending import is_jitted

from civreader.actions.decision import Candidate, Decision
from civreader.errors import InputError
from civreader.jit import jit
from civreader.jit.callbacks import Partial
from civreader.jit.signature import numba_type
from civreader.rollout.records import Trace
from civreader.world import Rules, World

Function = Callable[..., float]


@dataclass(frozen=True)
class Own:
    """A `Policy` or an `Evaluator`, as its function is."""

    function: Callable[..., None]

    def scorer(self) -> Partial:
        return Partial(self.function)

    valuer = scorer


def own_policy(function: Function) -> Own:
    score = _compiled(function, "policy(rules, world, row, order)", Rules, World, int, Candidate)

    def score_all(rules: Rules, world: World, decision: Decision) -> None:
        for index in range(decision.count):
            decision.scores[index] = score(
                rules, world, numba.int64(decision.row), decision.candidates[index]
            )

    return _own(score_all)


def own_evaluator(function: Function) -> Own:
    value = _compiled(function, "evaluator(rules, world)", Rules, World)

    def value_last(rules: Rules, world: World, trace: Trace) -> None:
        trace.value = value(rules, world)

    return _own(value_last)


def _own(wrapper: Callable[..., None]) -> Own:
    # It holds a user's code, which our cache knows nothing of. Only the package's own functions are cached.
    wrapper.__module__ = "__main__"
    return Own(jit(wrapper))


def _compiled(function: Function, form: str, *arguments: type) -> Any:
    try:
        compiled = function if is_jitted(function) else numba.njit(function, boundscheck=True)
        compiled.compile(numba.float64(*map(numba_type, arguments)))  # type: ignore[union-attr]
    except KeyError as error:
        raise InputError(f"cannot compile this as {form}: a record has no field {error}") from None
    except (NumbaError, TypeError) as error:
        cause = "\n".join(line[:200] for line in str(error).splitlines() if line.strip())
        raise InputError(f"Numba cannot compile this as {form}, returning a number: {cause}") from None
    return compiled
