"""`best`'s policy: a trained network that scores every candidate, and the manual's directives on top."""

from civreader.actions.caution import RASH, is_rash
from civreader.actions.clashes import clashes
from civreader.actions.decision import Decision, Question
from civreader.directives.table import Directives, bias_of
from civreader.jit import jit
from civreader.nn.mlp import MLP, Query, clear, note, note_bits, score_options
from civreader.policy.features import (
    ACTOR_ROWS,
    STATE_ROWS,
    Family,
    Feature,
    add_candidate,
    move_to_family,
    note_city,
    note_empire,
    note_unit,
    room,
)
from civreader.world.record import NONE, Record
from civreader.world.rules import Rules
from civreader.world.state import World


class PolicyWeights(Record):
    net: MLP
    reconciles: bool
    """It gives no two orders that clash in a roll-out's first turn."""
    cautious: bool
    """It gives no rash order."""
    directives: Directives


@jit
def describe_decision(rules: Rules, world: World, decision: Decision, query: Query) -> None:
    """Fill a query with the network's inputs: an option for each candidate."""
    row, tile, family = decision.row, NONE, Family.EMPIRE
    clear(query)
    if decision.question == Question.UNIT:
        tile = world.units[row].tile
        family = Family.SOLDIER if rules.unit_types[decision.actor].conquers else Family.CIVILIAN
        note_unit(rules, world, query, row)
    elif row != NONE:
        tile = world.cities[row].tile
        family = Family.PRODUCT if decision.question == Question.BUILD else Family.CITY
        note_city(rules, query, world.cities[row])
    if family == Family.PRODUCT or (family == Family.CIVILIAN and rules.unit_types[decision.actor].founds):
        note(query, Feature.ROOM, room(rules, world, tile))
    note(query, ACTOR_ROWS + decision.actor, 1)
    note_bits(query, STATE_ROWS, decision.state)
    note_empire(rules, world, query, tile, decision.id)
    for index in range(decision.count):
        add_candidate(rules, world, query, decision.actor, row, decision.candidates[index])
    move_to_family(query, family)


@jit
def score_decision(net: MLP, query: Query, decision: Decision) -> None:
    score_options(net, query)
    for index in range(decision.count):
        decision.scores[index] = query.logits.scores[index]


@jit
def score_by_network(
    rules: Rules, world: World, decision: Decision, policy: PolicyWeights, query: Query
) -> None:
    describe_decision(rules, world, decision, query)
    reconciles = policy.reconciles and decision.turn == 0 and decision.question == Question.UNIT
    for index in range(decision.count):
        order, option = decision.candidates[index], query.options[index]
        option.bias = bias_of(policy.directives, decision, order)
        if policy.cautious and is_rash(rules, world, decision, order):
            option.bias += RASH
        if reconciles and clashes(rules, world, decision.row, order):
            option.bias += RASH
    score_decision(policy.net, query, decision)
