"""Roll-outs: every actor picks its orders, turn after turn, on either simulator."""

from civreader.search.empire_candidates import (
    build_candidates,
    buy_candidates,
    focus_candidates,
    government_candidates,
    rate_candidates,
    research_candidates,
)
from civreader.search.network import Network
from civreader.search.reward import decided, log_reward
from civreader.search.unit_candidates import PATIENCE, needs_order, unit_candidates
from civreader.search.unit_marks import nearest_enemy
from civreader.search.worker import Batch, Trace, Worker, add_order
from civreader.world.jit import jit
from civreader.world.native import call, call_four, take_ticket
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import Rules


@jit
def decide(rules: Rules, network: Network, worker: Worker, trace: Trace) -> int:
    """Pick one of the worker's candidates, and give the order. Returns its target, or `NONE` for no order."""
    if worker.decision.count == 0:
        return NONE
    call_four(worker.chooser, rules, network, worker, trace)
    return worker.chosen.order.target


@jit
def decide_turn(rules: Rules, network: Network, worker: Worker, trace: Trace) -> None:
    """An actor with an unfinished order continues it, but for a review now and then."""
    world, decision = worker.sandbox.world, worker.decision
    seat, turn = world.status.seat, world.status.turn
    alert = worker.turn == 0 or network.settings.always_alert
    review = alert and turn % network.settings.review_every == 0
    if review or turn % (2 * PATIENCE) == 0:
        government_candidates(rules, world, decision)
        if decide(rules, network, worker, trace) != NONE and worker.chosen.order.action == Action.CONTINUE:
            rate_candidates(rules, world, decision)
            decide(rules, network, worker, trace)
    if alert or world.players[seat].researching == NONE:
        research_candidates(rules, world, decision)
        decide(rules, network, worker, trace)
    for city in range(world.status.city_count):
        town = world.cities[city]
        if town.owner != seat:
            continue
        product = town.product
        idle = product == NONE or town.last_built == turn - 1 or town.founded == turn - 1
        if alert and not idle:
            idle = review or nearest_enemy(rules, world, seat, town.tile, 2) != NONE
        if idle:
            build_candidates(rules, world, decision, city)
            product = decide(rules, network, worker, trace)
            focus_candidates(rules, world, decision, city)
            decide(rules, network, worker, trace)
        if idle or (turn + town.id) % 2 == 0:
            buy_candidates(rules, world, decision, city, product)
            decide(rules, network, worker, trace)
    for index in range(world.status.unit_count):
        unit = world.units[index]
        if unit.owner == seat and (review or needs_order(rules, world, unit)):
            unit_candidates(rules, world, decision, unit)
            decide(rules, network, worker, trace)


@jit
def judge_by_assets(rules: Rules, network: Network, worker: Worker, trace: Trace) -> bool:
    trace.value = log_reward(rules, worker.sandbox.world, network.settings.reward, worker.tally, trace.turns)
    return True


@jit
def rollout(rules: Rules, network: Network, worker: Worker, trace: Trace) -> None:
    sandbox = worker.sandbox
    sandbox.seed = trace.seed
    trace.count = trace.first_count if trace.fixed else 0
    trace.turns = 0
    trace.failed = not call(worker.reset, rules, sandbox, worker.orders)
    while trace.turns < network.settings.depth and not trace.failed and not decided(sandbox.world):
        worker.turn, worker.orders.count = trace.turns, 0
        if trace.turns == 0 and trace.fixed:
            for index in range(trace.first_count):
                add_order(worker, trace.choices[index])
        else:
            decide_turn(rules, network, worker, trace)
        if trace.turns == 0:
            trace.first_count = trace.count
        trace.failed = not call(worker.step, rules, sandbox, worker.orders)
        trace.turns += 1
    call_four(worker.judge, rules, network, worker, trace)


@jit
def run_batch(rules: Rules, network: Network, worker: Worker, batch: Batch, most: int) -> None:
    """Run so many of a batch's roll-outs, or all that are left. Any threads or forks may share the batch."""
    worker.scratch.frozen, worker.scratch.reading = batch.frozen, batch.reading
    for _ in range(most):
        index = take_ticket(batch.next)
        if index >= batch.count:
            return
        rollout(rules, network, worker, batch.traces[index])
