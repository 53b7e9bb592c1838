"""Where citizens work, how they feel, and what a city is left with after corruption, taxes and upkeep."""

from civreader.jit import jit
from civreader.jit.intrinsics import lowest_bit
from civreader.model.bonuses import FAR
from civreader.model.tiles import survey
from civreader.world.orders import FOCUS_WEIGHTS
from civreader.world.record import NONE
from civreader.world.rules import OUTPUTS, Output, Rules
from civreader.world.state import City, World


@jit
def occupied(rules: Rules, world: World, player: int, tile: int) -> bool:
    """Whether an enemy's army keeps a player's citizens off a tile."""
    index = world.tiles[tile].first_unit
    while index != NONE:
        unit = world.units[index]
        if world.players[player].enemies >> unit.owner & 1 and rules.unit_types[unit.type].occupies:
            return True
        index = unit.next_unit
    return False


@jit
def open_tiles(rules: Rules, world: World, city: int) -> int:
    """The tiles that a city may work, as bits over `Place.near`, each with its output cached."""
    town = world.cities[city]
    found = 0
    for index in range(rules.map.city_tiles):
        tile = rules.map.places[town.tile].near[index]
        if tile == NONE:
            continue
        square = world.tiles[tile]
        if (square.worked_by != NONE and square.worked_by != city) or (
            square.owner != NONE and square.owner != town.owner
        ):
            continue
        if not square.known and town.owner == world.status.seat and not rules.cities_reveal:
            continue
        if square.output_key != town.tile_key:
            survey(rules, world, city, tile)
        if square.workable and (square.first_unit == NONE or not occupied(rules, world, town.owner, tile)):
            found |= 1 << index
    return found & ~1


@jit
def best_tile(rules: Rules, world: World, town: City, choices: int, focus: int) -> int:
    """The index into `Place.near` of the best of `choices`; the nearest among equals."""
    food, shields, trade = FOCUS_WEIGHTS[focus]
    best, best_value = 0, -1
    while choices:
        index = lowest_bit(choices)
        output = world.tiles[rules.map.places[town.tile].near[index]].output
        value = food * output[0] + shields * output[1] + trade * output[2]
        if value > best_value:
            best, best_value = index, value
        choices &= choices - 1
    return best


@jit
def unit_upkeep(town: City, output: int) -> int:
    return max(town.upkeep[output] - town.bonuses.free_upkeep[output], 0)


@jit
def place_workers(rules: Rules, world: World, city: int, choices: int, workers: int) -> int:
    """Put citizens to work one by one, leaving the tiles' sums in `surplus`. Returns how many found a tile.

    Each takes the best tile for the city's focus, unless that leaves those placed so far hungry, or the
    city's units without shields. The bridge places a real city's citizens by the same rule.
    """
    town = world.cities[city]
    near = rules.map.places[town.tile].near
    for index in range(1, rules.map.city_tiles):
        if near[index] != NONE and world.tiles[near[index]].worked_by == city:
            world.tiles[near[index]].worked_by = NONE
    total = town.surplus
    for output in range(OUTPUTS):
        total[output] = world.tiles[town.tile].output[output] if output < 3 else 0
    eaten = unit_upkeep(town, Output.FOOD) + rules.food_per_citizen * (town.citizens - workers)
    for placed in range(workers):
        if choices == 0:
            return placed
        eaten += rules.food_per_citizen
        index = best_tile(rules, world, town, choices, town.focus)
        offer = world.tiles[near[index]].output
        if total[Output.FOOD] + offer[Output.FOOD] < eaten:
            index = best_tile(rules, world, town, choices, Output.FOOD)
        elif total[Output.SHIELD] + offer[Output.SHIELD] < unit_upkeep(town, Output.SHIELD):
            index = best_tile(rules, world, town, choices, Output.SHIELD)
        choices &= ~(1 << index)
        world.tiles[near[index]].worked_by = city
        for output in range(3):
            total[output] += world.tiles[near[index]].output[output]
    return workers


@jit
def waste(town: City, output: int) -> int:
    total = town.surplus[output] * town.bonuses.percent[output] // 100
    if town.bonuses.waste[output] == FAR:
        return total
    lost = total * max(town.bonuses.waste[output], 0) // 100
    return min(max(lost - lost * town.bonuses.waste_saved[output] // 100, 0), total)


@jit
def split_trade(trade: int, tax: int, luxury: int) -> tuple[int, int, int]:
    """Science, gold and luxury. What is left over goes by largest remainder, then to the smallest share."""
    science, gold, fun = trade * (100 - tax - luxury), trade * tax, trade * luxury
    for _ in range(trade - science // 100 - gold // 100 - fun // 100):
        for_science = (science % 100 << 16) - science // 100
        for_gold = (gold % 100 << 16) - gold // 100
        for_fun = (fun % 100 << 16) - fun // 100
        if for_science >= max(for_gold, for_fun):
            science += 100 - science % 100
        elif for_gold >= for_fun:
            gold += 100 - gold % 100
        else:
            fun += 100 - fun % 100
    return science // 100, gold // 100, fun // 100


@jit
def content_citizens(world: World, player: int) -> int:
    """How many citizens of each city are content by themselves; below zero, how many are angry."""
    owner = world.players[player]
    excess = owner.city_count - owner.empire_base
    if excess <= 0 or owner.empire_base + owner.empire_step <= 0:
        return owner.content
    return owner.content - 1 - ((excess - 1) // owner.empire_step if owner.empire_step else 0)


@jit
def calm(amount: int, content: int, unhappy: int, angry: int) -> tuple[int, int, int]:
    """Spend `amount` on making the angry unhappy, and then the unhappy content."""
    soothed = max(min(amount, angry), 0)
    pleased = max(min(amount - soothed, unhappy + soothed), 0)
    return content + pleased, unhappy + soothed - pleased, angry - soothed


@jit
def set_mood(rules: Rules, world: World, town: City, workers: int) -> None:
    """Freeciv's stages in its order: size, luxury, buildings, martial law, units abroad, wonders."""
    sums = town.bonuses
    base = content_citizens(world, town.owner)
    content = max(0, min(town.citizens, base) - (town.citizens - workers))
    angry = min(max(-base, 0), workers) if rules.angry_citizens else 0
    unhappy = workers - content - angry

    treats = town.surplus[Output.LUXURY] // rules.happy_cost
    soothed = min(treats, angry)
    angry, unhappy, treats = angry - soothed, unhappy + soothed, treats - soothed
    happy = min(treats, content)
    content, treats = content - happy, treats - happy
    lifted = min(treats // 2, unhappy)
    happy, unhappy = happy + lifted, unhappy - lifted
    content, unhappy, angry = calm(min(treats - 2 * lifted, 1), content, unhappy, angry)

    police = min(town.garrison, sums.martial_law_max) if sums.martial_law_max else town.garrison
    content, unhappy, angry = calm(
        sums.make_content + police * sums.martial_law_each, content, unhappy, angry
    )

    unrest = max(town.unrest - sums.free_unhappiness, 0)
    upset = min(unrest, content)
    saddened = min((unrest - upset) // 2, happy)
    sobered = min(unrest - upset - 2 * saddened, happy - saddened)
    happy, content, unhappy = (
        happy - saddened - sobered,
        content - upset + sobered,
        unhappy + upset + saddened,
    )

    cheered = min(sums.make_happy, content)
    lifted = min((sums.make_happy - cheered) // 2, unhappy)
    spare = sums.make_happy - cheered - 2 * lifted + sums.force_content
    happy += cheered + lifted
    content, unhappy, angry = calm(FAR if sums.never_unhappy else spare, content, unhappy - lifted, angry)

    town.unhappy = happy < unhappy + 2 * angry
    big_enough = town.citizens >= rules.celebrate_size
    town.happy = big_enough and unhappy + angry == 0 and happy >= (town.citizens + 1) // 2


@jit
def settle_accounts(rules: Rules, world: World, town: City, workers: int) -> None:
    """Turn the tiles' sums in `surplus` into what the city is left with."""
    owner, total, sums = world.players[town.owner], town.surplus, town.bonuses
    for output in range(OUTPUTS):
        total[output] += (town.citizens - workers) * sums.specialist[output]
    total[Output.TRADE] += town.route_trade
    total[Output.GOLD] += sums.tithes
    for output in range(3):
        total[output] = total[output] * sums.percent[output] // 100 - waste(town, output)
    anarchy = owner.government == rules.anarchy
    shares = split_trade(total[Output.TRADE], 0 if anarchy else owner.tax, 100 if anarchy else owner.luxury)
    for output, share in ((Output.SCIENCE, shares[0]), (Output.GOLD, shares[1]), (Output.LUXURY, shares[2])):
        total[output] = (total[output] + share) * sums.percent[output] // 100 - waste(town, output)
    set_mood(rules, world, town, workers)
    total[Output.FOOD] -= rules.food_per_citizen * town.citizens + unit_upkeep(town, Output.FOOD)
    total[Output.SHIELD] -= unit_upkeep(town, Output.SHIELD)
    if town.unhappy:
        total[Output.FOOD] = min(total[Output.FOOD], 0)
        total[Output.SHIELD] = min(total[Output.SHIELD], 0)
        total[Output.GOLD] = total[Output.SCIENCE] = 0
    total[Output.GOLD] -= sums.building_upkeep + unit_upkeep(town, Output.GOLD)


@jit
def arrange(rules: Rules, world: World, city: int) -> None:
    """Bring a city's tiles, mood and surplus up to date, with as few entertainers as keep order."""
    town = world.cities[city]
    owner = world.players[town.owner]
    choices = open_tiles(rules, world, city)
    inputs = choices
    for part in (
        town.citizens + (town.focus << 8) + (town.garrison << 10) + (town.unrest << 20),
        town.upkeep[Output.FOOD] + (town.upkeep[Output.SHIELD] << 10) + (town.upkeep[Output.GOLD] << 20),
        owner.tax + (owner.luxury << 8) + (owner.city_count << 16),
    ):
        inputs = (inputs * 1_000_003 + int(part)) % 4_398_046_511_093
    if inputs + 1 == town.inputs:
        return
    town.inputs = inputs + 1
    for workers in range(town.citizens, -1, -1):
        settle_accounts(rules, world, town, place_workers(rules, world, city, choices, workers))
        if not town.unhappy:
            break


@jit
def count_support(rules: Rules, world: World) -> None:
    """Tally for every city its garrison, and what its units cost in goods and in happiness."""
    for city in range(world.status.city_count):
        town = world.cities[city]
        town.garrison = town.unrest = 0
        for output in range(OUTPUTS):
            town.upkeep[output] = 0
    for index in range(world.status.unit_count):
        unit = world.units[index]
        if unit.owner == NONE:
            continue
        kind, owner, square = rules.unit_types[unit.type], world.players[unit.owner], world.tiles[unit.tile]
        if square.city != NONE and kind.military:
            world.cities[square.city].garrison += 1
        if unit.home == NONE:
            continue
        home = world.cities[unit.home]
        if not (kind.fanatic and owner.fanatics):
            for output in range(Output.GOLD + 1):
                home.upkeep[output] += kind.upkeep[output] * owner.upkeep_factor[output]
        if owner.unhappy_factor:
            at_home = square.city != NONE or (rules.happy_borders and square.owner == unit.owner)
            if kind.field_unit or (kind.fights and not at_home):
                home.unrest += max(kind.unhappiness * owner.unhappy_factor - home.bonuses.calm_per_unit, 0)


@jit
def arrange_all(rules: Rules, world: World) -> None:
    count_support(rules, world)
    for city in range(world.status.city_count):
        if world.cities[city].owner != NONE:
            arrange(rules, world, city)
