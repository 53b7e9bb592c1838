"""The roll-out loop: every actor picks its orders, turn after turn."""

from civreader.actions.decision import Candidate, Decision, Question
from civreader.actions.questions import FOR_THE_EMPIRE, ask
from civreader.actions.unit_labels import nearest_enemy
from civreader.actions.units import PATIENCE, needs_order
from civreader.jit import jit
from civreader.jit.callbacks import call
from civreader.jit.intrinsics import take_ticket
from civreader.model.obeying import obey
from civreader.model.turn import decided
from civreader.rollout.exploration import decision_seed, epsilon_greedy, softmax
from civreader.rollout.records import Batch, Choice, Trace, Worker
from civreader.world.orders import MAX_ORDERS, Action, Orders
from civreader.world.record import NONE
from civreader.world.rules import Rules


@jit
def add_order(orders: Orders, actor: int, candidate: Candidate) -> None:
    order = orders.given[orders.count]
    order.action, order.actor = candidate.action, actor
    order.target, order.detail = candidate.target, candidate.detail
    orders.count += 1


@jit
def record(choice: Choice, decision: Decision, index: int) -> None:
    choice.question, choice.row, choice.seed = decision.question, decision.row, decision.seed
    choice.actor, choice.id, choice.state = decision.actor, decision.id, decision.state
    choice.order, choice.note = decision.candidates[index], decision.notes[index]
    choice.score = decision.scores[index]


@jit
def decide(rules: Rules, worker: Worker, trace: Trace, question: int, row: int, product: int) -> int:
    """Put a question, as `ask` does, and give the order chosen. Returns its target, or `NONE` for none."""
    world, decision, schedule = worker.sandbox.world, worker.decision, worker.schedule
    ask(rules, world, decision, question, row, product)
    if decision.count == 0:
        return NONE
    decision.seed = decision_seed(decision, trace)
    recorded = decision.turn < schedule.recorded_turns and trace.count < MAX_ORDERS
    index = (
        softmax(rules, worker, trace) if schedule.softmax else epsilon_greedy(rules, worker, trace, recorded)
    )
    add_order(worker.orders, decision.id, decision.candidates[index])
    if recorded:
        record(trace.choices[trace.count], decision, index)
        trace.count += 1
    return decision.candidates[index].target


@jit
def decide_turn(rules: Rules, worker: Worker, trace: Trace) -> None:
    """Fill the worker's orders. An unfinished order goes on, but for a review now and then."""
    world, orders = worker.sandbox.world, worker.orders
    seat, turn = world.status.seat, world.status.turn
    alert = trace.turns == 0
    review = alert and turn % worker.schedule.review_every == 0
    worker.decision.turn, orders.count = trace.turns, 0
    if review or turn % (2 * PATIENCE) == 0:
        decide(rules, worker, trace, Question.GOVERNMENT, NONE, NONE)
        if orders.given[0].action == Action.CONTINUE:
            decide(rules, worker, trace, Question.RATES, NONE, NONE)
    if alert or world.players[seat].researching == NONE:
        decide(rules, worker, trace, Question.RESEARCH, NONE, NONE)
    for city in range(world.status.city_count):
        town = world.cities[city]
        if town.owner != seat:
            continue
        product = town.product
        idle = product == NONE or town.last_built == turn - 1 or town.founded == turn - 1
        if alert and not idle:
            idle = review or nearest_enemy(rules, world, seat, town.tile, 2) != NONE
        if idle:
            product = decide(rules, worker, trace, Question.BUILD, city, NONE)
            decide(rules, worker, trace, Question.FOCUS, city, NONE)
        if product != NONE and (idle or (turn + town.id) % 2 == 0):
            decide(rules, worker, trace, Question.BUY, city, product)
    for index in range(world.status.unit_count):
        unit = world.units[index]
        if unit.owner == seat and (review or needs_order(rules, world, unit)):
            decide(rules, worker, trace, Question.UNIT, index, NONE)


@jit
def take_proposal(rules: Rules, worker: Worker, trace: Trace, question: int, row: int) -> None:
    """Put a question to a policy that brings its own candidates, and give the first, if there is one."""
    world, decision, orders = worker.sandbox.world, worker.decision, worker.orders
    decision.question, decision.row = question, row
    call(worker.score, rules, world, decision)
    if decision.count > 0 and orders.count < MAX_ORDERS:
        add_order(orders, decision.id, decision.candidates[0])
        obey(rules, world, orders.given[orders.count - 1])
        if decision.turn < worker.schedule.recorded_turns and trace.count < MAX_ORDERS:
            record(trace.choices[trace.count], decision, 0)
            trace.count += 1


@jit
def begin_proposing(rules: Rules, worker: Worker, trace: Trace) -> None:
    """A policy that proposes sets out on a roll-out at its first question, even if that turn is given."""
    decision = worker.decision
    decision.turn, decision.plan, decision.question, decision.row = 0, trace.plan, Question.GOVERNMENT, NONE
    call(worker.score, rules, worker.sandbox.world, decision)


@jit
def propose_turn(rules: Rules, worker: Worker, trace: Trace) -> None:
    """Fill the worker's orders, asking every actor. The government is asked first."""
    world, seat = worker.sandbox.world, worker.sandbox.world.status.seat
    worker.decision.turn, worker.decision.plan, worker.orders.count = trace.turns, trace.plan, 0
    for question in FOR_THE_EMPIRE:
        take_proposal(rules, worker, trace, question, NONE)
    for player in range(world.status.player_count):
        take_proposal(rules, worker, trace, Question.DIPLOMACY, player)
    for city in range(world.status.city_count):
        if world.cities[city].owner == seat:
            for question in (Question.SELL, Question.BUILD, Question.FOCUS, Question.BUY):
                take_proposal(rules, worker, trace, question, city)
    for index in range(world.status.unit_count):
        if world.units[index].owner == seat:
            take_proposal(rules, worker, trace, Question.UNIT, index)


@jit
def rollout(rules: Rules, truth: Rules, worker: Worker, trace: Trace) -> None:
    """The simulator plays by `truth`. All that decides or judges sees only `rules`."""
    sandbox = worker.sandbox
    sandbox.seed, sandbox.failed = trace.seed, False
    trace.count, trace.turns = (trace.first_count if trace.fixed else 0), 0
    call(worker.reset, truth, sandbox, worker.orders)
    while trace.turns < trace.depth and not sandbox.failed and not decided(sandbox.world):
        if trace.turns == 0 and trace.fixed:
            if worker.schedule.proposing:
                begin_proposing(rules, worker, trace)
            worker.orders.count = 0
            for index in range(trace.first_count):
                add_order(worker.orders, trace.choices[index].id, trace.choices[index].order)
        elif worker.schedule.proposing:
            propose_turn(rules, worker, trace)
        else:
            decide_turn(rules, worker, trace)
        if trace.turns == 0:
            trace.first_count = trace.count
        call(worker.step, truth, sandbox, worker.orders)
        trace.turns += 1
    trace.failed = sandbox.failed
    call(worker.evaluate, rules, sandbox.world, trace)


@jit
def run_batch(rules: Rules, truth: Rules, worker: Worker, batch: Batch, most: int) -> None:
    """Run so many of a batch's roll-outs, or all that are left. Any threads or forks may share the batch."""
    worker.decision.version = batch.version
    for _ in range(most):
        index = take_ticket(batch.next)
        if index >= batch.count:
            return
        rollout(rules, truth, worker, batch.traces[index])
