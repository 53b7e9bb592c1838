"""Has `best` decide for every actor of a position, and gathers the orders by actor."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from civreader.actions.caution import is_soldier
from civreader.actions.decision import Actor, Question, Subject
from civreader.actions.labels import Label
from civreader.actions.vocabulary import Vocabulary, techs_needed
from civreader.advice.briefing import dangers, grounds, standing, under_way
from civreader.advice.weighing import Gain, going_on, weigh
from civreader.agents.best import Best
from civreader.directives.table import Directives, urging_sentence
from civreader.engine import Game
from civreader.explain.reasons import Reason, explain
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
PRIORITIES = 5
ABANDONED = "all its soldiers are told to leave"
UNPLANNED = "civreader does not plan for what is special about this unit"


class Step(NamedTuple):
    choice: Choice
    reason: Reason
    gain: Gain | None = None
    """If it changes what the player has set."""
    grounds: str = ""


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
    priority: int | None = None
    """From 1, if it is among those that matter most."""

    @property
    def gain(self) -> Gain | None:
        """The greatest of its steps'."""
        return max((step.gain for step in self.steps if step.gain), default=None)

    @property
    def is_idle(self) -> bool:
        """The actor had nothing to do, or is to change what it does."""
        return not self.steps[0].choice.order.labels >> Label.CONTINUE & 1

    @property
    def grounds(self) -> str:
        return " ".join(step.grounds for step in self.steps if step.grounds)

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


@dataclass(frozen=True, kw_only=True)
class Briefing:
    standing: str
    dangers: list[str]
    under_way: str
    advice: list[Advice]
    """For research, the government, and each of the seat's cities and units."""


def advise(game: Game, settings: SearchSettings, *, seed: int) -> Briefing:
    """Under fair sight."""
    agent = Adviser(seed=seed, settings=replace(settings, sight="fair"))
    agent.act(game)
    planner = agent.search_for(game)
    agent.choices, gains = weigh(game, planner, agent.choices, seed)
    rules, known, advice = game.rules(), game.world("fair"), told(game, agent, gains)
    return Briefing(
        standing=standing(rules, known),
        dangers=list(dangers(rules, known, planner.pool.simulator.view())),
        under_way=under_way(rules, list(agent.choices)),
        advice=_ranked(advice),
    )


def told(game: Game, agent: Adviser, gains: dict[int, Gain]) -> list[Advice]:
    """The agent's choices by actor. `gains` are by their places."""
    rules, known, world = game.rules(), game.world("fair"), agent.search_for(game).pool.simulator.view()
    agent.choices = [*agent.choices, *_committed(known, list(agent.choices))]
    actors: dict[tuple[int, int], list[Step]] = {}
    for place, (choice, reason) in enumerate(zip(agent.choices, _with_influence(game, agent), strict=True)):
        if related := _related(rules, choice):
            quoted = agent.quoter.quote(reason, choice, related)
            reason = quoted if quoted.sentence == reason.sentence else replace(quoted, influence="related")
        step = Step(choice, reason, gains.get(place), grounds(rules, known, world, choice))
        actors.setdefault((int(choice.actor), int(choice.id)), []).append(step)
    gathered = _with_warnings(rules, [_gather(rules, known, steps) for steps in actors.values()])
    return sorted(gathered, key=lambda advice: (KINDS.index(advice.kind), advice.actor, advice.tile))


def _with_influence(game: Game, agent: Adviser) -> Iterator[Reason]:
    """A sentence was followed if it urged the policy's first choice, and that is another with no manual."""
    planner, reasons, directives = agent.search_for(game), agent.reasons(), agent.quoter.directives
    planner.networks.policy.directives = Directives.new()
    unread = explain(planner.pool, agent.choices, agent.vocabulary)
    planner.networks.policy.directives = directives
    for choice, *both in zip(agent.choices, reasons, unread, strict=True):
        reason, urging = both[0], urging_sentence(directives, choice.actor, choice.state, choice.order)
        first, first_unread = (all(one.value >= value for _, value in one.alternatives) for one in both)
        urged = urging != NONE and reason.sentence == agent.quoter.sentences[urging]
        followed = urged and first and not first_unread
        yield replace(reason, influence="followed" if followed else "related") if reason.sentence else reason


def _ranked(advice: list[Advice]) -> list[Advice]:
    """Changes by their gains, and then research and units that have nothing to do, Settlers first."""
    changes = sorted((one for one in advice if one.gain), key=lambda one: -one.gain.mean if one.gain else 0)
    idle = [one for one in advice if not one.gain and one.is_idle]
    idle.sort(key=lambda one: (KINDS.index(one.kind), one.steps[0].choice.order.action != Action.FOUND))
    ranks = {id(one): rank for rank, one in enumerate([*changes, *idle][:PRIORITIES], 1)}
    return [replace(one, priority=ranks.get(id(one))) for one in advice]


def _committed(known: World, choices: list[Choice]) -> Iterator[Choice]:
    """What the search had no say in: research that a change would waste, and products already bought."""
    decided = {(int(choice.order.action), int(choice.id)) for choice in choices}
    if (Action.RESEARCH, 0) not in decided:
        tech = known.players[known.status.seat].researching
        subject = Subject.NOTHING if tech == NONE else Subject.TECH + tech
        yield going_on(Question.RESEARCH, NONE, Actor.RESEARCH, 0, Action.RESEARCH, max(tech, 0), subject)
    for row, city in enumerate(known.cities[: known.status.city_count]):
        if city.owner == known.status.seat and (Action.BUILD, int(city.id)) not in decided:
            yield going_on(Question.BUILD, row, Actor.CITY, city.id, Action.BUILD, city.product, city.product)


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
        buy = steps[Action.BUY]
        gold = price(rules, known, city, buy.choice.order.subject)
        steps[Action.BUY] = buy._replace(reason=replace(buy.reason, order=f"buy it for {gold} gold"))
    ordered = [steps[action] for action in (Action.BUILD, Action.BUY, Action.FOCUS) if action in steps]
    lost = city.shield_stock - stock_after_change(rules, known, city, steps[Action.BUILD].choice.order.target)
    note = f"the change loses {lost} of its {city.shield_stock} shields" if lost > 0 else ""
    if city.bought and city.shield_stock > 0:
        note = "it has bought this turn, and cannot change"
    return replace(advice, kind="city", steps=ordered, tile=int(city.tile), note=note)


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
