"""A model of the built-in AI, which expands, defends and attacks, with `Habits` fitted to real games."""

from civreader.model.cities import nearest_city
from civreader.model.combat import may_attack, win_chance
from civreader.model.dice import chance, roll
from civreader.model.government import revolt
from civreader.model.obeying import carry_out, direct
from civreader.model.production import buy, may_buy, shield_cost, suits_city
from civreader.model.research import choose_research, may_research
from civreader.model.sandbox import Habits, Project, Sandbox
from civreader.model.tiles import best_site
from civreader.model.units import hostile
from civreader.world.geometry import distance
from civreader.world.jit import jit
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import FIRST_BUILDING, Output, Rules
from civreader.world.state import Unit, World

CLOSE, NEARBY = 2, 5
"""Steps from a city within which an enemy soldier counts as close, and as near."""


@jit
def project_of(rules: Rules, product: int) -> int:
    if product >= FIRST_BUILDING:
        building = rules.buildings[product - FIRST_BUILDING]
        return (
            Project.COINAGE if building.coinage else Project.WONDER if building.wonder else Project.BUILDING
        )
    kind = rules.unit_types[product]
    if kind.founds or kind.works:
        return Project.SETTLER if kind.founds else Project.WORKER
    if kind.sails or kind.flies or not kind.fights:
        return Project.SHIP if kind.sails else Project.OTHER_UNIT
    return Project.DEFENDER if kind.defender or kind.defence >= kind.attack else Project.ATTACKER


@jit
def nearest_soldier(rules: Rules, world: World, player: int, tile: int) -> int:
    """Steps to the nearest enemy who could take a city, up to 4; else more than `NEARBY`."""
    enemies = world.players[player].enemies
    for index in range(1, len(rules.map.near_sq)):
        other = rules.map.places[tile].near[index]
        if other != NONE and world.tiles[other].first_unit != NONE:
            unit = world.units[world.tiles[other].first_unit]
            while enemies >> unit.owner & 1:
                if rules.unit_types[unit.type].conquers:
                    return rules.map.near_distance[index]
                if unit.next_unit == NONE:
                    break
                unit = world.units[unit.next_unit]
    return NEARBY + 1


@jit
def situation(rules: Rules, world: World, city: int) -> int:
    """The row of `Habits` that applies to a city."""
    town = world.cities[city]
    steps = nearest_soldier(rules, world, town.owner, town.tile)
    threat = 0 if steps <= CLOSE else 1 if steps <= NEARBY else 2
    # Once it has an army the built-in AI keeps on arming; until then it mostly settles.
    owner = world.players[town.owner]
    arming = owner.unit_count > 4 + 3 * owner.city_count // 2
    return ((min(town.garrison, 3) * 3 + threat) * 2 + int(arming)) * 2 + int(town.citizens > 1)


@jit
def pick_product(rules: Rules, world: World, habits: Habits, city: int) -> int:
    """Draw a kind of project by the situation's odds, and a product of that kind by its own; often `NONE`."""
    owner, odds = world.players[world.cities[city].owner], habits.projects[situation(rules, world, city)]
    project, draw = 0, roll(world, 1 << 20) / (1 << 20)
    while project <= Project.COINAGE and draw >= odds[project]:
        draw -= odds[project]
        project += 1
    choice, total = NONE, 0.0
    for index in range(owner.product_count if project <= Project.COINAGE else 0):
        product = owner.products[index]
        if project_of(rules, product) == project and suits_city(rules, world, city, product):
            total += habits.products[product]
            if chance(world, habits.products[product] / total):
                choice = product
    return choice


@jit
def run_city(rules: Rules, world: World, habits: Habits, city: int) -> None:
    """The built-in AI changes its mind for free, so only what it finishes is modelled."""
    town = world.cities[city]
    product = pick_product(rules, world, habits, city)
    if product != NONE:
        town.product = town.last_product = product
        short = town.shield_stock + town.surplus[Output.SHIELD] < shield_cost(rules, product)
        if short and may_buy(rules, world, town, product):
            buy(rules, world, town)
    elif town.last_built == world.status.turn - 1:
        town.product = NONE


@jit
def run_empire(rules: Rules, world: World, habits: Habits, player: int) -> None:
    owner = world.players[player]
    if owner.researching == NONE:
        choice, total = NONE, 0.0
        for tech in range(rules.tech_count):
            if may_research(rules, owner, tech):
                total += habits.techs[tech]
                if chance(world, habits.techs[tech] / total):
                    choice = tech
        choose_research(rules, world, player, choice)
    if world.status.turn % 5 == 0 and owner.government != rules.anarchy:
        best = owner.government
        for government in range(rules.government_count):
            if owner.may_govern[government] and habits.governments[government] > habits.governments[best]:
                best = government
        if best != owner.government:
            revolt(rules, world, player, best)
        tax = 100 if owner.gold < 10 else int(habits.tax / 10 + roll(world, 100) / 100) * 10
        owner.tax, owner.luxury = min(max(tax, 100 - owner.max_rate), owner.max_rate), 0


@jit
def defenders(rules: Rules, world: World, tile: int, below: int) -> int:
    """How many land soldiers stand on a tile, among the units with an index under `below`."""
    count, index = 0, world.tiles[tile].first_unit
    while index != NONE:
        count += index < below and rules.unit_types[world.units[index].type].conquers
        index = world.units[index].next_unit
    return count


@jit
def strike(rules: Rules, world: World, unit: Unit) -> bool:
    """Attack a neighbour at fair odds; a stack storms what is in its way at any, and a lone guard is wary."""
    soldiers = defenders(rules, world, unit.tile, 1 << 20)
    alone = world.tiles[unit.tile].city != NONE and soldiers == 1
    best, best_odds = NONE, 0.85 if alone else 0.45
    for direction in range(8):
        tile = rules.map.places[unit.tile].neighbours[direction]
        if tile != NONE and hostile(world, unit.owner, tile) and may_attack(rules, world, unit, tile):
            in_the_way = world.tiles[tile].city != NONE or unit.action == Action.IDLE
            storming = in_the_way and world.tiles[unit.tile].city == NONE and soldiers > 1
            odds = win_chance(rules, world, unit, tile, unit.moves) + (0.5 if storming else 0)
            if odds > best_odds:
                best, best_odds = tile, odds
    if best != NONE:
        direct(unit, Action.ATTACK, best)
    return best != NONE


@jit
def post_soldier(rules: Rules, world: World, habits: Habits, index: int) -> None:
    """Hold a city that needs holding; a spare soldier may march on the enemy, and one in the field does."""
    unit = world.units[index]
    square, owner = world.tiles[unit.tile], world.players[unit.owner]
    if unit.action == Action.ATTACK and distance(rules.map, unit.tile, unit.target) > 1:
        return
    needed = square.city != NONE and defenders(rules, world, unit.tile, index) == 0
    if not needed and (square.city == NONE or chance(world, habits.marching)):
        city = nearest_city(rules, world, unit.tile, owner.enemies, square.continent)
        if city != NONE and distance(rules.map, unit.tile, world.cities[city].tile) > 1:
            direct(unit, Action.ATTACK, world.cities[city].tile)
            return
    if unit.action != Action.FORTIFY:
        city = nearest_city(rules, world, unit.tile, 1 << unit.owner, square.continent)
        stays = city == NONE or unit.action == Action.ATTACK
        direct(unit, Action.FORTIFY, unit.tile if stays else world.cities[city].tile)


@jit
def run_unit(rules: Rules, sandbox: Sandbox, index: int) -> None:
    world = sandbox.world
    unit = world.units[index]
    kind = rules.unit_types[unit.type]
    if unit.ship != NONE or kind.flies:
        return
    if kind.fights:
        if not strike(rules, world, unit) and not kind.sails:
            post_soldier(rules, world, sandbox.habits[world.players[unit.owner].skill], index)
    elif unit.action == Action.IDLE:
        site = best_site(rules, world, unit.owner, unit.tile, 3) if kind.founds else NONE
        if site != NONE:
            direct(unit, Action.FOUND, site)
        elif kind.works:
            direct(unit, Action.AUTO_SETTLE, NONE)
        elif kind.explores and chance(world, 0.25):
            direct(unit, Action.EXPLORE, NONE)
    elif unit.action == Action.EXPLORE:
        unit.action = Action.IDLE
    if unit.action != Action.IDLE:
        carry_out(rules, sandbox, index)
