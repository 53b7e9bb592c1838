"""The orders open to a city, to research and to the government."""

from civreader.model.government import may_declare_war, rates_allowed
from civreader.model.production import may_buy, may_change, price, shield_cost, stock_after_change, suits_city
from civreader.model.research import may_research
from civreader.search.decision import Actor, Decision, Mark, Subject, begin, mark, offer
from civreader.search.unit_marks import nearest_enemy
from civreader.world.jit import jit
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import FIRST_BUILDING, Output, Rules
from civreader.world.state import City, Player, World


@jit
def treasury_marks(owner: Player) -> int:
    return mark(Mark.RICH, owner.gold >= 80) | mark(Mark.POOR, owner.gold < 15)


@jit
def city_state(rules: Rules, world: World, town: City) -> int:
    marks = mark(Mark.UNDEFENDED, town.garrison == 0) | mark(Mark.GARRISON, town.garrison > 1)
    marks |= mark(Mark.THREAT, nearest_enemy(rules, world, town.owner, town.tile, 2) != NONE)
    marks |= mark(Mark.SMALL, town.citizens == 1) | mark(Mark.LARGE, town.citizens > 3)
    marks |= mark(Mark.DISORDER, town.disorder > 0) | mark(Mark.HUNGRY, town.surplus[Output.FOOD] <= 0)
    return (
        marks
        | mark(Mark.UPKEEP, town.surplus[Output.SHIELD] <= 1)
        | treasury_marks(world.players[town.owner])
    )


@jit
def product_marks(rules: Rules, product: int) -> int:
    """What kind of thing a product is; 0 for a unit that none of our orders could put to use."""
    if product >= FIRST_BUILDING:
        building = rules.buildings[product - FIRST_BUILDING]
        return mark(
            Mark.RICH if building.coinage else Mark.WONDER if building.wonder else Mark.BUILDING, True
        )
    kind = rules.unit_types[product]
    if kind.flies:
        return 0
    if kind.sails or kind.founds or kind.works:
        return mark(Mark.SHIP if kind.sails else Mark.SETTLERS if kind.founds else Mark.WORKERS, True)
    attacker, defender = (
        kind.fights and kind.attack >= kind.defence,
        kind.fights and kind.defence >= kind.attack,
    )
    return mark(Mark.ATTACKER, attacker) | mark(Mark.DEFENDER, defender) | mark(Mark.FAR, kind.explores)


@jit
def build_candidates(rules: Rules, world: World, decision: Decision, city: int) -> None:
    town = world.cities[city]
    owner = world.players[town.owner]
    begin(decision, Actor.CITY, town.id, city_state(rules, world, town))
    # In a new city, or after a building, Freeciv picks a product by itself. That is no order of ours to keep.
    yesterday = world.status.turn - 1
    picked = town.founded == yesterday or (
        town.last_built == yesterday and town.last_product >= FIRST_BUILDING
    )
    chosen = NONE if picked else town.product
    for index in range(owner.product_count if may_change(town) else 0):
        product = owner.products[index]
        marks = product_marks(rules, product)
        if marks and suits_city(rules, world, city, product):
            stock = stock_after_change(rules, world, town, product)
            turns = (shield_cost(rules, product) - stock) // max(town.surplus[Output.SHIELD], 1)
            marks |= mark(Mark.QUICK, turns < 5) | mark(Mark.SLOW, turns > 15)
            marks |= mark(Mark.PENALTY, stock < town.last_stock) | mark(Mark.CONTINUE, product == chosen)
            too_small = product < FIRST_BUILDING and town.citizens <= rules.unit_types[product].citizens
            offer(decision, Action.BUILD, product, product, marks | mark(Mark.SMALL, too_small))


@jit
def buy_candidates(rules: Rules, world: World, decision: Decision, city: int, product: int) -> None:
    """Whether to buy the product that a city has just chosen; no candidates if it cannot."""
    town = world.cities[city]
    decision.count = 0
    if may_buy(rules, world, town, product):
        begin(decision, Actor.CITY, town.id, city_state(rules, world, town))
        offer(decision, Action.CONTINUE, 0, Subject.NOTHING, mark(Mark.CONTINUE, True))
        dear = price(rules, world, town, product) > 2 * shield_cost(rules, product)
        offer(decision, Action.BUY, 0, product, product_marks(rules, product) | mark(Mark.PENALTY, dear))


@jit
def focus_candidates(rules: Rules, world: World, decision: Decision, city: int) -> None:
    town = world.cities[city]
    begin(decision, Actor.CITY, town.id, city_state(rules, world, town))
    for output in range(Output.TRADE + 1):
        offer(
            decision, Action.FOCUS, output, Subject.OUTPUT + output, mark(Mark.CONTINUE, output == town.focus)
        )


@jit
def research_candidates(rules: Rules, world: World, decision: Decision) -> None:
    """The next tech; no candidates while a change would throw bulbs away."""
    owner = world.players[world.status.seat]
    begin(decision, Actor.RESEARCH, 0, 0)
    if owner.researching == NONE or owner.free_switch or owner.bulbs <= 0:
        for tech in range(rules.tech_count):
            if may_research(rules, owner, tech):
                offer(
                    decision,
                    Action.RESEARCH,
                    tech,
                    Subject.TECH + tech,
                    mark(Mark.CONTINUE, tech == owner.researching),
                )


@jit
def government_candidates(rules: Rules, world: World, decision: Decision) -> None:
    """Keep things as they are, start a revolution, or break a treaty."""
    seat = world.status.seat
    owner = world.players[seat]
    begin(
        decision,
        Actor.GOVERNMENT,
        0,
        treasury_marks(owner) | mark(Mark.DISORDER, owner.government == rules.anarchy),
    )
    offer(decision, Action.CONTINUE, 0, Subject.GOVERNMENT + owner.next_government, mark(Mark.CONTINUE, True))
    for government in range(rules.government_count):
        if (
            owner.may_govern[government]
            and government != owner.next_government
            and government != rules.anarchy
        ):
            offer(decision, Action.REVOLUTION, government, Subject.GOVERNMENT + government, 0)
    for other in range(world.status.player_count):
        if may_declare_war(rules, world, seat, other):
            offer(decision, Action.DECLARE_WAR, other, Subject.NOTHING, mark(Mark.ENEMY, True))


@jit
def rate_candidates(rules: Rules, world: World, decision: Decision) -> None:
    """As much as the government allows to science, to gold, or with a little luxury."""
    owner = world.players[world.status.seat]
    begin(decision, Actor.GOVERNMENT, 0, treasury_marks(owner))
    most = owner.max_rate // 10 * 10
    rest = min(100 - most, most)
    for output, tax, luxury in (
        (Output.SCIENCE, rest, 100 - most - rest),
        (Output.GOLD, most, 100 - most - rest),
        (Output.LUXURY, 30, 30),
    ):
        if rates_allowed(owner, tax, luxury):
            same = tax == owner.tax and luxury == owner.luxury
            offer(decision, Action.RATES, tax, Subject.OUTPUT + output, mark(Mark.CONTINUE, same))
            decision.candidates[decision.count - 1].detail = luxury
