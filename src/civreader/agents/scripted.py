"""A hand-written expand-and-attack player: the bar that search has to clear."""

import functools
from dataclasses import dataclass

from civreader.actions.decision import Candidate, Decision, Question
from civreader.actions.labels import Label
from civreader.actions.questions import ask
from civreader.agents.sight import prepared_view, within_sight
from civreader.engine import Game
from civreader.model.units import find_unit
from civreader.settings import SearchSettings
from civreader.world import Action, Orders, Rules, World, give
from civreader.world.geometry import distance
from civreader.world.record import NONE
from civreader.world.rules import FIRST_BUILDING, Output
from civreader.world.state import City, Unit


@dataclass(frozen=True)
class Doctrine:
    cities: int = 5
    """Settlers are built until there are this many cities, counting those on the way."""
    army: int = 6
    """Attackers gather until they are this many."""
    strength: int = 3
    """Attackers are built once one is at least this strong; research makes for the cheapest such."""


class Scripted:
    """Settles a few cities, keeps a defender in each, researches a strong attacker, and marches in a mass."""

    doctrine = Doctrine()

    def __init__(self, *, settings: SearchSettings = SearchSettings()) -> None:  # noqa: B008
        self.sight = settings.sight

    def act(self, game: Game) -> Orders:
        world = prepared_view(game, self.sight, 0)
        return within_sight(Turn(game.rules(), world, self.doctrine).orders(), self.sight)


def has(candidate: Candidate, label: Label) -> bool:
    return bool(candidate.labels >> label & 1)


class Turn:
    """One turn's thinking. It picks among the same candidates as the searching agents."""

    def __init__(self, rules: Rules, world: World, doctrine: Doctrine) -> None:
        self.rules, self.world, self.doctrine = rules, world, doctrine
        self.given, self.decision = Orders.new(), Decision.new()
        status = world.status
        self.player = world.players[status.seat]
        self.cities = [
            index for index in range(status.city_count) if world.cities[index].owner == status.seat
        ]
        self.units = [unit for unit in world.units[: status.unit_count] if unit.owner == status.seat]
        self.settlers = sum(rules.unit_types[unit.type].founds for unit in self.units)
        self.missing_techs = functools.cache(self.find_missing_techs)
        self.guards = self.pick_guards()
        self.army = [
            unit for unit in self.units if rules.unit_types[unit.type].conquers and unit.id not in self.guards
        ]
        self.targets = [
            city.tile for city in world.cities[: status.city_count] if self.player.enemies >> city.owner & 1
        ]

    def orders(self) -> Orders:
        self.govern()
        for city in self.cities:
            self.run_city(city)
        for unit in self.units:
            self.ask(Question.UNIT, find_unit(self.world, unit.id))
            kind = self.rules.unit_types[unit.type]
            self.take(self.soldier(unit) if kind.conquers else self.civilian(unit))
        return self.given

    def ask(self, question: Question, row: int = NONE, product: int = NONE) -> None:
        ask(self.rules, self.world, self.decision, question, row, product)

    def offers(self, *actions: Action) -> list[Candidate]:
        return [offer for offer in self.decision.candidates[: self.decision.count] if offer.action in actions]

    def take(self, ranked: list[Candidate]) -> None:
        if ranked:
            give(self.given, Action(ranked[0].action), self.decision.id, ranked[0].target, ranked[0].detail)

    def pick_guards(self) -> set[int]:
        """In each city, the soldier who is of least use in attack."""
        guards = set()
        for city in self.cities:
            inside = [unit for unit in self.units if unit.tile == self.world.cities[city].tile]
            kinds = {unit.id: self.rules.unit_types[unit.type] for unit in inside}
            soldiers = [id for id, kind in kinds.items() if kind.conquers]
            if soldiers:
                guards.add(min(soldiers, key=lambda id: kinds[id].attack - kinds[id].defence))
        return guards

    def find_missing_techs(self, tech: int) -> set[int]:
        if tech == NONE or self.player.techs[tech]:
            return set()
        parents = set(self.rules.techs[tech].parents) - {tech}
        return {tech}.union(*map(self.missing_techs, parents))

    def govern(self) -> None:
        self.ask(Question.RESEARCH)
        route = self.route_to_attacker() if self.decision.count else set()
        self.take(sorted(self.offers(Action.RESEARCH), key=lambda offer: offer.target not in route))
        self.ask(Question.GOVERNMENT)
        self.take(self.offers(Action.DECLARE_WAR) if len(self.army) >= self.doctrine.army else [])
        most = self.player.max_rate // 10 * 10
        give(self.given, Action.RATES, target=most if self.player.gold < 5 else 100 - most)

    def route_to_attacker(self) -> set[int]:
        """The cheapest set of techs that gives an attacker stronger than any we have."""
        rules = self.rules
        attackers = [
            kind for kind in rules.unit_types[: rules.unit_type_count] if kind.buildable and kind.conquers
        ]
        best = max((kind.attack for kind in attackers if not self.missing_techs(kind.tech)), default=0)
        wanted = max(best + 1, self.doctrine.strength)
        routes = [self.missing_techs(kind.tech) for kind in attackers if kind.attack >= wanted]
        return min(routes, key=lambda techs: sum(rules.techs[tech].cost for tech in techs), default=set())

    def run_city(self, index: int) -> None:
        city = self.world.cities[index]
        self.ask(Question.BUILD, index)
        urgent = city.garrison == 0 and bool(self.decision.state >> Label.THREAT & 1)
        ranked = self.products(city, urgent)
        self.take(ranked)
        if not ranked:
            return
        product = ranked[0].target
        settling = product < FIRST_BUILDING and self.rules.unit_types[product].founds
        self.settlers += settling
        focus = Output.FOOD if city.citizens < (2 if settling else 3) else Output.SHIELD
        give(self.given, Action.FOCUS, city.id, focus)
        self.ask(Question.BUY, index, product)
        if urgent or (city.shield_stock > 0 and (city.citizens > 1 if settling else self.player.gold > 60)):
            self.take(self.offers(Action.BUY))

    def products(self, city: City, urgent: bool) -> list[Candidate]:
        kinds, offers = self.rules.unit_types, self.offers(Action.BUILD)
        soldiers = [
            offer for offer in offers if offer.target < FIRST_BUILDING and kinds[offer.target].conquers
        ]
        if city.garrison == 0 and (urgent or self.world.status.turn > 12):
            return sorted(soldiers, key=lambda offer: kinds[offer.target].cost)
        if len(self.cities) + self.settlers < self.doctrine.cities and city.surplus[Output.FOOD] > 0:
            return [offer for offer in offers if has(offer, Label.SETTLERS)]
        strong = [offer for offer in soldiers if kinds[offer.target].attack >= self.doctrine.strength]
        if strong and city.surplus[Output.SHIELD] > 0:
            return sorted(strong, key=lambda offer: -kinds[offer.target].attack)
        # Shields stored in a settler wait, with no loss, for the first strong attacker.
        return [offer for offer in offers if has(offer, Label.SETTLERS)] or offers

    def civilian(self, unit: Unit) -> list[Candidate]:
        sites = self.offers(Action.FOUND)
        going_on = [offer for offer in sites if has(offer, Label.CONTINUE)]
        if not self.cities or unit.action == Action.FOUND:
            return going_on or sites[-1:]
        return sites[-1:] or self.offers(Action.AUTO_SETTLE) or self.offers(Action.EXPLORE)

    def soldier(self, unit: Unit) -> list[Candidate]:
        shape = self.rules.map
        posts, attacks = self.offers(Action.FORTIFY, Action.SENTRY), self.offers(Action.ATTACK, Action.CHASE)
        stay = [offer for offer in posts if offer.target == unit.tile]
        at_hand = [
            offer for offer in self.offers(Action.ATTACK) if distance(shape, unit.tile, offer.target) == 1
        ]
        easy = [offer for offer in at_hand if has(offer, Label.GOOD_ODDS)]
        if unit.id in self.guards:
            return easy or stay
        for city in (offer for offer in at_hand if has(offer, Label.CITY)):
            besiegers = sum(distance(shape, other.tile, city.target) == 1 for other in self.army)
            coming = sum(1 < distance(shape, other.tile, city.target) <= 3 for other in self.army)
            storm = has(city, Label.GOOD_ODDS) or coming == 0 or besiegers >= self.doctrine.army - 1
            return [city] if storm else easy or stay
        if easy or not self.targets:
            return easy or attacks or stay
        centre = min(
            self.targets, key=lambda tile: sum(distance(shape, other.tile, tile) for other in self.army)
        )
        ready = sum(self.rules.unit_types[other.type].attack >= self.doctrine.strength for other in self.army)
        if ready >= self.doctrine.army or unit.action == Action.ATTACK:
            return sorted(self.offers(Action.ATTACK), key=lambda offer: offer.target != centre) or stay
        return (
            stay
            if self.world.tiles[unit.tile].city != NONE
            else [offer for offer in posts if has(offer, Label.CITY)] or stay
        )
