"""The orders open to a city, to research and to the government."""

from civreader.actions.decision import Actor, Decision, Subject, begin, offer
from civreader.actions.labels import Label, label_if
from civreader.actions.unit_labels import nearest_enemy
from civreader.jit import jit
from civreader.model.government import may_declare_war, rates_allowed
from civreader.model.production import may_buy, may_change, price, shield_cost, stock_after_change, suits_city
from civreader.model.research import may_research
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import FIRST_BUILDING, Output, Rules
from civreader.world.state import City, Player, World


@jit
def treasury_labels(owner: Player) -> int:
    return label_if(Label.RICH, owner.gold >= 80) | label_if(Label.POOR, owner.gold < 15)


@jit
def city_state(rules: Rules, world: World, town: City) -> int:
    labels = label_if(Label.UNDEFENDED, town.garrison == 0) | label_if(Label.GARRISON, town.garrison > 1)
    labels |= label_if(Label.THREAT, nearest_enemy(rules, world, town.owner, town.tile, 2) != NONE)
    labels |= label_if(Label.SMALL, town.citizens == 1) | label_if(Label.LARGE, town.citizens > 3)
    labels |= label_if(Label.DISORDER, town.disorder > 0) | label_if(
        Label.HUNGRY, town.surplus[Output.FOOD] <= 0
    )
    return (
        labels
        | label_if(Label.UPKEEP, town.surplus[Output.SHIELD] <= 1)
        | treasury_labels(world.players[town.owner])
    )


@jit
def product_labels(rules: Rules, product: int) -> int:
    """What kind of thing a product is; 0 for a unit that none of our orders could put to use."""
    if product >= FIRST_BUILDING:
        building = rules.buildings[product - FIRST_BUILDING]
        return label_if(
            Label.RICH if building.coinage else Label.WONDER if building.wonder else Label.BUILDING, True
        )
    kind = rules.unit_types[product]
    if kind.flies:
        return 0
    if kind.sails or kind.founds or kind.works:
        return label_if(Label.SHIP if kind.sails else Label.SETTLERS if kind.founds else Label.WORKERS, True)
    attacker, defender = (
        kind.fights and kind.attack >= kind.defence,
        kind.fights and kind.defence >= kind.attack,
    )
    return (
        label_if(Label.ATTACKER, attacker)
        | label_if(Label.DEFENDER, defender)
        | label_if(Label.FAR, kind.explores)
    )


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
        labels = product_labels(rules, product)
        if labels and suits_city(rules, world, city, product):
            stock = stock_after_change(rules, world, town, product)
            turns = (shield_cost(rules, product) - stock) // max(town.surplus[Output.SHIELD], 1)
            labels |= label_if(Label.QUICK, turns < 5) | label_if(Label.SLOW, turns > 15)
            labels |= label_if(Label.PENALTY, stock < town.last_stock) | label_if(
                Label.CONTINUE, product == chosen
            )
            too_small = product < FIRST_BUILDING and town.citizens <= rules.unit_types[product].citizens
            offer(decision, Action.BUILD, product, product, labels | label_if(Label.SMALL, too_small))


@jit
def buy_candidates(rules: Rules, world: World, decision: Decision, city: int, product: int) -> None:
    """Whether to buy the product that a city has just chosen; no candidates if it cannot."""
    town = world.cities[city]
    decision.count = 0
    if may_buy(rules, world, town, product):
        begin(decision, Actor.CITY, town.id, city_state(rules, world, town))
        offer(decision, Action.CONTINUE, 0, Subject.NOTHING, label_if(Label.CONTINUE, True))
        dear = price(rules, world, town, product) > 2 * shield_cost(rules, product)
        offer(
            decision, Action.BUY, 0, product, product_labels(rules, product) | label_if(Label.PENALTY, dear)
        )


@jit
def focus_candidates(rules: Rules, world: World, decision: Decision, city: int) -> None:
    town = world.cities[city]
    begin(decision, Actor.CITY, town.id, city_state(rules, world, town))
    for output in range(Output.TRADE + 1):
        offer(
            decision,
            Action.FOCUS,
            output,
            Subject.OUTPUT + output,
            label_if(Label.CONTINUE, output == town.focus),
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
                    label_if(Label.CONTINUE, tech == owner.researching),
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
        treasury_labels(owner) | label_if(Label.DISORDER, owner.government == rules.anarchy),
    )
    offer(
        decision,
        Action.CONTINUE,
        0,
        Subject.GOVERNMENT + owner.next_government,
        label_if(Label.CONTINUE, True),
    )
    for government in range(rules.government_count):
        if (
            owner.may_govern[government]
            and government != owner.next_government
            and government != rules.anarchy
        ):
            offer(decision, Action.REVOLUTION, government, Subject.GOVERNMENT + government, 0)
    for other in range(world.status.player_count):
        if may_declare_war(rules, world, seat, other):
            offer(decision, Action.DECLARE_WAR, other, Subject.NOTHING, label_if(Label.ENEMY, True))


@jit
def rate_candidates(rules: Rules, world: World, decision: Decision) -> None:
    """As much as the government allows to science, to gold, or with a little luxury."""
    owner = world.players[world.status.seat]
    begin(decision, Actor.GOVERNMENT, 0, treasury_labels(owner))
    most = owner.max_rate // 10 * 10
    rest = min(100 - most, most)
    for output, tax, luxury in (
        (Output.SCIENCE, rest, 100 - most - rest),
        (Output.GOLD, most, 100 - most - rest),
        (Output.LUXURY, 30, 30),
    ):
        if rates_allowed(owner, tax, luxury):
            same = tax == owner.tax and luxury == owner.luxury
            offer(decision, Action.RATES, tax, Subject.OUTPUT + output, label_if(Label.CONTINUE, same))
            decision.candidates[decision.count - 1].detail = luxury
