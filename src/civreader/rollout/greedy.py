"""A policy's orders for one turn, with no roll-out."""

from civreader.model.turn import copy_world
from civreader.rollout.joint_actions import JointAction
from civreader.rollout.loop import decide_turn, propose_turn
from civreader.rollout.records import Schedule, Trace, Worker
from civreader.rollout.seams import Policy
from civreader.rollout.settings import RolloutSettings
from civreader.world import Orders, Rules, World
from civreader.world.record import filled


class Greedy:
    def __init__(self, policy: Policy, settings: RolloutSettings) -> None:
        self.scorer, self.worker, self.trace = policy.scorer(), Worker.new(), Trace.new()
        self.worker.score[:], self.worker.schedule = self.scorer.slots(), filled(Schedule, settings)

    def choices(self, rules: Rules, world: World, seed: int) -> JointAction:
        """For the seat of a prepared world. The seed breaks ties."""
        worker, trace = self.worker, self.trace
        copy_world(rules, worker.sandbox.world, world)
        trace.moves[0], trace.count = seed, 0
        (propose_turn if worker.schedule.proposing else decide_turn)(rules, worker, trace)
        return trace.choices[: trace.count].copy()

    def orders(self, rules: Rules, world: World, seed: int) -> Orders:
        count, orders = len(self.choices(rules, world, seed)), Orders.new()
        orders.count, orders.given[:count] = count, self.worker.orders.given[:count]
        return orders
