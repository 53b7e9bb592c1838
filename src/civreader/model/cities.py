"""Cities are founded, change size, claim land, change hands and fall."""

from civreader.jit import jit
from civreader.model.bonuses import refresh_city_bonuses, refresh_player_bonuses
from civreader.model.effects import city_bonus, met, unit_bonus
from civreader.model.research import learn, random_tech
from civreader.model.rng import roll
from civreader.model.tiles import count_city
from civreader.model.units import remove_unit
from civreader.world.geometry import distance
from civreader.world.record import NONE
from civreader.world.rules import EXTRA_BITS, NEAR, OUTPUTS, Effect, Output, Rules
from civreader.world.state import MAX_CITIES, Intent, Unit, World


@jit
def find_city(world: World, id: int) -> int:
    """The index of the standing city with this id, or `NONE`."""
    low, high = 0, int(world.status.city_count)
    while low < high:
        middle = (low + high) >> 1
        if world.cities[middle].id < id:
            low = middle + 1
        else:
            high = middle
    found = low < world.status.city_count and world.cities[low].id == id and world.cities[low].owner != NONE
    return low if found else NONE


@jit
def nearest_city(rules: Rules, world: World, tile: int, owners: int, continent: int) -> int:
    """The nearest city of any player in the bit set `owners`, on one continent or with 0 on any."""
    best, best_steps = NONE, 1 << 20
    for city in range(world.status.city_count):
        town = world.cities[city]
        if town.owner == NONE or not owners >> town.owner & 1:
            continue
        if continent == 0 or world.tiles[town.tile].continent == continent:
            steps = distance(rules.map, tile, town.tile)
            if steps < best_steps:
                best, best_steps = city, steps
    return best


@jit
def claim_land(rules: Rules, world: World, city: int, former_owner: int) -> None:
    """A city takes the free land near it, and from `former_owner` what lies outside other cities' reach."""
    town = world.cities[city]
    for index in range(NEAR):
        tile = rules.map.places[town.tile].near[index]
        if tile == NONE or rules.border_sq == 0 or rules.map.near_sq[index] > rules.border_sq + town.citizens:
            continue
        square = world.tiles[tile]
        in_radius = index < rules.map.city_tiles
        if square.continent == world.tiles[town.tile].continent or (square.continent < 0 and in_radius):
            inherited = square.owner == former_owner and square.crowding <= int(in_radius)
            if index == 0 or square.owner == NONE or inherited or (in_radius and square.crowding == 1):
                square.owner = town.owner


@jit
def grant_palace(rules: Rules, world: World, city: int) -> None:
    for building in range(rules.building_count):
        if rules.buildings[building].palace:
            world.cities[city].buildings[building] = True
    refresh_player_bonuses(rules, world, world.cities[city].owner)


@jit
def found_city(rules: Rules, world: World, player: int, tile: int, citizens: int) -> None:
    city = world.status.city_count
    if city == MAX_CITIES:
        return
    town, owner, square = world.cities[city], world.players[player], world.tiles[tile]
    town.id, town.owner, town.tile, town.citizens = world.status.next_id, player, tile, citizens
    town.food_stock = town.shield_stock = town.last_stock = town.last_surplus = town.scrap_shields = 0
    town.disorder = town.rapture = town.route_trade = town.route_count = town.garrison = town.unrest = 0
    town.product = town.last_product = town.last_built = town.last_plague = NONE
    town.focus, town.intent, town.founded = Output.FOOD, Intent.UNKNOWN, world.status.turn
    town.bought = town.sold = town.was_happy = town.happy = town.unhappy = town.governs = False
    for building in range(rules.building_count):
        town.buildings[building] = False
    for output in range(OUTPUTS):
        town.surplus[output] = town.upkeep[output] = 0
    world.status.city_count += 1
    world.status.next_id += 1
    owner.city_count += 1
    square.city, square.worked_by, square.output_key = city, city, 0
    square.extras &= ~rules.huts
    for extra in range(min(rules.extra_count, EXTRA_BITS)):
        if rules.free_in_cities >> extra & 1 and (
            rules.always_in_cities >> extra & 1
            or (
                (owner.bridges or not square.extras & rules.extras[extra].needs_bridge_over)
                and met(rules, world, rules.extras[extra].requirements, player, city, tile, rules.worker)
            )
        ):
            square.extras |= 1 << extra
    count_city(rules, world, tile, 1)
    claim_land(rules, world, city, NONE)
    if owner.city_count == 1 and (rules.save_palace or not owner.had_city):
        grant_palace(rules, world, city)
    else:
        refresh_city_bonuses(rules, world, city)
    owner.had_city = True


@jit
def leave_empire(rules: Rules, world: World, city: int) -> None:
    """A city's units are lost with it, but for those inside another city; its palace moves."""
    town = world.cities[city]
    player = town.owner
    town.owner = NONE
    world.players[player].city_count -= 1
    for index in range(world.status.unit_count):
        unit = world.units[index]
        if unit.owner != NONE and unit.home == city:
            unit.home = world.tiles[unit.tile].city
            if unit.home == NONE or world.cities[unit.home].owner != player:
                remove_unit(world, index)
    for building in range(rules.building_count):
        if rules.buildings[building].wonder and not rules.buildings[building].great_wonder:
            town.buildings[building] = False
    heir = nearest_city(rules, world, town.tile, 1 << player, 0)
    if town.governs and rules.save_palace and heir != NONE:
        grant_palace(rules, world, heir)
    else:
        refresh_player_bonuses(rules, world, player)


@jit
def destroy_city(rules: Rules, world: World, city: int) -> None:
    centre, player = world.cities[city].tile, world.cities[city].owner
    leave_empire(rules, world, city)
    world.tiles[centre].city, world.tiles[centre].output_key = NONE, 0
    count_city(rules, world, centre, -1)
    for index in range(NEAR):
        tile = rules.map.places[centre].near[index]
        if tile != NONE:
            square = world.tiles[tile]
            if square.worked_by == city:
                square.worked_by = NONE
            if square.owner == player and square.crowding == 0:
                square.owner = NONE


@jit
def size_limit(rules: Rules, world: World, city: int) -> int:
    unlimited = city_bonus(rules, world, Effect.SIZE_UNLIMIT, city) > 0
    return 255 if unlimited else city_bonus(rules, world, Effect.SIZE_ADJ, city)


@jit
def resize(rules: Rules, world: World, city: int, change: int) -> None:
    town = world.cities[city]
    town.citizens += change
    if town.citizens <= 0:
        destroy_city(rules, world, city)
        return
    town.food_stock = min(town.food_stock, rules.granary[town.citizens])
    town.inputs = 0
    if rules.size_matters or town.was_happy:
        refresh_city_bonuses(rules, world, city)


@jit
def conquer(rules: Rules, world: World, unit: Unit, city: int) -> None:
    """A unit has walked into an empty enemy city: one of size 1 is destroyed, and a larger one is taken."""
    town = world.cities[city]
    loser = town.owner
    if town.citizens == 1:
        destroy_city(rules, world, city)
        return
    gold = max(world.players[loser].gold, 0)
    loot = min(gold, roll(world, gold // 20 + 1) + gold * town.citizens // 200)
    world.players[loser].gold -= loot
    world.players[unit.owner].gold += loot
    if roll(world, 100) < unit_bonus(
        rules, world, Effect.CONQUEST_TECH_PCT, unit.owner, unit.tile, unit.type
    ):
        learn(rules, world, unit.owner, random_tech(rules, world, unit.owner, loser))
    leave_empire(rules, world, city)
    for building in range(rules.building_count):
        if town.buildings[building] and not rules.buildings[building].wonder:
            town.buildings[building] = roll(world, 100) >= rules.raze_percent
    town.owner, town.focus, town.intent = unit.owner, Output.FOOD, Intent.UNKNOWN
    town.shield_stock = town.last_stock = 0
    town.product = NONE
    world.players[unit.owner].city_count += 1
    claim_land(rules, world, city, loser)
    resize(rules, world, city, -1)
    refresh_player_bonuses(rules, world, unit.owner)
