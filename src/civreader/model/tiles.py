"""What a tile yields, and where a city may stand."""

from civreader.jit import jit
from civreader.jit.intrinsics import lowest_bit
from civreader.model.effects import ANY_TILE, bonus, met
from civreader.model.sight import on_the_map
from civreader.world.hashing import mix
from civreader.world.record import NONE
from civreader.world.rules import NEAR, Effect, Output, Rules
from civreader.world.state import World


@jit
def natural_output(rules: Rules, world: World, tile: int, output: int, improvement: int) -> int:
    """Terrain, resource and roads, with `improvement` added for irrigation or a mine."""
    terrain = rules.terrains[world.tiles[tile].terrain]
    total = terrain.output[output] + improvement
    if world.tiles[tile].further_extra:
        total += rules.extras[world.tiles[tile].further_extra].output[output]
    increment, percent = 0, 0
    extras = world.tiles[tile].extras
    while extras:
        extra = rules.extras[lowest_bit(extras)]
        total += extra.output[output] + extra.road_output[output]
        increment += extra.road_increment[output]
        percent += extra.road_bonus[output]
        extras &= extras - 1
    total += increment * terrain.road_percent[output] // 100
    return total + total * percent // 100


@jit
def tile_bonus(rules: Rules, world: World, effect: Effect, output: int, city: int, tile: int) -> int:
    return bonus(rules, world, effect, output, world.cities[city].owner, city, tile, NONE)


@jit
def celebrating(rules: Rules, world: World, city: int) -> bool:
    return world.cities[city].was_happy and world.cities[city].citizens >= rules.celebrate_size


@jit
def tile_output(rules: Rules, world: World, city: int, tile: int, output: int) -> int:
    terrain = rules.terrains[world.tiles[tile].terrain]
    improvement = 0
    if output == Output.FOOD and terrain.irrigation_food:
        improvement = terrain.irrigation_food * tile_bonus(rules, world, Effect.IRRIGATION_PCT, 0, city, tile)
    elif output == Output.SHIELD and terrain.mining_shields:
        improvement = terrain.mining_shields * tile_bonus(rules, world, Effect.MINING_PCT, 0, city, tile)
    total = natural_output(rules, world, tile, output, improvement // 100)
    total += tile_bonus(rules, world, Effect.OUTPUT_ADD_TILE, output, city, tile)
    if total > 0:
        limit = 0
        if celebrating(rules, world, city):
            total += tile_bonus(rules, world, Effect.OUTPUT_INC_TILE_CELEBRATE, output, city, tile)
        else:
            limit = tile_bonus(rules, world, Effect.OUTPUT_PENALTY_TILE, output, city, tile)
        total += tile_bonus(rules, world, Effect.OUTPUT_INC_TILE, output, city, tile)
        total += total * tile_bonus(rules, world, Effect.OUTPUT_PER_TILE, output, city, tile) // 100
        if 0 < limit < total:
            total -= 1
        total -= total * tile_bonus(rules, world, Effect.OUTPUT_TILE_PUNISH_PCT, output, city, tile) // 100
    return max(total, rules.centre_output[output]) if tile == world.cities[city].tile else total


@jit
def tile_key(rules: Rules, world: World, city: int) -> int:
    """A hash, never zero, of the tile effects that this city could enjoy."""
    key = int(celebrating(rules, world, city))
    for effect in range(Effect.TILE_WORKABLE + 1):
        for index in range(rules.effects[effect][Output.FOOD].first, rules.effects[effect][Output.TRADE].end):
            needs = rules.bonuses[index].requirements
            if met(rules, world, needs, world.cities[city].owner, city, ANY_TILE, NONE):
                key = key * 31 + index & 0xFFFFFFFF
    return mix(key, 0) >> 1 | 1


@jit
def survey(rules: Rules, world: World, city: int, tile: int) -> None:
    """Cache in a tile what it yields to a city."""
    square = world.tiles[tile]
    for output in range(3):
        square.output[output] = tile_output(rules, world, city, tile, output)
    square.workable = tile_bonus(rules, world, Effect.TILE_WORKABLE, 0, city, tile) > 0
    square.output_key = world.cities[city].tile_key


@jit
def natural_worth(rules: Rules, world: World, tile: int) -> int:
    food = natural_output(rules, world, tile, Output.FOOD, 0)
    shields = natural_output(rules, world, tile, Output.SHIELD, 0)
    return 3 * food + 2 * shields + natural_output(rules, world, tile, Output.TRADE, 0)


@jit
def rate_sites(rules: Rules, world: World) -> None:
    """Give each land tile what a young city there would yield, roughly: its centre and its best three tiles.

    Each tile's `next_land` is overwritten, to hold its own worth.
    """
    for tile in range(rules.map.tile_count):
        world.tiles[tile].site_value, world.tiles[tile].next_land = 0, NONE
    for tile in range(rules.map.tile_count):
        if world.tiles[tile].continent <= 0:
            continue
        first, second, third = 0, 0, 0
        for index in range(1, rules.map.city_tiles):
            other = rules.map.places[tile].near[index]
            if other != NONE:
                if world.tiles[other].next_land == NONE:
                    world.tiles[other].next_land = natural_worth(rules, world, other)
                worth = world.tiles[other].next_land
                first, second, third = (
                    max(first, worth),
                    max(second, min(first, worth)),
                    max(third, min(second, worth)),
                )
        # Nothing grows without spare food, and a city's centre is irrigated for free.
        terrain = rules.terrains[world.tiles[tile].terrain]
        food = natural_output(rules, world, tile, Output.FOOD, terrain.irrigation_food)
        world.tiles[tile].site_value = natural_worth(rules, world, tile) + 4 * food + first + second + third


@jit
def count_city(rules: Rules, world: World, tile: int, change: int) -> None:
    """Note, in the tiles around, that a city has come (1) or gone (-1)."""
    for index in range(NEAR):
        other = rules.map.places[tile].near[index]
        if other != NONE:
            if index < rules.map.city_tiles:
                world.tiles[other].crowding += change
            if rules.map.near_distance[index] < rules.city_spacing:
                world.tiles[other].too_close += change


@jit
def may_found(rules: Rules, world: World, player: int, tile: int) -> bool:
    square = world.tiles[tile]
    terrain = rules.terrains[square.terrain]
    open_land = square.too_close == 0 and not terrain.no_cities and not terrain.ocean
    return open_land and (square.owner == NONE or square.owner == player)


@jit
def best_site(rules: Rules, world: World, player: int, start: int, step_cost: int) -> int:
    """The best place for a city within a few steps, each charged `step_cost`; `NONE` if there is none."""
    best, best_value = NONE, -1000
    for index in range(NEAR):
        tile = rules.map.places[start].near[index]
        if tile == NONE or world.tiles[tile].continent != world.tiles[start].continent:
            continue
        if player == world.status.seat and not on_the_map(world, tile):
            continue
        value = world.tiles[tile].site_value - 5 * world.tiles[tile].crowding
        value -= step_cost * rules.map.near_distance[index]
        if value > best_value and may_found(rules, world, player, tile):
            best, best_value = tile, value
    return best
