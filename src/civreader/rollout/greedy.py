"""A policy's orders for one turn, with no roll-out."""

from civreader.model.turn import copy_world
from civreader.rollout.loop import decide_turn
from civreader.rollout.records import Schedule, Trace, Worker
from civreader.rollout.seams import Policy
from civreader.rollout.settings import RolloutSettings
from civreader.world import Orders, Rules, World
from civreader.world.record import filled


class Greedy:
    def __init__(self, policy: Policy, settings: RolloutSettings) -> None:
        self.scorer, self.worker, self.trace = policy.scorer(), Worker.new(), Trace.new()
        self.worker.score[:], self.worker.schedule = self.scorer.slots(), filled(Schedule, settings)

    def orders(self, rules: Rules, world: World, seed: int) -> Orders:
        """For the seat of a prepared world. The seed breaks ties."""
        worker, orders = self.worker, Orders.new()
        copy_world(rules, worker.sandbox.world, world)
        self.trace.moves[0], self.trace.count = seed, 0
        decide_turn(rules, worker, self.trace)
        orders.count = worker.orders.count
        orders.given[: orders.count] = worker.orders.given[: orders.count]
        return orders
