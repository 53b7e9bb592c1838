"""Has `best` decide for every actor of a position, and gathers the orders by actor."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from civreader.actions.caution import is_soldier
from civreader.actions.decision import Actor, Question, Subject
from civreader.actions.labels import Label
from civreader.actions.vocabulary import Vocabulary, techs_needed
from civreader.agents.best import Best
from civreader.engine import Game
from civreader.explain.reasons import Reason
from civreader.explain.wording import whereabouts
from civreader.model.production import price, stock_after_change
from civreader.nn.scaling import HORIZON
from civreader.policy.networks import SMALL_TILES
from civreader.replay.legend import text
from civreader.rollout.records import Choice
from civreader.settings import SearchSettings
from civreader.world import Action, Orders, Rules, World
from civreader.world.record import NONE
from civreader.world.rules import UnitType

KINDS = ("research", "government", "city", "unit")
"""In the order of presentation."""
ABANDONED = "all its soldiers are told to leave"
UNPLANNED = "civreader does not plan for what is special about this unit"


class Step(NamedTuple):
    choice: Choice
    reason: Reason


@dataclass(frozen=True, kw_only=True)
class Advice:
    """All that one actor should do."""

    kind: str
    """One of the `KINDS`."""
    actor: str
    id: int
    steps: list[Step]
    """The main order first: for a city, its product, then whether to buy it, and its citizens' focus."""
    tile: int = NONE
    where: str = ""
    """Where a unit stands, in words."""
    note: str = ""

    @property
    def order(self) -> str:
        return "; ".join(step.reason.order for step in self.steps)


class Adviser(Best):
    """`best`, with a word for every actor. It is bold only early on a small map, where boldness wins."""

    rollouts = replace(Best.rollouts, review_every=1)

    def act(self, game: Game) -> Orders:
        policy = self.search_for(game).networks.policy
        policy.reconciles = True
        policy.cautious = game.turn > HORIZON or game.rules().map.tile_count > SMALL_TILES
        return super().act(game)


def advise(game: Game, settings: SearchSettings, *, seed: int) -> list[Advice]:
    """Advice for research, the government, and each of the seat's cities and units, under fair sight."""
    rules, known = game.rules(), game.world("fair")
    agent = Adviser(seed=seed, settings=replace(settings, sight="fair"))
    agent.act(game)
    agent.choices = [*_committed(known, list(agent.choices)), *agent.choices]
    actors: dict[tuple[int, int], list[Step]] = {}
    for choice, reason in zip(agent.choices, agent.reasons(), strict=True):
        if related := _related(rules, choice):
            reason = agent.quoter.quote(reason, choice, related)
        actors.setdefault((int(choice.actor), int(choice.id)), []).append(Step(choice, reason))
    gathered = _with_warnings(rules, [_gather(rules, known, steps) for steps in actors.values()])
    return sorted(gathered, key=lambda advice: (KINDS.index(advice.kind), advice.actor, advice.tile))


def _committed(known: World, choices: list[Choice]) -> Iterator[Choice]:
    """What the search had no say in: research that a change would waste, and products already bought."""
    decided = {(int(choice.order.action), int(choice.id)) for choice in choices}
    if (Action.RESEARCH, 0) not in decided:
        tech = known.players[known.status.seat].researching
        subject = Subject.NOTHING if tech == NONE else Subject.TECH + tech
        yield _going_on(Question.RESEARCH, NONE, Actor.RESEARCH, 0, Action.RESEARCH, max(tech, 0), subject)
    for row, city in enumerate(known.cities[: known.status.city_count]):
        if city.owner == known.status.seat and (Action.BUILD, int(city.id)) not in decided:
            yield _going_on(
                Question.BUILD, row, Actor.CITY, city.id, Action.BUILD, city.product, city.product
            )


def _going_on(
    question: Question, row: int, actor: Actor, id: int, action: Action, target: int, subject: int
) -> Choice:
    choice = Choice.new()
    choice.question, choice.row = question, row
    choice.actor, choice.id, order = actor, id, choice.order
    order.action, order.target, order.subject, order.labels = action, target, subject, 1 << Label.CONTINUE
    return choice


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
    choice, reason = steps[0]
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
    note = "" if _is_planned_for(rules.unit_types[unit.type]) else UNPLANNED
    return replace(advice, kind="unit", tile=int(unit.tile), where=where, note=note)


def _is_planned_for(kind: UnitType) -> bool:
    """False of aircraft, diplomats and caravans."""
    return not kind.flies and (kind.military or kind.founds or kind.works or kind.explores or kind.sails)


def _for_city(rules: Rules, known: World, advice: Advice) -> Advice:
    """A purchase comes with its price, and a decision not to buy goes without saying."""
    city = known.cities[advice.steps[0].choice.row]
    steps = {Action(step.choice.order.action): step for step in advice.steps}
    if Action.BUY in steps:
        choice, reason = steps[Action.BUY]
        gold = price(rules, known, city, choice.order.subject)
        steps[Action.BUY] = Step(choice, replace(reason, order=f"buy it for {gold} gold"))
    told = [steps[action] for action in (Action.BUILD, Action.BUY, Action.FOCUS) if action in steps]
    lost = city.shield_stock - stock_after_change(rules, known, city, steps[Action.BUILD].choice.order.target)
    note = f"the change loses {lost} of its {city.shield_stock} shields" if lost > 0 else ""
    if city.bought and city.shield_stock > 0:
        note = "it has bought this turn, and cannot change"
    return replace(advice, kind="city", steps=told, tile=int(city.tile), note=note)


def _with_warnings(rules: Rules, advice: list[Advice]) -> Iterator[Advice]:
    """Notes the cities that the advice would strip of defenders, which a unit's own line does not show."""
    held: dict[int, bool] = {}
    for one in advice:
        choice = one.steps[0].choice
        if one.kind == "unit" and is_soldier(rules.unit_types[choice.actor]):
            stays = choice.order.action in (Action.FORTIFY, Action.SENTRY) and choice.order.target == one.tile
            held[one.tile] = held.get(one.tile, False) or stays
    for one in advice:
        bare = one.kind == "city" and not held.get(one.tile, True)
        yield replace(one, note="; ".join(filter(None, [one.note, ABANDONED]))) if bare else one
