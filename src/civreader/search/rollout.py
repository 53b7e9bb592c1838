"""Roll-outs: every actor picks its orders epsilon-greedily from Q, turn after turn, on either simulator."""

import math
from typing import Annotated

from civreader.model.dice import mix
from civreader.model.sandbox import Sandbox
from civreader.search.decision import Decision
from civreader.search.empire_candidates import (
    build_candidates,
    buy_candidates,
    focus_candidates,
    government_candidates,
    rate_candidates,
    research_candidates,
)
from civreader.search.features import Choice
from civreader.search.network import Network, Scratch, evaluate, freeze, note_reading, standardise, train
from civreader.search.reward import FLOOR, Tally, decided, reward
from civreader.search.unit_candidates import PATIENCE, nearest_enemy, needs_order, unit_candidates
from civreader.world.jit import jit
from civreader.world.native import call, take_ticket
from civreader.world.orders import MAX_ORDERS, Action, Orders
from civreader.world.record import NONE, Array, Bits, Record
from civreader.world.rules import Rules

BATCH = 8
MAX_DEPTH = 1_000


class Trace(Record):
    """One roll-out: how to run it, and then what happened."""

    seed: Bits
    """Of the simulator's dice."""
    epsilon: float
    whim: float
    whim_seed: Bits
    """The size and the seed of its leanings: see `leaning`."""
    fixed: bool
    """Its first turn's choices are given, and not made."""
    moves: Annotated[Array[Bits], MAX_DEPTH]
    """A seed for each turn's random choices. With epsilon 1, equal seeds make equal joint actions."""
    failed: bool
    turns: int
    reward: float
    first_count: int
    count: int
    choices: Annotated[Array[Choice], MAX_ORDERS]
    """Those of its first turn, then the rest that are learnt from."""


class Batch(Record):
    count: int
    next: Annotated[Array[int], 1]
    frozen: int
    reading: int
    traces: Annotated[Array[Trace], BATCH]


class Worker(Record):
    """All that one thread writes to during a roll-out."""

    reset: Bits
    step: Bits
    turn: int
    decision: Decision
    trial: Choice
    chosen: Choice
    tally: Tally
    orders: Orders
    scratch: Scratch
    sandbox: Sandbox


@jit
def add_order(orders: Orders, choice: Choice) -> None:
    order = orders.given[orders.count]
    order.action, order.actor = choice.order.action, choice.id
    order.target, order.detail = choice.order.target, choice.order.detail
    orders.count += 1


@jit
def leaning(choice: Choice, seed: int) -> float:
    """A random liking for an order, from -1 to 1, that all actors share for a whole roll-out.

    It makes them explore together: the whole army tries one city, or every city tries settlers.
    """
    order = choice.order
    about = order.target if order.action == Action.ATTACK else order.subject
    return (mix(seed, order.action) + mix(seed + 1 + order.action, about)) / (1 << 32) - 1


@jit
def decide(network: Network, worker: Worker, trace: Trace) -> int:
    """Pick one of the worker's candidates, and give the order. Returns its target, or `NONE` for no order."""
    decision, trial, chosen = worker.decision, worker.trial, worker.chosen
    if decision.count == 0:
        return NONE
    kind = decision.candidates[decision.count - 1].action
    seed = mix(trace.moves[worker.turn], decision.id * 32 + (kind if kind >= Action.CONTINUE else 0))
    first = mix(seed, 0) * int(decision.count) >> 32
    remembered = worker.turn < network.settings.learning_turns and trace.count < MAX_ORDERS
    epsilon = trace.epsilon * (1 if remembered else network.settings.late_exploration)
    exploring = mix(seed, 1) < epsilon * (1 << 32) or decision.count == 1
    trial.actor, trial.id, trial.state = decision.actor, decision.id, decision.state
    best_appeal = 0.0
    # Starting from a random candidate breaks ties at random.
    for offset in range(1 if exploring else decision.count):
        index = first + offset
        trial.order = decision.candidates[index - decision.count if index >= decision.count else index]
        if remembered or not exploring:
            evaluate(network, worker.scratch, trial, seed + offset + 2)
        appeal = trial.value + (trace.whim * leaning(trial, trace.whim_seed) if trace.whim else 0)
        if offset == 0 or appeal > best_appeal:
            worker.chosen, best_appeal = trial, appeal
    add_order(worker.orders, chosen)
    if remembered:
        if network.settings.text:
            note_reading(network, worker.scratch, chosen, seed - 1)
        trace.choices[trace.count] = chosen
        trace.count += 1
    return chosen.order.target


@jit
def decide_turn(rules: Rules, network: Network, worker: Worker, trace: Trace) -> None:
    """An actor with an unfinished order continues it, but for a review on a roll-out's first turn."""
    world, decision = worker.sandbox.world, worker.decision
    seat, turn, first = world.status.seat, world.status.turn, worker.turn == 0
    review = first and turn % network.settings.review_every == 0
    if review or turn % (2 * PATIENCE) == 0:
        government_candidates(rules, world, decision)
        if decide(network, worker, trace) != NONE and worker.chosen.order.action == Action.CONTINUE:
            rate_candidates(rules, world, decision)
            decide(network, worker, trace)
    if review or world.players[seat].researching == NONE:
        research_candidates(rules, world, decision)
        decide(network, worker, trace)
    for city in range(world.status.city_count):
        town = world.cities[city]
        if town.owner != seat:
            continue
        product = town.product
        idle = product == NONE or town.last_built == turn - 1 or town.founded == turn - 1
        if first and not idle:
            idle = review or nearest_enemy(rules, world, seat, town.tile, 2) != NONE
        if idle:
            build_candidates(rules, world, decision, city)
            product = decide(network, worker, trace)
            focus_candidates(rules, world, decision, city)
            decide(network, worker, trace)
        if idle or (turn + city) % 2 == 0:
            buy_candidates(rules, world, decision, city, product)
            decide(network, worker, trace)
    for index in range(world.status.unit_count):
        unit = world.units[index]
        if unit.owner == seat and (review or needs_order(rules, world, unit)):
            unit_candidates(rules, world, decision, unit)
            decide(network, worker, trace)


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
                add_order(worker.orders, trace.choices[index])
        else:
            decide_turn(rules, network, worker, trace)
        if trace.turns == 0:
            trace.first_count = trace.count
        trace.failed = not call(worker.step, rules, sandbox, worker.orders)
        trace.turns += 1
    trace.reward = reward(rules, sandbox.world, network.settings.reward, worker.tally, trace.turns)


@jit
def run_batch(rules: Rules, network: Network, worker: Worker, batch: Batch) -> None:
    """Run a batch's roll-outs until none is left. Any number of threads or forks may share the batch."""
    worker.scratch.frozen, worker.scratch.reading = batch.frozen, batch.reading
    index = take_ticket(batch.next)
    while index < batch.count:
        rollout(rules, network, worker, batch.traces[index])
        index = take_ticket(batch.next)


@jit
def learn(network: Network, scratch: Scratch, batch: Batch, copy: int) -> None:
    """Regress Q on how far each roll-out's log reward is from its batch's, and freeze the result."""
    baseline = 0.0
    for index in range(batch.count):
        baseline += math.log(batch.traces[index].reward + FLOOR) / batch.count
    for index in range(batch.count):
        trace = batch.traces[index]
        target = standardise(network, math.log(trace.reward + FLOOR) - baseline)
        for _ in range(network.settings.passes):
            for choice in range(trace.count):
                train(network, scratch, trace.choices[choice], target)
    freeze(network, copy)
