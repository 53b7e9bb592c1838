"""Orders take effect, and units carry theirs out. `bridge/orders.c` does the same in the real game."""

from civreader.jit import jit
from civreader.model.cities import conquer, find_city, found_city, nearest_city
from civreader.model.combat import fight, may_attack
from civreader.model.exploring import explore
from civreader.model.government import begin_war, may_declare_war, rates_allowed, revolt
from civreader.model.huts import enter_hut
from civreader.model.movement import has_room, step
from civreader.model.paths import next_direction
from civreader.model.production import buy, change_product, may_build, may_buy, may_change, may_sell, sell
from civreader.model.refits import do_at_once
from civreader.model.research import choose_research, finish_research, may_research
from civreader.model.sandbox import Sandbox
from civreader.model.sight import in_sight
from civreader.model.tiles import may_found
from civreader.model.units import find_unit, hostile, remove_unit
from civreader.model.visits import may_visit, visit
from civreader.model.work import pick_job, stop_job
from civreader.world.geometry import distance
from civreader.world.orders import (
    AT_A_CITY,
    AT_A_TILE,
    AT_A_UNIT,
    AT_ONCE,
    FOR_A_CITY,
    FOR_A_UNIT,
    Action,
    Order,
)
from civreader.world.record import NONE
from civreader.world.rules import Output, Rules
from civreader.world.state import Unit, World


@jit
def direct(unit: Unit, action: int, target: int) -> None:
    """Give a unit a standing order. Work done is kept only if the order is the one it had."""
    if action != unit.action or (target != unit.target and action != Action.AUTO_SETTLE):
        unit.fortified = unit.fortified and action == Action.FORTIFY and target == unit.tile
        unit.action, unit.target, unit.job, unit.progress = action, target, Action.IDLE, 0


@jit
def obey_as_unit(rules: Rules, world: World, index: int, order: Order) -> None:
    unit = world.units[index]
    if order.action in AT_ONCE:
        do_at_once(rules, world, index, order.action)
    elif order.action not in AT_A_CITY or may_visit(rules, world, unit, order.action, order.target):
        direct(unit, order.action, order.target)


@jit
def obey_in_city(rules: Rules, world: World, city: int, order: Order) -> None:
    town = world.cities[city]
    if order.action == Action.BUILD:
        if may_change(town) and may_build(rules, world, city, order.target):
            change_product(rules, world, town, order.target)
    elif order.action == Action.BUY:
        if may_buy(rules, world, town, town.product):
            buy(rules, world, town)
    elif order.action == Action.SELL:
        if may_sell(rules, town, order.target):
            sell(rules, world, city, order.target)
    elif 0 <= order.target <= Output.TRADE:
        town.focus = order.target


@jit
def obey(rules: Rules, world: World, order: Order) -> None:
    """Apply one of the seat's orders, or ignore it if it is not legal. Treaties wait for `treat`."""
    seat, target = world.status.seat, order.target
    owner = world.players[seat]
    if order.action in FOR_A_UNIT:
        index = find_unit(world, order.actor)
        on_map = 0 <= target < rules.map.tile_count or order.action not in AT_A_TILE
        if index != NONE and world.units[index].owner == seat and on_map:
            obey_as_unit(rules, world, index, order)
    elif order.action in FOR_A_CITY:
        city = find_city(world, order.actor)
        if city != NONE and world.cities[city].owner == seat:
            obey_in_city(rules, world, city, order)
    elif order.action == Action.RESEARCH:
        if 0 <= target < rules.tech_count and may_research(rules, owner, target):
            choose_research(rules, world, seat, target)
            finish_research(rules, world, seat)
    elif order.action == Action.REVOLUTION:
        if 0 <= target < rules.government_count and owner.may_govern[target]:
            revolt(rules, world, seat, target)
    elif order.action == Action.RATES:
        if rates_allowed(owner, target, order.detail):
            owner.tax, owner.luxury = target, order.detail
    elif order.action == Action.DECLARE_WAR and may_declare_war(rules, world, seat, target):
        begin_war(world, seat, target)


@jit
def goal_of(world: World, unit: Unit) -> int:
    """The tile that a unit is heading for; `NONE` if what it was after is gone."""
    if unit.action in AT_A_UNIT:
        other = find_unit(world, unit.target)
        lost = other == NONE or not in_sight(world, world.units[other].tile)
        return NONE if lost else world.units[other].tile
    if unit.action == Action.ATTACK and not hostile(world, unit.owner, unit.target):
        return NONE
    return unit.target


@jit
def direction_to(rules: Rules, start: int, end: int) -> int:
    """The direction of a neighbouring tile, or `NONE` if it is not one."""
    for direction in range(8):
        if rules.map.places[start].neighbours[direction] == end:
            return direction
    return NONE


@jit
def walk(rules: Rules, world: World, index: int, direction: int) -> None:
    step(rules, world, index, direction)
    unit = world.units[index]
    square = world.tiles[unit.tile]
    if square.city != NONE and hostile(world, unit.owner, unit.tile):
        conquer(rules, world, unit, square.city)
    elif square.extras & rules.huts and rules.unit_types[unit.type].enters_huts:
        enter_hut(rules, world, index)


@jit
def arrive(rules: Rules, world: World, index: int) -> None:
    """Do what a unit came for. Fortifying, sentry duty and work go on from here by themselves."""
    unit = world.units[index]
    kind, player = rules.unit_types[unit.type], unit.owner
    if unit.action == Action.FOUND:
        if not kind.founds or unit.ship != NONE or not may_found(rules, world, player, unit.tile):
            unit.action = Action.IDLE
        elif unit.moves > 0:
            remove_unit(world, index)
            found_city(rules, world, player, unit.tile, kind.city_size)
    elif unit.action == Action.BOARD:
        ship = find_unit(world, unit.target)
        if has_room(rules, world, ship, unit):
            unit.ship = ship
        unit.action = Action.IDLE
    elif unit.action in (Action.GO, Action.ATTACK, Action.CHASE):
        unit.action = Action.IDLE


@jit
def find_work(rules: Rules, world: World, unit: Unit) -> bool:
    if pick_job(rules, world, unit, unit.tile):
        return True
    city = nearest_city(rules, world, unit.tile, 1 << unit.owner, world.tiles[unit.tile].continent)
    return city != NONE and pick_job(rules, world, unit, world.cities[city].tile)


@jit
def carry_out(rules: Rules, sandbox: Sandbox, index: int) -> None:
    """Spend a unit's moves on its order. An attack is one blow: the unit then waits for a new order."""
    world = sandbox.world
    unit = world.units[index]
    if unit.action == Action.AUTO_SETTLE and unit.job == Action.IDLE:
        # Looking for work is dear and seldom pays twice running, so a unit that found none rests a while.
        unit.progress -= 1
        if unit.progress > 0:
            return
        unit.progress = 0 if find_work(rules, world, unit) else 4
        if unit.progress:
            return
    while unit.owner != NONE and unit.action != Action.IDLE:
        goal = NONE if unit.action == Action.EXPLORE else goal_of(world, unit)
        if unit.action in AT_A_CITY and distance(rules.map, unit.tile, goal) <= 1:
            if unit.moves > 0:
                visit(rules, world, index)
            return
        if goal == unit.tile:
            arrive(rules, world, index)
            return
        if unit.moves == 0:
            return
        direction = NONE
        if unit.action == Action.EXPLORE:
            direction = explore(rules, sandbox, unit)
        elif goal != NONE:
            attacking = unit.action == Action.ATTACK or unit.action == Action.CHASE
            direction = direction_to(rules, unit.tile, goal) if attacking else NONE
            if direction == NONE:
                direction = next_direction(rules, sandbox.start, world, sandbox.paths, unit, goal)
            elif not may_attack(rules, world, unit, goal):
                direction = NONE
            elif world.tiles[goal].first_unit != NONE:
                unit.action = Action.IDLE
                fight(rules, world, index, goal)
                # With moves to spare, the winner walks into a city that it has just emptied.
                emptied = world.tiles[goal].city != NONE and world.tiles[goal].first_unit == NONE
                if unit.owner != NONE and emptied:
                    unit.action, unit.target = Action.ATTACK, goal
                continue
        if direction == NONE:
            stop_job(unit)
            return
        walk(rules, world, index, direction)
