"""The phases of a turn, in the engine's order."""

from civreader.jit import jit
from civreader.jit.intrinsics import copy_rows
from civreader.model.bonuses import refresh_player_bonuses
from civreader.model.citizens import arrange_all
from civreader.model.economy import city_turn, pay_national_debt
from civreader.model.fuel import burn_fuel
from civreader.model.government import update_government
from civreader.model.obeying import carry_out, obey
from civreader.model.production import intent_of
from civreader.model.research import choose_research, finish_research, random_tech, settle_bulbs, tech_upkeep
from civreader.model.rng import rng_for
from civreader.model.sandbox import Sandbox
from civreader.model.tiles import count_city, rate_sites
from civreader.model.treaties import end_armistices, make_contact, treat
from civreader.model.units import heal, move_rate, put_on_tile
from civreader.model.work import job_of, work
from civreader.world.orders import TREATIES, Action, Orders
from civreader.world.record import NONE
from civreader.world.rules import Rules
from civreader.world.state import World


@jit
def link_land(rules: Rules, world: World) -> None:
    """Join each continent's tiles in a ring.

    The `first_unit` of tile N is overwritten, to hold the last tile so far of continent N.
    """
    for tile in range(rules.map.tile_count):
        world.tiles[tile].next_land = world.tiles[tile].first_unit = NONE
    for tile in range(rules.map.tile_count):
        square = world.tiles[tile]
        if square.continent > 0:
            last = world.tiles[square.continent].first_unit
            square.next_land = tile if last == NONE else world.tiles[last].next_land
            world.tiles[tile if last == NONE else last].next_land = tile
            world.tiles[square.continent].first_unit = tile


@jit
def prepare(rules: Rules, world: World) -> None:
    """Fill in the derived fields of a world that the engine has exported."""
    rate_sites(rules, world)
    link_land(rules, world)
    for tile in range(rules.map.tile_count):
        square = world.tiles[tile]
        square.first_unit, square.crowding, square.too_close, square.output_key = NONE, 0, 0, 0
    for player in range(world.status.player_count):
        world.players[player].city_count = world.players[player].unit_count = 0
    for index in range(world.status.unit_count):
        if world.units[index].owner != NONE:
            put_on_tile(world, index, world.units[index].tile)
            world.players[world.units[index].owner].unit_count += 1
            world.units[index].came_from = world.units[index].tile
    for city in range(world.status.city_count):
        if world.cities[city].owner != NONE:
            count_city(rules, world, world.cities[city].tile, 1)
            world.players[world.cities[city].owner].city_count += 1
            world.cities[city].intent = intent_of(rules, world.cities[city].product)
    for player in range(world.status.player_count):
        refresh_player_bonuses(rules, world, player)
    arrange_all(rules, world)


@jit
def copy_world(rules: Rules, target: World, source: World) -> None:
    """Copy the rows that are in use."""
    target.status = source.status
    copy_rows(target.players, source.players, source.status.player_count)
    copy_rows(target.cities, source.cities, source.status.city_count)
    copy_rows(target.units, source.units, source.status.unit_count)
    copy_rows(target.tiles, source.tiles, rules.map.tile_count)


@jit
def drop_lost_units(world: World) -> None:
    """Close up the rows of lost units, so that a long game neither slows nor runs out of rows."""
    kept = 0
    for index in range(world.status.unit_count):
        if world.units[index].owner == NONE:
            continue
        if kept < index:
            square = world.tiles[world.units[index].tile]
            other = square.first_unit
            square.first_unit = kept if other == index else other
            while other != NONE:
                unit = world.units[other]
                other = unit.next_unit
                unit.next_unit = kept if other == index else other
                unit.ship = kept if unit.ship == index else unit.ship
            world.units[kept] = world.units[index]
        kept += 1
    world.status.unit_count = kept


@jit
def follow_orders(rules: Rules, sandbox: Sandbox, orders: Orders) -> None:
    """The orders of the world's seat take effect, its units move, and it seeks its treaties."""
    world = sandbox.world
    for index in range(orders.count):
        obey(rules, world, orders.given[index])
    for index in range(world.status.unit_count):
        unit = world.units[index]
        if unit.owner == world.status.seat:
            unit.moved = False
            if unit.action != Action.IDLE:
                rng_for(world, unit.id)
                carry_out(rules, sandbox, index)
    for index in range(orders.count):
        if orders.given[index].action in TREATIES:
            make_contact(rules, world)
            treat(rules, world, orders.given[index].target, orders.given[index].action)


@jit
def end_turn(rules: Rules, world: World) -> None:
    """Cities, already arranged, produce and grow, and research advances."""
    for player in range(world.status.player_count):
        owner = world.players[player]
        if owner.city_count > 0 and owner.researching == NONE:
            rng_for(world, -1 - player)
            choose_research(rules, world, player, random_tech(rules, world, player, NONE))
        owner.free_switch = False
    for city in range(world.status.city_count):
        if world.cities[city].owner != NONE:
            rng_for(world, (1 << 20) + world.cities[city].tile)
            city_turn(rules, world, city)
    for player in range(world.status.player_count):
        if world.players[player].alive:
            if rules.nation_pays_units and world.players[player].gold < 0:
                pay_national_debt(rules, world, player)
            world.players[player].tech_upkeep = tech_upkeep(rules, world, player)
            world.players[player].bulbs -= world.players[player].tech_upkeep
            # The built-in AI sets its rates so as to lose no tech, and its model does not.
            if player == world.status.seat:
                settle_bulbs(rules, world, player)
            finish_research(rules, world, player)


@jit
def begin_turn(rules: Rules, world: World) -> None:
    """Work advances, and units heal and get their moves."""
    world.status.turn += 1
    for index in range(world.status.unit_count):
        unit = world.units[index]
        if unit.owner != NONE:
            heal(rules, world, unit)
            if job_of(unit) != NONE:
                work(rules, world, unit)
            elif unit.action == Action.FORTIFY and unit.tile == unit.target and unit.moves > 0:
                unit.fortified = rules.unit_types[unit.type].fortifies
            unit.moves = move_rate(rules, world, unit)
    for player in range(world.status.player_count):
        update_government(rules, world, player)
        end_armistices(rules, world, player)
        world.players[player].in_contact = 0


@jit
def retire_losers(world: World) -> None:
    """A player is out once it has neither a city nor a unit."""
    for player in range(world.status.player_count):
        owner = world.players[player]
        owner.alive = owner.alive and owner.city_count + owner.unit_count > 0


@jit
def change_turn(rules: Rules, world: World) -> None:
    """From the last move of one turn to the first of the next, where no player is the built-in AI."""
    for player in range(world.status.player_count):
        burn_fuel(rules, world, player)
    arrange_all(rules, world)
    end_turn(rules, world)
    begin_turn(rules, world)
    retire_losers(world)


@jit
def side_of(world: World, player: int) -> int:
    """0 for the seat, 1 for a rival, and `NONE` for barbarians and the dead."""
    if player == NONE or world.players[player].barbarian or not world.players[player].alive:
        return NONE
    return int(player != world.status.seat)


@jit
def decided(world: World) -> bool:
    """Whether the seat has lost, or has no rival left."""
    if not world.players[world.status.seat].alive:
        return True
    for player in range(world.status.player_count):
        if side_of(world, player) == 1:
            return False
    return True
