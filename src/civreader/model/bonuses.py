"""Caches of what the ruleset's effects add up to, worked out again when a tech, building or size changes."""

from civreader.jit import jit
from civreader.model.effects import bonus, city_bonus, holds, met, output_bonus, player_bonus
from civreader.model.tiles import tile_key
from civreader.world.geometry import distance
from civreader.world.record import NONE
from civreader.world.rules import FIRST_BUILDING, OUTPUTS, Effect, Need, Rules
from civreader.world.state import World

FAR = 1 << 20


@jit
def steps_to_capital(rules: Rules, world: World, city: int) -> int:
    """`FAR` if its owner has none."""
    steps = FAR
    for index in range(world.status.city_count):
        other = world.cities[index]
        if other.governs and other.owner == world.cities[city].owner:
            steps = min(steps, distance(rules.map, other.tile, world.cities[city].tile))
    return steps


@jit
def waste_at(rules: Rules, world: World, city: int, output: int, steps: int) -> int:
    level = output_bonus(rules, world, Effect.OUTPUT_WASTE, output, city)
    by_distance = output_bonus(rules, world, Effect.OUTPUT_WASTE_BY_DISTANCE, output, city)
    by_share = output_bonus(rules, world, Effect.OUTPUT_WASTE_BY_REL_DISTANCE, output, city)
    if by_distance <= 0 and by_share <= 0:
        return level
    if steps == FAR:
        return FAR
    map_size = max(rules.map.width, rules.map.height)
    return level + by_distance * steps // 100 + by_share * 50 * steps // 100 // map_size


@jit
def waste_percent(rules: Rules, world: World, city: int, output: int) -> int:
    return waste_at(rules, world, city, output, steps_to_capital(rules, world, city))


@jit
def refresh_city_bonuses(rules: Rules, world: World, city: int) -> None:
    town = world.cities[city]
    sums, steps = town.bonuses, steps_to_capital(rules, world, city)
    for output in range(OUTPUTS):
        first = 100 + output_bonus(rules, world, Effect.OUTPUT_BONUS, output, city)
        second = 100 + output_bonus(rules, world, Effect.OUTPUT_BONUS_2, output, city)
        sums.percent[output] = max(first * second // 100, 0)
        sums.waste[output] = waste_at(rules, world, city, output, steps)
        sums.waste_saved[output] = output_bonus(rules, world, Effect.OUTPUT_WASTE_PCT, output, city)
        sums.specialist[output] = output_bonus(rules, world, Effect.SPECIALIST_OUTPUT, output, city)
        sums.free_upkeep[output] = output_bonus(rules, world, Effect.UNIT_UPKEEP_FREE_PER_CITY, output, city)
    sums.building_upkeep = 0
    free = city_bonus(rules, world, Effect.UPKEEP_FREE, city)
    for building in range(rules.building_count):
        if town.buildings[building] and rules.buildings[building].upkeep > free:
            sums.building_upkeep += rules.buildings[building].upkeep
    sums.make_content = city_bonus(rules, world, Effect.MAKE_CONTENT, city)
    sums.force_content = city_bonus(rules, world, Effect.FORCE_CONTENT, city)
    pays_tithes = city_bonus(rules, world, Effect.HAPPINESS_TO_GOLD, city) > 0
    sums.tithes = sums.make_content + sums.force_content if pays_tithes else 0
    sums.make_happy = city_bonus(rules, world, Effect.MAKE_HAPPY, city)
    sums.never_unhappy = city_bonus(rules, world, Effect.NO_UNHAPPY, city) > 0
    sums.free_unhappiness = city_bonus(rules, world, Effect.MAKE_CONTENT_MIL, city)
    sums.calm_per_unit = city_bonus(rules, world, Effect.MAKE_CONTENT_MIL_PER, city)
    sums.martial_law_each = city_bonus(rules, world, Effect.MARTIAL_LAW_EACH, city)
    sums.martial_law_max = city_bonus(rules, world, Effect.MARTIAL_LAW_MAX, city)
    town.tile_key = tile_key(rules, world, city)
    town.inputs = 0


@jit
def unit_type_allowed(rules: Rules, world: World, player: int, unit_type: int) -> bool:
    kind, owner = rules.unit_types[unit_type], world.players[player]
    if not kind.buildable or (kind.tech != NONE and not owner.techs[kind.tech]):
        return False
    if kind.nuclear and player_bonus(rules, world, Effect.ENABLE_NUKE, player) <= 0:
        return False
    return (kind.government == NONE or kind.government == owner.government) and (
        owner.fanatics or not kind.fanatic
    )


@jit
def unit_type_current(rules: Rules, world: World, player: int, unit_type: int) -> int:
    """The newest allowed type that replaces this one, or itself."""
    current, successor = unit_type, int(rules.unit_types[unit_type].obsoleted_by)
    while successor != NONE:
        if unit_type_allowed(rules, world, player, successor):
            current = successor
        successor = rules.unit_types[successor].obsoleted_by
    return current


@jit
def list_products(rules: Rules, world: World, player: int) -> None:
    owner = world.players[player]
    count = 0
    for kind in range(rules.unit_type_count):
        if (
            unit_type_allowed(rules, world, player, kind)
            and unit_type_current(rules, world, player, kind) == kind
        ):
            owner.products[count] = kind
            count += 1
    for building in range(rules.building_count):
        needs = rules.buildings[building].requirements
        allowed = not owner.obsolete[building] and not rules.buildings[building].special
        for index in range(needs.first, needs.end):
            if allowed and rules.requirements[index].need < Need.UNIT_SET:
                allowed = holds(rules, world, rules.requirements[index], player, NONE, NONE, NONE)
        if allowed:
            owner.products[count] = FIRST_BUILDING + building
            count += 1
    owner.product_count = count


@jit
def refresh_buildings(rules: Rules, world: World, player: int) -> None:
    """Which wonders a player has, and which buildings have stopped working."""
    owner = world.players[player]
    for building in range(rules.building_count):
        owner.wonders[building] = owner.obsolete[building] = False
        when = rules.buildings[building].obsolete_when
        for index in range(when.first, when.end):
            if holds(rules, world, rules.requirements[index], player, NONE, NONE, NONE):
                owner.obsolete[building] = True
    for city in range(world.status.city_count):
        if world.cities[city].owner == player:
            for building in range(rules.building_count):
                owner.wonders[building] |= world.cities[city].buildings[building]
            world.cities[city].governs = city_bonus(rules, world, Effect.GOV_CENTER, city) > 0


@jit
def refresh_options(rules: Rules, world: World, player: int) -> None:
    """What a player may build, and how it may govern."""
    owner = world.players[player]
    owner.bridges = False
    for tech in range(rules.tech_count):
        owner.bridges |= owner.techs[tech] and rules.techs[tech].bridges
    any_government = player_bonus(rules, world, Effect.ANY_GOVERNMENT, player) > 0
    for government in range(rules.government_count):
        needs = rules.governments[government].requirements
        owner.may_govern[government] = any_government or met(rules, world, needs, player, NONE, NONE, NONE)
    list_products(rules, world, player)


@jit
def refresh_player_bonuses(rules: Rules, world: World, player: int) -> None:
    """Refresh a player's caches, and those of its cities."""
    owner = world.players[player]
    refresh_buildings(rules, world, player)
    owner.max_rate = min(max(player_bonus(rules, world, Effect.MAX_RATES, player), 34), 100)
    owner.content = player_bonus(rules, world, Effect.CITY_UNHAPPY_SIZE, player)
    owner.empire_base = player_bonus(rules, world, Effect.EMPIRE_SIZE_BASE, player)
    owner.empire_step = player_bonus(rules, world, Effect.EMPIRE_SIZE_STEP, player)
    owner.unhappy_factor = player_bonus(rules, world, Effect.UNHAPPY_FACTOR, player)
    owner.fanatics = player_bonus(rules, world, Effect.FANATICS, player) > 0
    for output in range(OUTPUTS):
        owner.upkeep_factor[output] = bonus(
            rules, world, Effect.UPKEEP_FACTOR, output, player, NONE, NONE, NONE
        )
    refresh_options(rules, world, player)
    for city in range(world.status.city_count):
        if world.cities[city].owner == player:
            refresh_city_bonuses(rules, world, city)
