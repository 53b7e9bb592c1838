"""Each actor's legal orders, in words and with ids."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from civreader.actions.decision import Candidate, Decision, Question, Subject
from civreader.actions.questions import ask
from civreader.actions.vocabulary import Vocabulary
from civreader.explain.wording import describe
from civreader.interface.proposed import proposed_for_units
from civreader.model.bonuses import unit_type_current
from civreader.model.government import may_declare_war, rates_allowed
from civreader.model.production import may_change, may_sell, price, shield_cost, suits_city
from civreader.model.refits import may_rehome, may_upgrade, upgrade_price
from civreader.model.research import may_research
from civreader.model.sight import city_known
from civreader.model.treaties import may_treat
from civreader.model.visits import may_visit
from civreader.world import Action, Rules, World
from civreader.world.geometry import distance
from civreader.world.orders import AT_A_CITY, AT_A_TILE, AT_A_UNIT, TREATIES
from civreader.world.record import NONE
from civreader.world.rules import FIRST_BUILDING

Order = tuple[Action, int, int, int]
"""The arguments of `give`."""
NEAREST = 3
"""How many cities are listed for each thing that a unit could do at one."""


@dataclass(frozen=True)
class Choice:
    id: str
    """Says the order itself, so it means the same on any turn: `101:found:12,7`, `research:Pottery`."""
    actor: str
    """A unit's type or a city's name with its id, "research", "government" or "relations with" a rival."""
    question: str
    """An actor takes one choice for each. `docs/research.md` lists them."""
    text: str
    _orders: tuple[Order, ...] = field(repr=False)


@dataclass(frozen=True)
class Asked:
    actor: str
    question: str
    id: int = 0


def candidate(action: Action, target: int = 0, subject: int = Subject.NOTHING, detail: int = 0) -> Candidate:
    made = Candidate.new()
    made.action, made.target, made.subject, made.detail = action, target, subject, detail
    return made


class Lister:
    """Puts every question to the seat of a prepared world, which under fair sight is a guess."""

    def __init__(self, rules: Rules, world: World) -> None:
        self.rules, self.world, self.seat = rules, world, int(world.status.seat)
        self.owner = world.players[self.seat]
        self.words, self.decision = Vocabulary.of(rules), Decision.new()

    def all(self) -> Iterator[Choice]:
        """An order that several sources offer comes more than once."""
        world, proposed = self.world, proposed_for_units(self.rules, self.world)
        yield from self.empire()
        for row in range(world.status.player_count):
            yield from self.relations(row)
        for row in range(world.status.city_count):
            if world.cities[row].owner == self.seat:
                yield from self.city(row)
        for row in range(world.status.unit_count):
            if world.units[row].owner == self.seat:
                yield from self.unit(row, proposed.get(row, []))

    def empire(self) -> Iterator[Choice]:
        rules, owner = self.rules, self.owner
        for one in self.candidates(Question.GOVERNMENT, NONE):
            if one.action != Action.DECLARE_WAR:
                yield self.choice(Asked("government", "government"), one)
        tenths = (
            candidate(Action.RATES, tax, detail=luxury)
            for luxury in range(0, 101, 10)
            for tax in range(0, 101, 10)
            if rates_allowed(owner, tax, luxury)
        )
        for one in (*self.candidates(Question.RATES, NONE), *tenths):
            yield self.choice(Asked("government", "rates"), one)
        research = Asked("research", "research")
        yield from (self.choice(research, one) for one in self.candidates(Question.RESEARCH, NONE))
        for tech in range(rules.tech_count):
            if may_research(rules, owner, tech):
                lost = owner.bulbs * rules.tech_penalty // 100 * (tech != owner.researching)
                one = candidate(Action.RESEARCH, tech, Subject.TECH + tech)
                yield self.choice(research, one, f", losing {lost} bulbs" if lost > 0 else "")

    def relations(self, other: int) -> Iterator[Choice]:
        name = self.world.players[other].name.decode(errors="replace")
        asked = Asked(f"relations with {name}", "diplomacy")
        if may_declare_war(self.rules, self.world, self.seat, other):
            yield self.choice(asked, candidate(Action.DECLARE_WAR, other))
        for action in TREATIES:
            if may_treat(self.rules, self.world, other, action):
                offered = ", who offers it" if self.owner.offers >> other & 1 else ""
                yield self.choice(asked, candidate(action, other), offered)

    def city(self, row: int) -> Iterator[Choice]:
        rules, world, city = self.rules, self.world, self.world.cities[row]
        name, id = f"{city.name.decode(errors='replace')} {city.id}", int(city.id)
        allowed = self.owner.products[: self.owner.product_count if may_change(city) else 0].tolist()
        products = [product for product in allowed if suits_city(rules, world, row, product)]
        for product in dict.fromkeys([int(city.product), *products]):
            for one in self.candidates(Question.BUY, row, product):
                choice = self.choice(Asked(name, "buy", id), one)
                if one.action == Action.BUY:
                    text = f"{choice.text} for {price(rules, world, city, product)} gold"
                    change = () if product == city.product else ((Action.BUILD, id, product, 0),)
                    choice = replace(choice, text=text, _orders=change + choice._orders)
                yield choice
        others = (candidate(Action.BUILD, product, product) for product in products)
        for one in (*self.candidates(Question.BUILD, row), *others):
            yield self.choice(Asked(name, "build", id), one, f" ({shield_cost(rules, one.target)} shields)")
        yield from (
            self.choice(Asked(name, "focus", id), one) for one in self.candidates(Question.FOCUS, row)
        )
        for product in (FIRST_BUILDING + city.buildings[:].nonzero()[0]).tolist():
            if may_sell(rules, city, product):
                one = candidate(Action.SELL, product, product)
                yield self.choice(Asked(name, "sell", id), one, f" for {shield_cost(rules, product)} gold")

    def unit(self, row: int, proposed: list[Candidate]) -> Iterator[Choice]:
        rules, world, unit = self.rules, self.world, self.world.units[row]
        asked = Asked(f"{self.words.actors[unit.type]} {unit.id}", "unit", int(unit.id))
        always = [candidate(Action.IDLE), candidate(Action.DISBAND)]
        for one in (*self.candidates(Question.UNIT, row), *proposed, *self.visits(row), *always):
            yield self.choice(asked, one)
        if may_upgrade(rules, world, row):
            one = candidate(Action.UPGRADE, subject=unit_type_current(rules, world, self.seat, unit.type))
            cost = f" for {upgrade_price(rules, world, unit)} gold"
            yield self.choice(replace(asked, question="upgrade"), one, cost)
        if may_rehome(world, unit):
            yield self.choice(replace(asked, question="rehome"), candidate(Action.REHOME))

    def visits(self, row: int) -> Iterator[Candidate]:
        rules, world, unit = self.rules, self.world, self.world.units[row]
        kind = rules.unit_types[unit.type]
        if kind.joins or kind.helps_wonders or kind.trades or kind.opens_embassies:
            towns = world.cities[: world.status.city_count]
            tiles = [int(town.tile) for town in towns if town.owner != NONE and city_known(world, town)]
            tiles.sort(key=lambda tile: distance(rules.map, unit.tile, tile))
            for action in AT_A_CITY:
                places = [tile for tile in tiles if may_visit(rules, world, unit, action, tile)]
                yield from (candidate(action, tile) for tile in places[:NEAREST])

    def candidates(self, question: Question, row: int, product: int = NONE) -> list[Candidate]:
        """Those of the published agents."""
        ask(self.rules, self.world, self.decision, question, row, product)
        return list(self.decision.candidates[: self.decision.count].copy())

    def choice(self, asked: Asked, one: Candidate, more: str = "") -> Choice:
        action, target, width = Action(one.action), int(one.target), self.rules.map.width
        text, about = describe(self.rules, self.words, self.world, one), ""
        if action in AT_A_TILE:
            about = f"{target % width},{target // width}"
        elif action in AT_A_UNIT:
            text, about = f"{text}, unit {target}", str(target)
        elif action == Action.RATES:
            about = f"{target},{one.detail}"
        elif asked.question == "diplomacy":
            about = str(target)
        elif action != Action.CONTINUE:
            about = self.words.subjects.get(one.subject, "")
        name = ":".join(filter(None, (str(asked.id or ""), action.name.lower(), about)))
        order = action, asked.id, target, int(one.detail)
        return Choice(name, asked.actor, asked.question, text + more, (order,))
