"""Gives the policy's options the subjects and labels that the candidates of `actions` have."""

from civreader.actions.decision import Actor, Candidate, Decision, Question, Subject
from civreader.actions.labels import Label, label_if
from civreader.actions.unit_labels import nearest_enemy, odds_label, tile_labels, unit_state
from civreader.jit import jit
from civreader.model.combat import may_attack
from civreader.world.orders import AT_A_TILE, Action
from civreader.world.record import NONE
from civreader.world.rules import Output, Rules
from civreader.world.state import World


@jit
def subject_of(world: World, decision: Decision, order: Candidate) -> int:
    question, owner = decision.question, world.players[world.status.seat]
    if question == Question.GOVERNMENT:
        return Subject.GOVERNMENT + (
            owner.next_government if order.action == Action.CONTINUE else order.target
        )
    if question == Question.RATES:
        most = (
            Output.LUXURY
            if order.detail > owner.luxury
            else Output.GOLD
            if order.target > owner.tax
            else Output.SCIENCE
        )
        return Subject.OUTPUT + most
    if order.action == Action.RESEARCH:
        return Subject.TECH + order.target
    if order.action == Action.FOCUS:
        return Subject.OUTPUT + order.target
    if order.action == Action.BUY:
        return world.cities[decision.row].product
    is_product = question == Question.BUILD or (question == Question.SELL and order.action != Action.CONTINUE)
    return order.target if is_product else Subject.NOTHING.value


@jit
def changes_nothing(world: World, decision: Decision, order: Candidate) -> bool:
    owner = world.players[world.status.seat]
    if decision.question == Question.UNIT:
        unit = world.units[decision.row]
        aimless = order.action in (Action.EXPLORE, Action.AUTO_SETTLE, Action.IDLE)
        return order.action == unit.action and (aimless or order.target == unit.target)
    if order.action == Action.BUILD:
        return order.target == world.cities[decision.row].product
    if order.action == Action.FOCUS:
        return order.target == world.cities[decision.row].focus
    if order.action == Action.RATES:
        return order.target == owner.tax and order.detail == owner.luxury
    return order.action == Action.CONTINUE or (
        order.action == Action.RESEARCH and order.target == owner.researching
    )


@jit
def name_actor(world: World, decision: Decision) -> None:
    if decision.question == Question.UNIT:
        decision.actor, decision.id = world.units[decision.row].type, world.units[decision.row].id
    elif decision.row != NONE and decision.question != Question.DIPLOMACY:
        decision.actor, decision.id = Actor.CITY, world.cities[decision.row].id
    else:
        decision.actor = Actor.RESEARCH if decision.question == Question.RESEARCH else Actor.GOVERNMENT
        decision.id = 0


@jit
def label(rules: Rules, world: World, decision: Decision) -> None:
    seat, decision.state = world.status.seat, 0
    if decision.question == Question.UNIT:
        unit = world.units[decision.row]
        decision.state = unit_state(rules, world, unit, nearest_enemy(rules, world, seat, unit.tile, 2))
    elif decision.actor == Actor.CITY:
        town = world.cities[decision.row]
        decision.state = label_if(Label.DISORDER, town.disorder > 0)
        decision.state |= label_if(Label.THREAT, nearest_enemy(rules, world, seat, town.tile, 2) != NONE)
    for index in range(decision.count):
        order = decision.candidates[index]
        order.subject = subject_of(world, decision, order)
        order.labels |= label_if(Label.CONTINUE, changes_nothing(world, decision, order))
        if order.action in AT_A_TILE:
            order.labels |= tile_labels(rules, world, seat, order.target)
        if order.action == Action.ATTACK and may_attack(
            rules, world, world.units[decision.row], order.target
        ):
            order.labels |= odds_label(rules, world, world.units[decision.row], order.target)
