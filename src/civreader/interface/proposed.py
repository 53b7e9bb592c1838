"""The orders that `best`'s policy weighs for each unit, many of which are not among the common candidates."""

import copy
from collections import defaultdict

from civreader.actions.decision import Candidate, Decision, Question
from civreader.actions.questions import FOR_THE_EMPIRE
from civreader.model.obeying import obey
from civreader.policy.blackboard import Attention
from civreader.policy.proposing import Policy
from civreader.policy.weights import size_of, weights_for
from civreader.world import Action, Orders, Rules, World, give
from civreader.world.orders import AT_ONCE
from civreader.world.record import NONE

FOR_EACH_CITY = (Question.SELL, Question.BUILD, Question.FOCUS, Question.BUY)


def proposed_for_units(rules: Rules, start: World) -> dict[int, list[Candidate]]:
    """By row in a prepared world: on the policy's own turn, and on one in which busy units think again."""
    policy, decision = Policy(rules, weights_for(size_of(rules), start)), Decision.new()
    status, score, found = start.status, policy.scorer(), defaultdict[int, list[Candidate]](list)
    cities = (start.cities[: status.city_count]["owner"] == status.seat).nonzero()[0]
    units = (start.units[: status.unit_count]["owner"] == status.seat).nonzero()[0]
    questions = [
        *((question, NONE) for question in FOR_THE_EMPIRE),
        *((Question.DIPLOMACY, player) for player in range(status.player_count)),
        *((question, city) for city in cities.tolist() for question in FOR_EACH_CITY),
        *((Question.UNIT, unit) for unit in units.tolist()),
    ]
    for attention in (Attention.USUAL, Attention.ALL):
        world, orders = copy.copy(start), Orders.new()
        policy.set_attention(attention)
        for decision.question, decision.row in questions:
            score(rules, world, decision)
            options = list(decision.candidates[: decision.count].copy())
            if decision.question == Question.UNIT:
                found[int(decision.row)] += [one for one in options if one.action not in AT_ONCE]
            if options:
                give(orders, Action(options[0].action), decision.id, options[0].target, options[0].detail)
                obey(rules, world, orders.given[orders.count - 1])
    return found
