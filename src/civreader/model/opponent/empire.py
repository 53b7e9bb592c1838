"""The built-in AI's choices of product, tech, government and tax, as queries to its network."""

from civreader.jit import jit
from civreader.model.citizens import arrange
from civreader.model.government import revolt
from civreader.model.opponent.features import (
    GOVERNMENT_ROWS,
    INTENT_ROWS,
    NEXT_INTENT_ROWS,
    PRODUCT_ROWS,
    TECH_ROWS,
    Cue,
    ask_about_empire,
    note_census,
    note_post,
)
from civreader.model.opponent.state import Opponent
from civreader.model.production import buy, intent_of, may_buy, shield_cost, strongest, suits_city
from civreader.model.research import choose_research, may_research
from civreader.model.rng import roll
from civreader.model.sandbox import Sandbox
from civreader.model.tiles import best_site
from civreader.nn.mlp import Query, add_option, note, rewind, score_options
from civreader.nn.scaling import squash
from civreader.nn.softmax import draw
from civreader.world.record import NONE
from civreader.world.rules import FIRST_BUILDING, Output, Rules
from civreader.world.state import City, Intent, World


@jit
def answer(sandbox: Sandbox, opponent: Opponent) -> int:
    """The key of the option that is drawn; `NONE` if there is no option."""
    query = opponent.query
    if query.count <= 1:
        return query.logits.keys[0] if query.count else NONE
    score_options(opponent.net, query)
    return query.logits.keys[draw(query.logits, query.count, roll(sandbox.world, 1 << 30), 1)]


@jit
def forget_product(town: City) -> None:
    """The built-in AI changes its mind for free, so only its intent and what it finishes are modelled."""
    town.product = town.last_product = NONE
    town.last_stock = town.shield_stock


@jit
def ask_about_city(rules: Rules, sandbox: Sandbox, opponent: Opponent, city: int) -> int:
    """Note what all of a city's queries share. Returns the best defence that it could build."""
    world, query = sandbox.world, opponent.query
    town = world.cities[city]
    armour = strongest(rules, world.players[town.owner], False)
    ask_about_empire(query, world, opponent.outlook, town.owner)
    note_post(query, opponent.outlook.posts[city])
    note(query, Cue.GARRISON, squash(town.garrison, 2))
    note(query, Cue.SMALL, town.citizens == 1)
    note(query, Cue.CITIZENS, squash(town.citizens - 1, 2))
    note(query, Cue.CROWDED, squash(world.tiles[town.tile].crowding - 1, 1))
    note(query, Cue.STOCK, squash(town.shield_stock, 20))
    note(query, Cue.ARMOUR, squash(armour - 1, 1))
    note(query, Cue.JUST_BUILT, town.last_built == world.status.turn - 1)
    if opponent.large:
        note_census(query, world, opponent.outlook, town.owner)
    return armour


@jit
def offer_intents(rules: Rules, world: World, opponent: Opponent, town: City) -> None:
    """What kind of thing to work towards. The built-in AI keeps to one for many turns."""
    query = opponent.query
    note(query, INTENT_ROWS + town.intent, 1)
    if opponent.large:
        note(query, Cue.ROOM, best_site(rules, world, town.owner, town.tile, 0) != NONE)
    for intent in range(Intent.ATTACKER.value, Intent.OTHER + 1):
        add_option(query, intent, NEXT_INTENT_ROWS + intent)
        note(query, Cue.UNCHANGED, intent == town.intent)


@jit
def offer_focuses(query: Query, town: City) -> None:
    """Whether its citizens favour food or shields."""
    note(query, INTENT_ROWS + town.intent, 1)
    add_option(query, Output.FOOD, Cue.FOOD_FIRST)
    add_option(query, Output.SHIELD, Cue.SHIELDS_FIRST)


@jit
def note_product(rules: Rules, query: Query, product: int) -> None:
    note(query, PRODUCT_ROWS + product, 1)
    note(query, Cue.COST, squash(shield_cost(rules, product), 40))
    if product >= FIRST_BUILDING:
        note(query, Cue.WONDER if rules.buildings[product - FIRST_BUILDING].wonder else Cue.BUILDING, 1)
        return
    kind = rules.unit_types[product]
    note(query, Cue.ATTACK, squash(kind.attack, 2))
    note(query, Cue.DEFEND, squash(kind.defence, 2))
    note(query, Cue.SETTLER if kind.founds else Cue.WORKER, kind.works or kind.founds)
    note(query, Cue.SHIP, kind.sails)


@jit
def offer_products(rules: Rules, world: World, opponent: Opponent, city: int, armour: int) -> None:
    """Which product of its intent to finish this turn, buying it if need be; or `NONE`, to wait."""
    town, query = world.cities[city], opponent.query
    owner = world.players[town.owner]
    note(query, INTENT_ROWS + town.intent, 1)
    note(query, Cue.SURPLUS, squash(town.surplus[Output.SHIELD], 3))
    add_option(query, NONE, Cue.WAIT)
    for index in range(owner.product_count):
        product = owner.products[index]
        spare = town.shield_stock + town.surplus[Output.SHIELD] - shield_cost(rules, product)
        too_small = product < FIRST_BUILDING and rules.unit_types[product].citizens >= town.citizens
        if too_small or intent_of(rules, product) != town.intent:
            continue
        if (spare >= 0 or may_buy(rules, world, town, product)) and suits_city(rules, world, city, product):
            add_option(query, product, Cue.PRODUCT)
            note_product(rules, query, product)
            if product < FIRST_BUILDING and rules.unit_types[product].conquers:
                note(
                    query,
                    Cue.BEST_DEFENDER if rules.unit_types[product].defence == armour else Cue.OUTDATED,
                    1,
                )
            if opponent.large and product < FIRST_BUILDING:
                note(query, Cue.OWNED, squash(opponent.outlook.owned[product], 1 + owner.city_count / 2))
            note(query, Cue.SPARE_SHIELDS, squash(spare, 8))
            note(query, Cue.BOUGHT, 0.5 + squash(-spare, 10) if spare < 0 else 0)


@jit
def ask_intent(rules: Rules, sandbox: Sandbox, opponent: Opponent, city: int) -> None:
    ask_about_city(rules, sandbox, opponent, city)
    offer_intents(rules, sandbox.world, opponent, sandbox.world.cities[city])


@jit
def ask_focus(rules: Rules, sandbox: Sandbox, opponent: Opponent, city: int) -> None:
    ask_about_city(rules, sandbox, opponent, city)
    offer_focuses(opponent.query, sandbox.world.cities[city])


@jit
def ask_product(rules: Rules, sandbox: Sandbox, opponent: Opponent, city: int) -> None:
    offer_products(rules, sandbox.world, opponent, city, ask_about_city(rules, sandbox, opponent, city))


@jit
def set_focus(rules: Rules, sandbox: Sandbox, city: int, focus: int) -> None:
    if focus != sandbox.world.cities[city].focus:
        sandbox.world.cities[city].focus = focus
        arrange(rules, sandbox.world, city)


@jit
def run_city(rules: Rules, sandbox: Sandbox, opponent: Opponent, city: int) -> None:
    town, query = sandbox.world.cities[city], opponent.query
    forget_product(town)
    armour = ask_about_city(rules, sandbox, opponent, city)
    shared = query.used
    offer_intents(rules, sandbox.world, opponent, town)
    town.intent = answer(sandbox, opponent)
    rewind(query, shared)
    offer_focuses(query, town)
    set_focus(rules, sandbox, city, answer(sandbox, opponent))
    rewind(query, shared)
    offer_products(rules, sandbox.world, opponent, city, armour)
    town.product = answer(sandbox, opponent)
    stock = town.shield_stock + town.surplus[Output.SHIELD]
    if town.product != NONE and stock < shield_cost(rules, town.product):
        buy(rules, sandbox.world, town)


@jit
def ask_tech(rules: Rules, sandbox: Sandbox, opponent: Opponent, player: int) -> None:
    ask_about_empire(opponent.query, sandbox.world, opponent.outlook, player)
    for tech in range(rules.tech_count):
        if may_research(rules, sandbox.world.players[player], tech):
            add_option(opponent.query, tech, Cue.TECH)
            note(opponent.query, TECH_ROWS + tech, 1)
            if tech == sandbox.world.players[player].researching:
                note(opponent.query, Cue.UNCHANGED, 1 + squash(sandbox.world.players[player].bulbs, 10))


@jit
def ask_government(rules: Rules, sandbox: Sandbox, opponent: Opponent, player: int) -> None:
    owner = sandbox.world.players[player]
    ask_about_empire(opponent.query, sandbox.world, opponent.outlook, player)
    for government in range(rules.government_count):
        if owner.may_govern[government] and government != rules.anarchy:
            add_option(opponent.query, government, Cue.GOVERNMENT)
            note(opponent.query, GOVERNMENT_ROWS + government, 1)
            note(opponent.query, Cue.UNCHANGED, 2 * int(government == owner.next_government))


@jit
def ask_tax(sandbox: Sandbox, opponent: Opponent, player: int) -> None:
    """The lowest rate allowed, a half, or the highest."""
    owner = sandbox.world.players[player]
    ask_about_empire(opponent.query, sandbox.world, opponent.outlook, player)
    highest = max(owner.max_rate // 10 * 10, 50)
    for level in range(3):
        tax = 50 + (level - 1) * (highest - 50)
        add_option(opponent.query, tax, Cue.LOW_TAX + level)
        note(opponent.query, Cue.UNCHANGED, 2 - squash(abs(tax - owner.tax), 5))


@jit
def solvent_tax(world: World, player: int) -> int:
    """About the lowest rate that pays a player's upkeep. In a large empire, the built-in AI goes no lower."""
    income, trade = 0, 0
    for city in range(world.status.city_count):
        if world.cities[city].owner == player:
            income += world.cities[city].surplus[Output.GOLD]
            trade += world.cities[city].surplus[Output.TRADE]
    return min(world.players[player].tax - 10 * (10 * income // max(trade, 1)), 100)


@jit
def run_empire(rules: Rules, sandbox: Sandbox, opponent: Opponent, player: int) -> None:
    world = sandbox.world
    owner = world.players[player]
    ask_tech(rules, sandbox, opponent, player)
    choose_research(rules, world, player, answer(sandbox, opponent))
    ask_government(rules, sandbox, opponent, player)
    government = answer(sandbox, opponent)
    if government != NONE and government != owner.next_government:
        revolt(rules, world, player, government)
    ask_tax(sandbox, opponent, player)
    least = solvent_tax(world, player) if opponent.large else 0
    owner.tax, owner.luxury = max(answer(sandbox, opponent), least), 0
