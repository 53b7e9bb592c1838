"""Has `best` decide for every actor of a position, and gathers the orders by actor."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from civreader.actions.decision import Actor, Subject
from civreader.actions.vocabulary import Vocabulary, techs_needed
from civreader.advice.briefing import counted, dangers, grounds, standing, under_way
from civreader.advice.caution import RESTING
from civreader.advice.commitments import Commitments
from civreader.advice.drafting import Basis, Drafter, Item
from civreader.advice.strategy import Strategist
from civreader.advice.weighing import Bundle, Gain, Progress, unheard, weigh
from civreader.agents.best import Best
from civreader.directives.compiling import is_soldier
from civreader.engine import Game
from civreader.explain.credit import Auditor
from civreader.explain.reasons import Reason
from civreader.explain.wording import place_name, whereabouts
from civreader.model.production import price, stock_after_change
from civreader.model.refits import upgrade_price
from civreader.replay.legend import text
from civreader.rollout.records import Choice
from civreader.settings import SearchSettings
from civreader.world import Action, Rules, World
from civreader.world.record import NONE
from civreader.world.rules import UnitType

KINDS = ("research", "government", "city", "unit")
"""In the order of presentation."""
PRIORITIES = 5
ABANDONED = "all its soldiers are told to leave"
UNPLANNED = "civreader does not plan for what is special about this unit"


class Step(NamedTuple):
    choice: Choice
    reason: Reason
    basis: Basis
    gain: Gain | None = None
    """If it is a change. Those that were weighed together have the same object."""
    grounds: str = ""


@dataclass(frozen=True, kw_only=True)
class Advice:
    """All that one actor should do."""

    kind: str
    """One of the `KINDS`."""
    actor: str
    id: int
    steps: list[Step]
    """The main order first: for a city, its product."""
    tile: int = NONE
    where: str = ""
    """Where a unit stands, in words."""
    note: str = ""
    priority: int | None = None
    """From 1, if it is among those that matter most."""
    likewise: tuple[str, ...] = ()
    """The other actors that are to do the same, and share its gain."""

    @property
    def gain(self) -> Gain | None:
        """The greatest of its steps'."""
        return max((step.gain for step in self.steps if step.gain), default=None)

    @property
    def news(self) -> list[Step]:
        """The steps that the player has yet to take."""
        return [step for step in self.steps if step.basis != Basis.KEPT]

    @property
    def grounds(self) -> str:
        return " ".join(step.grounds for step in self.steps if step.grounds)

    @property
    def order(self) -> str:
        return "; ".join(step.reason.order for step in self.steps)


@dataclass(frozen=True, kw_only=True)
class Briefing:
    standing: str
    plan: str
    under_way: str
    dangers: list[str]
    advice: list[Advice]
    """For research, the government, and each of the seat's cities and units."""


class Adviser:
    """Advises under fair sight. It reads its manual once, for any number of one game's positions."""

    def __init__(self, settings: SearchSettings, seed: int) -> None:
        self.best, self.seed = Best(seed=seed, settings=replace(settings, sight="fair")), seed

    def strategist(self, game: Game, rollouts: int, progress: Progress) -> Strategist:
        """One that has made its plan."""
        read = self.best.search_for(game)
        strategist = Strategist(game, replace(read.settings, rollouts=rollouts), read.orders, read.tips)
        strategist.progress = progress
        strategist.search(game, np.random.default_rng([self.seed, game.turn]))
        return strategist

    def briefing(self, game: Game, rollouts: int, progress: Progress = unheard) -> Briefing:
        planner, commitments = self.strategist(game, rollouts, progress), Commitments.of(game)
        drafter, apart = Drafter(planner, commitments), {*commitments.routes, *commitments.work_lists}
        gains = weigh(game, planner, drafter.draft({}), drafter.draft(None), apart, self.seed, progress)
        items = drafter.draft({item.matter: item.choice.order for bundle, _ in gains for item in bundle})
        rules, known = game.rules(), game.world("fair")
        advice = _by_actor(rules, known, commitments, self.steps(planner, known, items, gains))
        return Briefing(
            standing=standing(rules, known),
            plan=planner.in_words(),
            under_way=under_way(rules, [item.choice for item in items]),
            dangers=list(dangers(rules, known, planner.view)),
            advice=_ranked(rules, advice),
        )

    def steps(
        self, planner: Strategist, known: World, items: list[Item], gains: list[tuple[Bundle, Gain]]
    ) -> Iterator[Step]:
        rules, quoter = planner.rules, self.best.quoter
        measured = {item.matter: gain for bundle, gain in gains for item in bundle}
        reasons = Auditor(planner, self.best.vocabulary, quoter).reasons([item.choice for item in items])
        for item, reason in zip(items, reasons, strict=True):
            choice, basis = item
            # What the player has set would have stayed without any directive.
            if basis == Basis.KEPT:
                reason = replace(reason, sentence=None, influence=None, directive=None, gain=None)
            if reason.influence != "followed":
                reason = quoter.quote(reason, choice, _related(rules, choice))
            gain = measured[item.matter] if basis == Basis.CHANGED else None
            yield Step(choice, reason, basis, gain, grounds(rules, known, planner.view, choice))


def advise(game: Game, settings: SearchSettings, *, seed: int, progress: Progress = unheard) -> Briefing:
    return Adviser(settings, seed).briefing(game, settings.rollouts, progress)


def _by_actor(rules: Rules, known: World, commitments: Commitments, steps: Iterator[Step]) -> list[Advice]:
    actors: dict[tuple[int, int], list[Step]] = {}
    for step in steps:
        actors.setdefault((int(step.choice.actor), int(step.choice.id)), []).append(step)
    gathered = [_committed(rules, known, commitments, _gather(rules, known, own)) for own in actors.values()]
    return sorted(
        _with_warnings(rules, gathered), key=lambda one: (KINDS.index(one.kind), one.actor, one.tile)
    )


def _urgency(rules: Rules, advice: Advice) -> tuple[bool, bool, float, int, int]:
    """Aircraft that must land, instructions, changes by their gains, and then actors that have no order."""
    choice = advice.news[0].choice
    action, stays = choice.order.action, choice.order.target == advice.tile
    aloft = advice.kind == "unit" and rules.unit_types[choice.actor].fuel and not stays
    instructed = any(step.basis == Basis.INSTRUCTED for step in advice.steps)
    waits = action == Action.IDLE or action in RESTING
    rank = 0 if action in (Action.FOUND, Action.ATTACK) else 1 + int(waits) + int(waits and stays)
    return not aloft, not instructed, -advice.gain.mean if advice.gain else 0, KINDS.index(advice.kind), rank


def _are_alike(one: Advice, other: Advice) -> bool:
    """Whether their changes were weighed together, or they are cities under one instruction."""
    if one.gain:
        return any(step.gain is one.gain for step in other.steps)
    return one.kind == other.kind == "city" and one.news[0].reason.order == other.news[0].reason.order


def _is_routine(advice: Advice) -> bool:
    return not advice.gain and advice.news[0].choice.order.action not in (Action.FOUND, Action.ATTACK)


def _ranked(rules: Rules, advice: list[Advice]) -> list[Advice]:
    """Of those that are alike, the first stands for all."""
    busy = sorted((one for one in advice if one.news), key=lambda one: _urgency(rules, one))
    # Idle units of one type are not to crowd out the rest.
    leaders = {(one.actor, one.news[0].choice.order.action): one for one in reversed(busy)}
    busy.sort(
        key=lambda one: _is_routine(one) and one is not leaders[one.actor, one.news[0].choice.order.action]
    )
    first, marked = list[Advice](), dict[int, Advice]()
    for one in busy:
        if listed := len(first) < PRIORITIES and not any(_are_alike(one, other) for other in first):
            first.append(one)
        likewise = tuple(other.actor for other in busy if other is not one and _are_alike(one, other))
        marked[id(one)] = replace(one, likewise=likewise, priority=len(first) if listed else None)
    return [marked.get(id(one), one) for one in advice]


def _noted(advice: Advice, note: str) -> Advice:
    return replace(advice, note="; ".join(filter(None, [advice.note, note])))


def _reworded(step: Step, order: str) -> Step:
    return step._replace(reason=replace(step.reason, order=order))


def _committed(rules: Rules, known: World, commitments: Commitments, advice: Advice) -> Advice:
    """Says what becomes of a route, a work list or a research goal."""
    if advice.kind == "research" and commitments.goal:
        return _noted(advice, f"your goal is {commitments.goal}")
    if advice.id in commitments.work_lists:
        return _noted(advice, f"its work list has {counted(commitments.work_lists[advice.id], 'more item')}")
    if advice.id not in commitments.routes:
        return advice
    route = f"its route to {place_name(rules, known, commitments.routes[advice.id])}"
    if advice.steps[-1].basis != Basis.KEPT:
        return _noted(advice, f"in place of {route}")
    return replace(advice, steps=[*advice.steps[:-1], _reworded(advice.steps[-1], f"keep to {route}")])


def _related(rules: Rules, choice: Choice) -> list[str]:
    """The things whose own help says more than a manual does of the order: it has little on most techs."""
    if choice.actor == Actor.RESEARCH:
        return _allowed_by(rules, choice.order.target)
    if choice.actor < Actor.CITY:
        kind = rules.unit_types[choice.actor]
        if not _is_planned_for(kind) or (kind.sails and choice.order.action == Action.EXPLORE):
            return [text(kind.title)]
    return []


def _allowed_by(rules: Rules, tech: int) -> list[str]:
    """The names of the units and buildings that need a tech."""
    names = Vocabulary.of(rules).subjects
    return [
        names[subject]
        for subject, needed in techs_needed(rules)
        if needed == tech > 0 and subject < Subject.TECH
    ]


def _gather(rules: Rules, known: World, steps: list[Step]) -> Advice:
    choice, reason = steps[0].choice, steps[0].reason
    advice = Advice(kind=reason.actor, actor=reason.actor, id=reason.id, steps=steps)
    if choice.actor == Actor.CITY:
        return _for_city(rules, known, advice)
    if choice.actor == Actor.RESEARCH and (allowed := _allowed_by(rules, choice.order.target)):
        return replace(advice, note=f"allows {', '.join(allowed)}")
    if choice.actor > Actor.CITY:
        return advice
    unit = known.units[choice.row]
    where = whereabouts(rules, known, unit.tile)
    if unit.ship != NONE:
        where = f"aboard {text(rules.unit_types[known.units[unit.ship].type].title)} {where}"
    if choice.order.action == Action.UPGRADE:
        steps = [_reworded(steps[0], f"upgrade for {upgrade_price(rules, known, unit)} gold"), *steps[1:]]
    note = "" if _is_planned_for(rules.unit_types[unit.type]) else UNPLANNED
    return replace(advice, kind="unit", steps=steps, tile=int(unit.tile), where=where, note=note)


def _is_planned_for(kind: UnitType) -> bool:
    """False of missiles, and of diplomats and spies, which only open embassies."""
    return not (kind.missile or kind.nuclear or (kind.opens_embassies and not kind.explores))


def _for_city(rules: Rules, known: World, advice: Advice) -> Advice:
    """A purchase comes with its price."""
    city = known.cities[advice.steps[0].choice.row]
    steps = {Action(step.choice.order.action): step for step in advice.steps}
    if Action.BUY in steps:
        buy = steps[Action.BUY]
        gold = price(rules, known, city, buy.choice.order.subject)
        steps[Action.BUY] = _reworded(buy, f"buy it for {gold} gold")
    ordered = [
        steps[action] for action in (Action.BUILD, Action.BUY, Action.FOCUS, Action.SELL) if action in steps
    ]
    lost = city.shield_stock - stock_after_change(rules, known, city, steps[Action.BUILD].choice.order.target)
    note = f"the change loses {lost} of its {city.shield_stock} shields" if lost > 0 else ""
    if city.bought and city.shield_stock > 0:
        note = "it has bought this turn, and cannot change"
    return replace(advice, kind="city", steps=ordered, tile=int(city.tile), note=note)


def _with_warnings(rules: Rules, advice: list[Advice]) -> Iterator[Advice]:
    """Notes the cities that the advice would strip of defenders, which a unit's own line does not show."""
    held: dict[int, bool] = {}
    for one in advice:
        choice = one.steps[-1].choice
        if one.kind == "unit" and is_soldier(rules.unit_types[choice.actor]):
            stays = choice.order.action in RESTING and choice.order.target == one.tile
            if stays or one.news:
                held[one.tile] = held.get(one.tile, False) or stays
    for one in advice:
        bare = one.kind == "city" and not held.get(one.tile, True)
        yield _noted(one, ABANDONED) if bare else one
