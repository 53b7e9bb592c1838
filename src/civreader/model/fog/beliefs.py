"""A guess at the whole world from what the seat knows of it: rivals' techs, cities and units.

The guess is plain. A rival is taken to be about as far along as we are, and to hide where we have not looked.
"""

from civreader.jit import jit
from civreader.model.cities import found_city, nearest_city
from civreader.model.citizens import arrange_all
from civreader.model.fog.landscape import imagine_land
from civreader.model.paths import UNREACHABLE, Paths, forget_paths
from civreader.model.production import native
from civreader.model.research import random_tech
from civreader.model.rng import roll, seed_rng
from civreader.model.sight import in_sight
from civreader.model.turn import copy_world, prepare
from civreader.model.units import create_unit
from civreader.world.geometry import distance
from civreader.world.record import NONE
from civreader.world.rules import FIRST_BUILDING, MAX_TILES, Rules
from civreader.world.state import World

GOLD = 40
BORDER_STEPS = 3
"""Land of a player's that is further than this from its known cities gives away another."""


@jit
def grant(rules: Rules, world: World, player: int, tech: int) -> None:
    """Give a player a tech, and all that leads to it."""
    owner = world.players[player]
    while tech != NONE and not owner.techs[tech]:
        first, found = tech, True
        while found:
            found = False
            for parent in rules.techs[first].parents:
                if not found and parent != first and parent != NONE and not owner.techs[parent]:
                    first, found = parent, True
        owner.techs[first] = True
        owner.tech_count += 1


@jit
def imagine_techs(rules: Rules, world: World, player: int) -> None:
    """Those that its units prove, then random ones until it has about as many as we have."""
    owner, ours = world.players[player], world.players[world.status.seat]
    for index in range(world.status.unit_count):
        if world.units[index].owner == player:
            grant(rules, world, player, rules.unit_types[world.units[index].type].tech)
    for _ in range(max(ours.tech_count, world.status.turn // 14) - 1 + roll(world, 3) - owner.tech_count):
        grant(rules, world, player, random_tech(rules, world, player, NONE))
    owner.gold = roll(world, 2 * GOLD)
    owner.tax = 40


@jit
def list_unseen(rules: Rules, world: World, paths: Paths) -> int:
    """Put the land that is out of sight at the head of the queue. Returns how many tiles that is."""
    count = 0
    for tile in range(rules.map.tile_count):
        paths.queue[count] = tile
        count += world.tiles[tile].continent >= 0 and not in_sight(world, tile)
    return count


@jit
def draw_to(rules: Rules, paths: Paths, unseen: int, centre: int, first: bool) -> None:
    """Note in `paths.costs` how much a player's nearest city draws it to each unseen tile."""
    for index in range(unseen):
        pull = -6 * distance(rules.map, paths.queue[index], centre)
        paths.costs[index] = pull if first else max(paths.costs[index], pull)


@jit
def weigh_places(rules: Rules, world: World, paths: Paths, unseen: int, player: int) -> None:
    """Note the pull of a player's cities; or for one that has none, of a ring around ours."""
    first = True
    for city in range(world.status.city_count):
        if world.cities[city].owner == player:
            draw_to(rules, paths, unseen, world.cities[city].tile, first)
            first = False
    for index in range(unseen if first else 0):
        paths.costs[index] = paths.costs[MAX_TILES + index]


@jit
def ring_our_cities(rules: Rules, world: World, paths: Paths, unseen: int) -> None:
    """Note, from `MAX_TILES` on in `paths.costs`, how likely each unseen tile is as a stranger's home."""
    steps = 2 * MAX_TILES
    for index in range(unseen):
        paths.costs[MAX_TILES + index], paths.costs[steps + index] = 0, UNREACHABLE
    for city in range(world.status.city_count):
        centre = world.cities[city].tile
        for index in range(unseen if world.cities[city].owner == world.status.seat else 0):
            tile = paths.queue[index]
            apart = distance(rules.map, tile, centre)
            if apart < paths.costs[steps + index]:
                same_land = world.tiles[tile].continent == world.tiles[centre].continent
                paths.costs[MAX_TILES + index] = 20 * int(same_land) - 2 * abs(apart - 12)
                paths.costs[steps + index] = apart


@jit
def hiding_place(rules: Rules, world: World, paths: Paths, unseen: int, player: int, for_city: bool) -> int:
    """An unseen tile of land: likelier the longer unseen, inside its borders, and near its cities."""
    best, best_value = NONE, 0
    for index in range(unseen):
        square = world.tiles[paths.queue[index]]
        if square.city != NONE or square.first_unit != NONE:
            continue
        if (square.owner != NONE and square.owner != player) or (for_city and square.too_close):
            continue
        # A city's borders would show on known land.
        if for_city and (
            rules.terrains[square.terrain].no_cities
            or (square.known and rules.border_sq and square.owner == NONE)
        ):
            continue
        value = min(world.status.turn - square.last_seen, 20) + 20 * int(square.owner == player)
        value += roll(world, 24) + paths.costs[index]
        if best == NONE or value > best_value:
            best, best_value = paths.queue[index], value
    return best


@jit
def has_unexplained_land(rules: Rules, world: World, player: int) -> bool:
    for tile in range(rules.map.tile_count):
        if world.tiles[tile].owner == player and world.tiles[tile].known and world.tiles[tile].continent > 0:
            city = nearest_city(rules, world, tile, 1 << player, 0)
            if city == NONE or distance(rules.map, tile, world.cities[city].tile) > BORDER_STEPS:
                return True
    return False


@jit
def imagine_cities(rules: Rules, world: World, paths: Paths, unseen: int, player: int) -> None:
    """One for borders that no known city explains; and while there is unknown land near, as many as ours."""
    owner, ours = world.players[player], world.players[world.status.seat]
    for attempt in range(max(ours.city_count, 2) - owner.city_count + 1):
        certain = attempt == 0 and has_unexplained_land(rules, world, player)
        tile = hiding_place(rules, world, paths, unseen, player, True) if certain or attempt else NONE
        if tile != NONE and (certain or not world.tiles[tile].known):
            found_city(rules, world, player, tile, 1 + roll(world, 1 + min(world.status.turn // 12, 2)))
            world.cities[world.status.city_count - 1].founded = world.tiles[tile].last_seen + 1
            draw_to(rules, paths, unseen, tile, owner.city_count == 1)


@jit
def imagine_soldier(rules: Rules, world: World, player: int, tile: int, home: int) -> None:
    """Of any kind that the player could build, the better defenders more often."""
    owner, choice, total = world.players[player], NONE, 0
    for index in range(owner.product_count):
        product = owner.products[index]
        if (
            product < FIRST_BUILDING
            and rules.unit_types[product].conquers
            and native(rules, world, product, tile)
        ):
            total += rules.unit_types[product].defence ** 2
            if roll(world, total) < rules.unit_types[product].defence ** 2:
                choice = product
    if choice != NONE:
        create_unit(rules, world, player, choice, tile, home)


@jit
def imagine_units(rules: Rules, world: World, paths: Paths, unseen: int, player: int) -> None:
    """Garrisons, a worker, and later in the game some soldiers in the field."""
    maturity = min(world.status.turn, 60)
    for city in range(world.status.city_count):
        town = world.cities[city]
        if town.owner != player:
            continue
        town.shield_stock, town.food_stock = roll(world, 20), roll(world, rules.granary[town.citizens])
        seen = in_sight(world, town.tile)
        if town.occupied if seen else roll(world, 50) < maturity:
            for _ in range(1 + roll(world, 1 + maturity // 20)):
                imagine_soldier(rules, world, player, town.tile, city)
    for soldier in range(1 + roll(world, 1 + min(maturity // 20, world.players[player].city_count))):
        tile = hiding_place(rules, world, paths, unseen, player, False)
        if tile != NONE and soldier:
            imagine_soldier(rules, world, player, tile, nearest_city(rules, world, tile, 1 << player, 0))
        elif (
            tile != NONE
            and rules.worker != NONE
            and (world.players[player].city_count or not world.players[player].unit_count)
        ):
            create_unit(rules, world, player, rules.worker, tile, NONE)


@jit
def imagine(rules: Rules, world: World, known: World, paths: Paths, seed: int) -> None:
    """Fill `world` with a prepared guess that agrees with `known`, the engine's export for fair sight.

    `paths` lends its memory, and is left empty.
    """
    copy_world(rules, world, known)
    seed_rng(world, seed ^ 0x5EED)
    imagine_land(rules, world, paths)
    for player in range(world.status.player_count):
        if (
            player != world.status.seat
            and world.players[player].alive
            and world.players[player].tech_count == 0
        ):
            imagine_techs(rules, world, player)
    prepare(rules, world)
    unseen, ringed = list_unseen(rules, world, paths), False
    for player in range(world.status.player_count):
        if (
            player != world.status.seat
            and world.players[player].alive
            and not world.players[player].barbarian
        ):
            if world.players[player].city_count == 0 and not ringed:
                ring_our_cities(rules, world, paths, unseen)
                ringed = True
            weigh_places(rules, world, paths, unseen, player)
            imagine_cities(rules, world, paths, unseen, player)
            imagine_units(rules, world, paths, unseen, player)
    arrange_all(rules, world)
    forget_paths(paths)


def guess(rules: Rules, known: World, seed: int) -> World:
    world = World.new()
    imagine(rules, world, known, Paths.new(), seed)
    return world
