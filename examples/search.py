"""A new search, by hill climbing: civreader play --agent examples.search:HillClimber"""

import copy

import numpy as np

import civreader

STEPS, NEIGHBOURS, DEPTH = 2, 12, 15
GLANCE, CHECK = 4, 24
"""Roll-outs for each neighbour, and then for the best of them."""


def changed(plan, change):
    """The plan, and after it some orders that overrule it."""
    both = copy.copy(plan)
    for order in change.given[: change.count]:
        civreader.give(both, order.action, order.actor, order.target, order.detail)
    return both


class HillClimber:
    """Starts from a policy's orders, and changes one at a time while roll-outs find that clearly better."""

    def __init__(self, seed=0):
        self.rng = np.random.default_rng(seed)
        self.policy = civreader.agent("best", seed=seed, rollouts=1)

    def act(self, game):
        plan, choices = self.policy.act(game), game.choices()
        simulator = civreader.Simulator(game, sight="fair")

        def values(count, plans):
            return simulator.copy(seed=self.rng.integers(2**31)).rollouts(count, plans, depth=DEPTH)

        for _ in range(STEPS):
            drawn = self.rng.integers(len(choices), size=NEIGHBOURS)
            neighbours = [changed(plan, game.orders([choices[index].id])) for index in drawn]
            rival = neighbours[values(GLANCE, neighbours).mean(axis=1).argmax()]
            # The best of many may only have been lucky, so it meets the plan again on new dice.
            gains = np.subtract(*values(CHECK, [rival, plan]))
            if gains.mean() > gains.std() / CHECK**0.5:
                plan = rival
        return plan
