"""`best`'s instincts: a trained network that scores every candidate, and the manual's tips on top of it."""

import math

from civreader.model.cities import find_city
from civreader.model.dice import luck
from civreader.model.examples import remember
from civreader.model.obeying import obey
from civreader.model.perceptron import ask, draw_option, note, note_bits, score_options
from civreader.model.units import find_unit
from civreader.search.caution import RASH, is_rash
from civreader.search.clashes import clashes
from civreader.search.decision import Actor, Candidate
from civreader.search.facts import (
    ACTOR_ROWS,
    STATE_ROWS,
    Fact,
    Family,
    add_candidate,
    move_to_family,
    note_city,
    note_empire,
    note_unit,
    room,
)
from civreader.search.network import Network
from civreader.search.tips import counsel
from civreader.search.worker import Trace, Worker, add_order, decision_seed
from civreader.world.jit import jit
from civreader.world.orders import MAX_ORDERS, Action
from civreader.world.record import NONE
from civreader.world.rules import Rules


@jit
def fancy(order: Candidate, seed: int) -> float:
    """A random liking, now and then a strong one, for a product, tech, rate or boarding. It lasts a game.

    A dear unit is only ever finished by choosing it several times running, which chance alone would not.
    """
    return -math.log(-math.log(luck(seed + order.action, order.subject)))


@jit
def score_candidates(rules: Rules, worker: Worker, trace: Trace) -> None:
    """Leave a score for each of the worker's candidates in its query."""
    world, query, decision = worker.sandbox.world, worker.sandbox.query, worker.decision
    row, tile, family = NONE, NONE, Family.EMPIRE
    ask(query)
    if decision.actor < Actor.CITY:
        row = find_unit(world, decision.id)
        tile = world.units[row].tile
        family = Family.SOLDIER if rules.unit_types[decision.actor].conquers else Family.CIVILIAN
        note_unit(rules, world, query, row)
    elif decision.actor == Actor.CITY:
        row = find_city(world, decision.id)
        tile = world.cities[row].tile
        family = Family.PRODUCT if decision.candidates[0].action == Action.BUILD else Family.CITY
        note_city(rules, query, world.cities[row])
    if family == Family.PRODUCT or (family == Family.CIVILIAN and rules.unit_types[decision.actor].founds):
        note(query, Fact.ROOM, room(rules, world, tile))
    note(query, ACTOR_ROWS + decision.actor, 1)
    note_bits(query, STATE_ROWS, decision.state)
    note_empire(rules, world, query, tile, decision.id)
    reconciles = worker.advising and worker.turn == 0 and decision.actor < Actor.CITY
    for index in range(decision.count):
        order = decision.candidates[index]
        add_candidate(rules, world, query, decision.actor, row, order)
        query.options[index].bias = counsel(worker.tips, decision, order)
        if worker.cautious and is_rash(rules, world, decision, row, order):
            query.options[index].bias += RASH
        if reconciles and clashes(rules, world, row, order):
            query.options[index].bias += RASH
        if trace.whim and (order.action > Action.CONTINUE or order.action == Action.BOARD):
            query.options[index].bias += trace.whim * fancy(order, trace.whim_seed)
    move_to_family(query, family)
    score_options(worker.instincts, query)


@jit
def choose_by_instinct(rules: Rules, network: Network, worker: Worker, trace: Trace) -> bool:
    """Draw an order, and note it in the world at once, so that the next actor knows of it.

    A first-turn choice's `value` is how far its score falls short of the best.
    """
    query, decision, chosen = worker.sandbox.query, worker.decision, worker.chosen
    index, chosen.value = 0, 0
    if decision.count > 1:
        score_candidates(rules, worker, trace)
        temperature = trace.epsilon if worker.turn == 0 else network.settings.late_exploration
        index = draw_option(query, decision_seed(worker, trace), temperature)
        if worker.turn == 0:
            chosen.value = query.options[index].score - query.options[draw_option(query, 0, 0)].score
        if network.settings.keeps_examples:
            query.options[index].wanted = 1
            remember(worker.examples, query, worker.turn)
    chosen.actor, chosen.id, chosen.state = decision.actor, decision.id, decision.state
    chosen.order = decision.candidates[index]
    add_order(worker, chosen)
    obey(rules, worker.sandbox.world, worker.orders.given[worker.orders.count - 1])
    if worker.turn == 0 and trace.count < MAX_ORDERS:
        trace.choices[trace.count] = chosen
        trace.count += 1
    return True
