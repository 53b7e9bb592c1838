"""What tips or instructions would gain in the position that a planner last decided in."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from civreader.directives.directive import Directive
from civreader.engine import Game
from civreader.manual import Sentence
from civreader.planning.planner import Planner
from civreader.planning.plans import Proposal
from civreader.planning.proposals import Proposer
from civreader.policy.proposing import MAX_STRATEGIES


def gains_of_tips(
    planner: Planner, game: Game, tips: Sequence[tuple[Directive, Sentence]], rounds: int, seed: int
) -> list[NDArray[np.float64]]:
    """For each tip, the value with it less that with no advice, on common dice.

    A row is one of the forms in which the search would try it, and there are none if it is out of reach.
    """
    proposer = Proposer(planner.compiler, game.world("fair"))
    forms = [proposer.tips([tip]) for tip in tips]
    distinct, gains = (
        list(dict.fromkeys(form for some in forms for form in some)),
        dict[Proposal, list[float]](),
    )
    with planner.pool.at(game):
        for first in range(0, len(distinct), MAX_STRATEGIES - 1):
            some = distinct[first : first + MAX_STRATEGIES - 1]
            plans = [(), *((form,) for form in some)]
            values = planner.race(plans, rounds, np.random.default_rng([seed, game.turn]))
            gains.update(zip(some, values[1:] - values[0], strict=True))
    return [np.array([gains[form] for form in some]).reshape(-1, rounds) for some in forms]


def values_under(
    planner: Planner, game: Game, orders: Sequence[Proposal], rounds: int, seed: int
) -> NDArray[np.float64]:
    """The value of each roll-out under other instructions than the planner's. The seed fixes the dice."""
    own, planner.orders = planner.orders, orders
    try:
        with planner.pool.at(game):
            return np.ravel(planner.race([()], rounds, np.random.default_rng([seed, game.turn])))
    finally:
        planner.orders = own
