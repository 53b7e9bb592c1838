"""From directives, which name things, to the rows of a `Plan`, which number them."""

from collections.abc import Callable

from civreader.directives import table
from civreader.directives.directive import Condition, Deed, Directive, Kind, Site, Test, Topic
from civreader.directives.routes import route_for, route_to, route_to_product
from civreader.directives.table import About, Row
from civreader.world import Action, Rules, World
from civreader.world.names import names
from civreader.world.orders import JOBS
from civreader.world.record import NONE
from civreader.world.rules import FIRST_BUILDING, Building, Need, Output, UnitType


def is_soldier(kind: UnitType) -> bool:
    return bool(kind.military and not (kind.sails or kind.flies or kind.works or kind.founds))


UNITS: dict[str, Callable[[UnitType], object]] = {
    Kind.SETTLERS: lambda kind: kind.founds,
    Kind.WORKERS: lambda kind: kind.works and not kind.founds,
    Kind.EXPLORERS: lambda kind: kind.explores,
    Kind.DEFENDERS: lambda kind: is_soldier(kind) and kind.defence >= kind.attack,
    Kind.ATTACKERS: lambda kind: is_soldier(kind) and kind.attack >= kind.defence,
    Kind.SOLDIERS: is_soldier,
    Kind.SHIPS: lambda kind: kind.sails,
    Kind.AIRCRAFT: lambda kind: kind.flies,
    Kind.CARAVANS: lambda kind: kind.trades,
    Kind.DIPLOMATS: lambda kind: kind.opens_embassies and not kind.explores,
    Kind.UNITS: lambda kind: True,
}
BUILDINGS: dict[str, Callable[[Building], object]] = {
    Kind.BUILDINGS: lambda building: not (building.wonder or building.coinage),
    Kind.WONDERS: lambda building: building.great_wonder,
}
NUMBERS: dict[str, int] = {
    Topic.SCIENCE: Output.SCIENCE,
    Topic.TAX: Output.GOLD,
    Topic.LUXURY: Output.LUXURY,
    Topic.FOOD: Output.FOOD,
    Topic.PRODUCTION: Output.SHIELD,
    Topic.TRADE: Output.TRADE,
    Topic.IRRIGATION: Action.IRRIGATE,
    Topic.MINES: Action.MINE,
    Topic.ROADS: Action.ROAD,
}
TREATING = (Action.DECLARE_WAR, Action.CEASEFIRE, Action.PEACE)
ACTIONS = {
    Deed.BUILD: (Action.BUILD,),
    Deed.BUY: (Action.BUY,),
    Deed.SELL: (Action.SELL,),
    Deed.UPGRADE: (Action.UPGRADE,),
    Deed.RESEARCH: (Action.RESEARCH,),
    Deed.GOVERNMENT: (Action.REVOLUTION, Action.CONTINUE),
    Deed.RATES: (Action.RATES,),
    Deed.WORK: (Action.FOCUS,),
    Deed.WAR: TREATING,
    Deed.PEACE: TREATING,
    Deed.FOUND: (Action.FOUND, Action.BUILD),
    Deed.IMPROVE: (*JOBS, Action.AUTO_SETTLE),
    Deed.DEFEND: (Action.FORTIFY, Action.BUILD),
    Deed.ATTACK: (Action.ATTACK, Action.CHASE),
    Deed.EXPLORE: (Action.EXPLORE, Action.GO, Action.BUILD),
}


class Compiler:
    """For one game. Every title in a directive must be one of its own."""

    def __init__(self, rules: Rules, world: World) -> None:
        def numbers(rows: object, first: int = 0) -> dict[str, int]:
            return {title: number for number, title in names(first, rows, "title").items()}

        self.rules, self.rows = rules, dict[Directive, Row]()
        self.units, self.buildings = (
            rules.unit_types[: rules.unit_type_count],
            rules.buildings[: rules.building_count],
        )
        self.products = numbers(self.units) | numbers(self.buildings, FIRST_BUILDING)
        self.techs, self.terrains = (
            numbers(rules.techs[: rules.tech_count]),
            numbers(rules.terrains[: rules.terrain_count]),
        )
        self.governments = numbers(rules.governments[: rules.government_count])
        self.players = dict[str, int]()
        self.meet(world)

    def meet(self, world: World) -> None:
        """Learn of any players who have come into the game since."""
        self.players |= {
            name: row for row, name in names(0, world.players[: world.status.player_count]).items()
        }

    def row(self, directive: Directive) -> Row:
        """With no force. It is shared, so copy it to change it."""
        if directive not in self.rows:
            self.rows[directive] = self._row(directive)
        return self.rows[directive]

    def products_of(self, directive: Directive) -> list[int]:
        deed, subject = directive.deed, directive.subject
        if deed in (Deed.FOUND, Deed.DEFEND):
            subject = Kind.SETTLERS if deed == Deed.FOUND else Kind.SOLDIERS
        elif deed == Deed.EXPLORE and subject == Topic.SEA and directive.urged:
            subject = Kind.SHIPS
        elif deed not in (Deed.BUILD, Deed.BUY, Deed.SELL, Deed.UPGRADE):
            return []
        if subject in self.products:
            return [self.products[subject]]
        units, buildings = (
            [
                number
                for number, row in enumerate(rows, first)
                if subject is None or (subject in tests and tests[subject](row))
            ]
            for rows, first, tests in ((self.units, 0, UNITS), (self.buildings, FIRST_BUILDING, BUILDINGS))
        )
        return units + buildings

    def route(self, directive: Directive) -> set[int]:
        """The techs that it needs. For a class, those of the member that needs the fewest."""
        rules, subject = self.rules, directive.subject
        if directive.deed == Deed.RESEARCH and subject is not None:
            return route_to(rules, self.techs[subject]) if directive.urged else {self.techs[subject]}
        if directive.urged and directive.deed == Deed.GOVERNMENT and subject is not None:
            return route_for(rules, rules.governments[self.governments[subject]].requirements)
        if directive.urged and directive.deed == Deed.BUILD:
            buildable = (
                one
                for one in self.products_of(directive)
                if one >= FIRST_BUILDING or self.units[one].buildable
            )
            return min((route_to_product(rules, product) for product in buildable), key=len, default=set())
        if directive.urged and subject == Topic.SEA:
            return self.route(Directive(Deed.BUILD, Kind.SHIPS))
        return set()

    def _row(self, directive: Directive) -> Row:
        row, deed, route = Row.new(), directive.deed, self.route(directive)
        row.deed, row.urged, row.each_city = table.Deed[deed.name], directive.urged, directive.each_city
        row.actions = sum(1 << action for action in {*ACTIONS[deed], *[Action.RESEARCH] * bool(route)})
        row.about, row.subject = self._subject(directive)
        default = int(directive.urged) if deed == Deed.DEFEND else NONE
        row.amount = default if directive.amount is None else directive.amount
        products = self.products_of(directive)
        if directive.urged and deed == Deed.BUILD and directive.amount is None and len(products) == 1:
            products += self._foundations(products[0])
        guards = (one < FIRST_BUILDING and UNITS[Kind.DEFENDERS](self.units[one]) for one in products)
        if deed == Deed.BUILD and directive.urged and directive.each_city and all(guards):
            row.actions |= 1 << Action.FORTIFY  # Defenders that are made for each city stay there.
        row.products[:][products], row.techs[:][list(route)] = True, True
        row.clause_count = len(directive.conditions)
        for clause, condition in zip(row.clauses, directive.conditions, strict=False):
            clause.test, clause.value, clause.holds = (
                table.Test[condition.test.name],
                self._value(condition),
                condition.holds,
            )
        return row

    def _foundations(self, product: int) -> list[int]:
        """The buildings that a city needs before it can make a product."""
        if product < FIRST_BUILDING:
            needed = list({int(self.units[product].building)} - {NONE})
        else:
            span = self.buildings[product - FIRST_BUILDING].requirements
            needs = self.rules.requirements[span.first : span.end]
            needed = [int(need.value) for need in needs if need.need == Need.BUILDING and need.present]
        return [
            one
            for building in needed
            for one in (FIRST_BUILDING + building, *self._foundations(FIRST_BUILDING + building))
        ]

    def _subject(self, directive: Directive) -> tuple[About, int]:
        deed, subject = directive.deed, directive.subject
        if subject is None or deed in (Deed.BUILD, Deed.BUY, Deed.SELL, Deed.UPGRADE, Deed.DEFEND):
            return About.ANYTHING, NONE
        if deed in (Deed.ATTACK, Deed.EXPLORE) or (deed == Deed.FOUND and subject in list(Site)):
            return About[subject.upper()], NONE
        by_deed = {Deed.RESEARCH: self.techs, Deed.GOVERNMENT: self.governments, Deed.FOUND: self.terrains}
        return About.NUMBER, (self.players if deed in (Deed.WAR, Deed.PEACE) else by_deed.get(deed, NUMBERS))[
            subject
        ]

    def _value(self, condition: Condition) -> int:
        if not isinstance(condition.value, str):
            return condition.value or 0
        if condition.test == Test.HAS:
            return self.products[condition.value] - FIRST_BUILDING
        by_test = {Test.KNOWS: self.techs, Test.GOVERNED: self.governments, Test.TERRAIN: self.terrains}
        return by_test[condition.test][condition.value]
