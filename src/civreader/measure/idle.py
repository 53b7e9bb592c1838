"""Roll-outs in which the seat gives no orders, to time a simulator alone."""

from civreader.jit import jit
from civreader.jit.callbacks import call
from civreader.rollout.records import Worker
from civreader.world.rules import Rules


@jit
def play_alone(rules: Rules, worker: Worker, rollouts: int, depth: int) -> None:
    for seed in range(rollouts):
        worker.sandbox.seed = seed
        call(worker.reset, rules, worker.sandbox, worker.orders)
        for _ in range(depth):
            call(worker.step, rules, worker.sandbox, worker.orders)
