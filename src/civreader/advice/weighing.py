"""Keeps what the player has set, except where roll-outs show that a change is better."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from civreader.actions.decision import Actor, Decision, Question, Subject
from civreader.actions.labels import Label
from civreader.actions.questions import ask
from civreader.engine import Game
from civreader.policy.planner import ROLLOUTS, Planner
from civreader.rollout.joint_actions import JointAction
from civreader.rollout.pool import Pool
from civreader.rollout.records import Choice
from civreader.rollout.reward import Asset, Reward
from civreader.search.racing import race
from civreader.world import Action, Rules, World
from civreader.world.record import NONE
from civreader.world.rules import Output

LEFT_ALONE = replace(ROLLOUTS, always_alert=False)
"""After the first turn only an idle actor decides, or the next turn would undo the difference."""
PROSPERITY = Reward(
    weights={
        Asset.CITIZENS: (0.4, 0.1),
        Asset.CITIES: (0.2, 0.1),
        Asset.TECHS: (0.3, 0),
        Asset.ARMY: (0.03, 0.03),
        Asset.GUARDED: (0.05, 0),
        Asset.GOLD_KEPT: (0.02, 0),
        Output.SHIELD: (0.1, 0),
        Output.SCIENCE: (0.1, 0),
    }
)
"""What a large game is judged by. A small one is played for conquest."""
BUDGET = 4
"""Weighing gets so many roll-outs for each of the search's, up to `MOST_ROLLOUTS`."""
MOST_ROLLOUTS, LEAST_ROUNDS = 400, 12
SURE = 2.0
"""A gain counts if it is so many standard errors."""


class Gain(NamedTuple):
    """Over leaving things as they are, in percent of the roll-outs' reward."""

    mean: float
    error: float


def going_on(
    question: Question, row: int, actor: Actor, id: int, action: Action, target: int, subject: int
) -> Choice:
    choice = Choice.new()
    choice.question, choice.row = question, row
    choice.actor, choice.id, order = actor, id, choice.order
    order.action, order.target, order.subject, order.labels = action, target, subject, 1 << Label.CONTINUE
    return choice


def already_set(rules: Rules, world: World, choice: Choice) -> Choice | None:
    """What is set already, in answer to a choice's question; `None` if the actor has nothing to do."""
    question, player = Question(choice.question), world.players[world.status.seat]
    if question == Question.BUILD:
        product = world.cities[choice.row].product
        kept = going_on(question, choice.row, Actor.CITY, choice.id, Action.BUILD, product, product)
        return None if product == NONE else kept
    if question == Question.BUY:
        return going_on(question, choice.row, Actor.CITY, choice.id, Action.CONTINUE, 0, Subject.NOTHING)
    if question == Question.RATES:
        science = Subject.OUTPUT + Output.SCIENCE
        kept = going_on(question, NONE, Actor.GOVERNMENT, 0, Action.RATES, player.tax, science)
        kept.order.detail = player.luxury
        return kept
    decision = Decision.new()
    ask(rules, world, decision, question, choice.row, NONE)
    for index in range(decision.count):
        if decision.candidates[index].labels >> Label.CONTINUE & 1:
            kept = Choice.new()
            kept.question, kept.row, kept.actor, kept.id = question, choice.row, choice.actor, choice.id
            kept.state, kept.order = choice.state, decision.candidates[index]
            return kept
    return None


def same(one: Choice, other: Choice) -> bool:
    first, second = one.order, other.order
    return (first.action, first.target, first.detail) == (second.action, second.target, second.detail)


def urgency(choice: Choice) -> int:
    """Which changes are weighed first, when not all can be."""
    troubled = choice.state >> Label.DISORDER & 1 or choice.state >> Label.THREAT & 1
    order = (Question.RATES, Question.GOVERNMENT, Question.RESEARCH, Question.BUILD, Question.BUY)
    return 0 if troubled else 1 + order.index(choice.question) if choice.question in order else 9


def weigh(
    game: Game, planner: Planner, proposed: JointAction, seed: int
) -> tuple[JointAction, dict[int, Gain]]:
    """The choices to advise, and the gain of each change among them, by its place.

    A change of product stands or falls with its purchase.
    """
    settings, rules, world = planner.settings, planner.pool.rules, planner.pool.simulator.view()
    kept, groups = proposed.copy(), dict[tuple[int, int], list[int]]()
    for place, choice in enumerate(proposed):
        if (before := already_set(rules, world, choice)) is not None:
            kept[place] = before
            if not same(choice, before):
                question = Question.BUILD if choice.question == Question.BUY else choice.question
                groups.setdefault((question, choice.id), []).append(place)
    rollouts = min(BUDGET * settings.rollouts, MOST_ROLLOUTS)
    changes = sorted(groups.values(), key=lambda places: urgency(proposed[places[0]]))
    changes = changes[: max(rollouts // LEAST_ROUNDS - 1, 0)]
    if not changes:
        return kept, {}

    entrants = [kept, *(kept.copy() for _ in changes)]
    for entrant, places in zip(entrants[1:], changes, strict=True):
        entrant[places] = proposed[places]
    reward = PROSPERITY if planner.size == "large" else Reward()
    pool = Pool(rules, planner.pool.simulator, planner.networks, reward, LEFT_ALONE, settings.threads)
    rounds, gains = rollouts // len(entrants), {}
    with pool.at(game):
        values = race(pool, entrants, rounds, settings.depth, np.random.default_rng(seed))
    for places, differences in zip(changes, 100 * (values[1:] - values[0]), strict=True):
        gain = Gain(float(differences.mean()), float(differences.std(ddof=1)) / math.sqrt(rounds))
        if gain.mean > SURE * gain.error:
            kept[places], gains[places[0]] = proposed[places], gain
    return kept, gains
