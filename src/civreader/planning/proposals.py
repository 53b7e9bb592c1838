"""What the search may propose in a position: the whole vocabulary, and a manual's tips made testable."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from civreader.directives.compiling import Compiler, is_soldier
from civreader.directives.directive import Condition, Deed, Directive, Kind, Site, Test, Topic
from civreader.manual import Sentence
from civreader.planning.plans import Proposal
from civreader.world import World
from civreader.world.names import names
from civreader.world.rules import FIRST_BUILDING

REACH = 4
"""Nothing is proposed that is more techs away."""
ARMY = 5
SMALL = Condition(Test.SIZE, 4, holds=False)


def settings_of(cities: int) -> Iterator[Directive]:
    """The directives that name nothing of a ruleset."""
    yield from (Directive(Deed.FOUND, urged=False, amount=cities + more) for more in (0, 2))
    yield from (Directive(Deed.FOUND, amount=cities + more) for more in (2, 5))
    yield from (Directive(Deed.FOUND, site) for site in Site)
    yield from (
        Directive(Deed.BUILD, Kind.WORKERS, urged, amount, True)
        for urged, amount in ((True, 1), (True, 2), (False, 1))
    )
    yield from (
        Directive(Deed.BUILD, kind, False)
        for kind in (Kind.WORKERS, Kind.SHIPS, Kind.WONDERS, Kind.BUILDINGS)
    )
    yield Directive(Deed.BUILD, Kind.WONDERS, conditions=(Condition(Test.CAPITAL),))
    yield from (
        Directive(Deed.DEFEND, urged=urged, amount=amount) for urged in (True, False) for amount in (1, 2)
    )
    yield from (Directive(Deed.RATES, rate) for rate in (Topic.SCIENCE, Topic.TAX, Topic.LUXURY))
    yield from (Directive(Deed.RATES, Topic.LUXURY, amount=share) for share in (20, 40))
    for output in (Topic.FOOD, Topic.PRODUCTION, Topic.TRADE):
        yield from (
            Directive(Deed.WORK, output, conditions=when)
            for when in ((), (SMALL,), (replace(SMALL, holds=True),))
        )
    for urged in (True, False):
        yield from (
            Directive(Deed.IMPROVE, job, urged) for job in (Topic.IRRIGATION, Topic.MINES, Topic.ROADS)
        )
        yield from (Directive(deed, urged=urged) for deed in (Deed.BUY, Deed.EXPLORE, Deed.ATTACK))
    yield from (Directive(Deed.ATTACK, Topic.CITIES, amount=army) for army in (2, ARMY, 8))
    yield Directive(Deed.EXPLORE, Topic.SEA)
    yield Directive(Deed.GOVERNMENT, urged=False)


class Proposer:
    """For one position, as the seat knows it."""

    def __init__(self, compiler: Compiler, known: World) -> None:
        self.compiler, self.known = compiler, known
        self.player = known.players[known.status.seat]
        self.cities = int((known.cities[: known.status.city_count]["owner"] == known.status.seat).sum())

    def vocabulary(self) -> list[Proposal]:
        compiler, player = self.compiler, self.player
        directives = [*settings_of(self.cities), *(Directive(Deed.RESEARCH, tech) for tech in compiler.techs)]
        directives += [Directive(Deed.GOVERNMENT, government) for government in compiler.governments]
        directives += [
            Directive(Deed.BUILD, title, urged) for title in compiler.products for urged in (True, False)
        ]
        players = self.known.players[: self.known.status.player_count]
        directives += [
            Directive(Deed.WAR, name)
            for row, name in names(0, players).items()
            if player.met >> row & 1
            and row != self.known.status.seat
            and players[row].alive
            and not players[row].barbarian
        ]
        return [proposal for directive in directives for proposal in self.completed(directive, None)]

    def tips(self, found: Sequence[tuple[Directive, Sentence]]) -> list[Proposal]:
        """Those of a manual's that could bear on the position, each with its first sentence."""
        return list(dict.fromkeys(proposal for tip in found for proposal in self.completed(*tip)))

    def is_timely(self, directive: Directive) -> bool:
        """Whether it is within reach, and not yet done or out of date. A ban waits until it could bite."""
        compiler, rules, player = self.compiler, self.compiler.rules, self.player
        row = compiler.row(directive)
        missing = int((row.techs[: rules.tech_count] > player.techs[: rules.tech_count]).sum())
        if directive.deed == Deed.RESEARCH:
            return 0 < missing <= REACH and bool(rules.techs[row.subject].valid)
        if directive.deed == Deed.GOVERNMENT:
            return missing <= REACH and row.subject != rules.anarchy
        if directive.deed != Deed.BUILD or directive.subject not in compiler.products:
            return missing <= REACH
        product = compiler.products[directive.subject]
        needed = compiler.row(Directive(Deed.BUILD, directive.subject)).techs[: rules.tech_count]
        if (needed > player.techs[: rules.tech_count]).sum() > REACH // 2 * directive.urged:
            return False
        if product >= FIRST_BUILDING:
            building = compiler.buildings[product - FIRST_BUILDING]
            taken = building.great_wonder and self.known.status.wonders[product - FIRST_BUILDING]
            return not (taken or building.special or building.palace)
        kind = compiler.units[product]
        replaced = kind.obsoleted_by >= 0 and player.techs[max(compiler.units[kind.obsoleted_by].tech, 0)]
        return bool(kind.buildable and not replaced)

    def completed(self, directive: Directive, sentence: Sentence | None) -> Iterator[Proposal]:
        """Advice to build a unit seldom means nothing else for ever: try it in measure, and with a use."""
        if not self.is_timely(directive):
            return
        products = self.compiler.products_of(directive)
        open_ended = directive.deed == Deed.BUILD and directive.urged and directive.amount is None
        if not (open_ended and products and products[-1] < FIRST_BUILDING):
            yield Proposal((directive,), sentence)
            return
        kind = self.compiler.units[products[0]]
        if is_soldier(kind) and kind.attack >= kind.defence:
            yield Proposal((directive,), sentence)
            yield Proposal((directive, Directive(Deed.ATTACK, Topic.CITIES, amount=ARMY)), sentence)
        elif kind.founds:
            yield Proposal(
                (Directive(Deed.FOUND, amount=self.cities + 3, conditions=directive.conditions),), sentence
            )
        else:
            many = is_soldier(kind) or kind.works
            yield Proposal((replace(directive, amount=1, each_city=bool(many)),), sentence)
