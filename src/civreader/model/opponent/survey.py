"""Fills in the built-in AI's `Outlook`, as each of its turns begins and ends."""

from civreader.jit import jit
from civreader.model.opponent.state import FAR, REGIONS, Opponent, Outlook, Post, Target, Targets
from civreader.model.paths import field, field_reaching
from civreader.model.ratings import attack_rating, defence_rating
from civreader.model.sandbox import Sandbox
from civreader.world.geometry import distance
from civreader.world.record import NONE
from civreader.world.rules import Rules
from civreader.world.state import Intent, World

WARNING_TURNS = 3
"""How many turns' march away an enemy counts as a danger."""
SOLDIER, CITY = 10, 40
"""What the cheapest soldier and a city are taken to be worth, in shields."""


@jit
def turns_for(rules: Rules, cost: int) -> int:
    """From a cost in a path's field. It multiplies by a reciprocal, which a loop works out only once."""
    move = int(rules.single_move)
    return min((int(cost) + move) * ((1 << 32) // (move + 1) + 1) >> 32, FAR)


@jit
def march(rules: Rules, sandbox: Sandbox, tile: int, goal: int) -> int:
    """Turns on foot to a city. To another tile, whose paths would seldom be used twice, the distance."""
    if tile == goal:
        return 0
    if sandbox.world.tiles[goal].city == NONE or rules.worker == NONE:
        return distance(rules.map, tile, goal)
    first = field_reaching(rules, sandbox.start, sandbox.paths, rules.worker, goal, tile)
    return turns_for(rules, sandbox.paths.costs[first + tile])


@jit
def stake(rules: Rules, world: World, tile: int) -> int:
    """The cost in shields of the units that would die with a tile's defender."""
    total, index = 0, world.tiles[tile].first_unit
    while index != NONE:
        total = rules.unit_types[world.units[index].type].cost + (
            total if world.tiles[tile].city == NONE else 0
        )
        index = world.units[index].next_unit
    return total


@jit
def expected_gain(target: Target, soldiers: int, reward: int) -> float:
    """Of an attack by so many of the cheapest soldiers."""
    odds = soldiers**2 / (soldiers**2 + target.defence**2 * target.units)
    return odds * (reward + SOLDIER) - SOLDIER


@jit
def append(outlook: Outlook, targets: Targets) -> None:
    """Put the next free target at the end of a list."""
    index = outlook.target_count
    if targets.first == NONE:
        targets.first = index
    else:
        outlook.targets[targets.last].next_target = index
    targets.last, outlook.targets[index].next_target, outlook.target_count = index, NONE, index + 1


@jit
def add_target(rules: Rules, world: World, outlook: Outlook, tile: int) -> None:
    """Count the attackers on a tile, and list it if the player could walk there."""
    square, target = world.tiles[tile], outlook.targets[outlook.target_count]
    region, index = outlook.regions[square.continent % REGIONS], square.first_unit
    target.units, target.defence, target.attack, target.pace = 0, 0, 0, 0
    while index != NONE:
        unit = world.units[index]
        kind = rules.unit_types[unit.type]
        if kind.conquers:
            target.attack += attack_rating(rules, unit) ** 2
        if region.settled:
            target.units += 1
            target.defence = max(target.defence, defence_rating(rules, world, unit))
            target.pace = max(target.pace, kind.moves if kind.conquers else 0)
        index = unit.next_unit
    outlook.enemy_power += target.attack
    if region.settled:
        target.tile, target.continent, target.cost = tile, square.continent, stake(rules, world, tile)
        target.pace //= rules.single_move
        if square.city == NONE:
            target.gain = expected_gain(target, 1, target.cost)
            append(outlook, region.stacks)
        else:
            target.gain = expected_gain(target, 1 + outlook.marching, CITY)
            append(outlook, region.cities)


@jit
def assess_targets(
    rules: Rules, sandbox: Sandbox, outlook: Outlook, post: Post, tile: int, index: int
) -> None:
    """What a list of targets, all cities or all stacks, means to the city on a tile."""
    continent, at_cities = (
        sandbox.world.tiles[tile].continent,
        sandbox.world.tiles[outlook.targets[index].tile].city != NONE,
    )
    costs = sandbox.paths.costs
    first = NONE if rules.worker == NONE else field(rules, sandbox.start, sandbox.paths, rules.worker, tile)
    gain, threat_steps, front_steps, front = 0.0, int(post.threat_steps), FAR, NONE
    while index != NONE:
        target = outlook.targets[index]
        if target.continent == continent:
            if first == NONE:
                steps = distance(rules.map, target.tile, tile)
            else:
                steps = turns_for(rules, costs[first + target.tile])
            gain = max(gain, target.gain - steps)
            front, front_steps = index if steps < front_steps else front, min(steps, front_steps)
            threat_steps = min(threat_steps, steps if target.pace else FAR)
            if steps <= (WARNING_TURNS + 1) * target.pace and target.pace:
                post.danger += target.attack / max((steps - 1) // target.pace, 1)
        index = target.next_target
    post.threat_steps = threat_steps
    if not at_cities:
        post.prey = gain
        return
    post.prize = gain
    if front != NONE:
        post.front_steps, post.front_defence = front_steps, outlook.targets[front].defence


@jit
def assess_city(rules: Rules, sandbox: Sandbox, opponent: Opponent, city: int) -> None:
    world, outlook = sandbox.world, opponent.outlook
    post, tile = outlook.posts[city], world.cities[city].tile
    post.danger = post.defence = post.front_defence = post.prey = post.prize = 0
    post.threat_steps = post.front_steps = FAR
    region = outlook.regions[world.tiles[tile].continent % REGIONS]
    for first in (region.cities.first, region.stacks.first):
        if first != NONE:
            assess_targets(rules, sandbox, outlook, post, tile, first)
    index = world.tiles[tile].first_unit
    while index != NONE:
        if rules.unit_types[world.units[index].type].military:
            post.defence += defence_rating(rules, world, world.units[index])
        index = world.units[index].next_unit
    outlook.danger += post.danger


@jit
def survey_own(rules: Rules, world: World, outlook: Outlook, player: int) -> None:
    outlook.soldiers = outlook.marching = outlook.arming = 0
    outlook.power = 0
    for number in range(REGIONS):
        region = outlook.regions[number]
        region.settled, region.cities.first, region.stacks.first = False, NONE, NONE
    for city in range(world.status.city_count):
        if world.cities[city].owner == player:
            outlook.arming += world.cities[city].intent == Intent.ATTACKER
            outlook.regions[world.tiles[world.cities[city].tile].continent % REGIONS].settled = True
    for index in range(world.status.unit_count):
        unit = world.units[index]
        if unit.owner == player:
            outlook.regions[world.tiles[unit.tile].continent % REGIONS].settled = True
            if rules.unit_types[unit.type].conquers:
                outlook.soldiers += 1
                outlook.marching += world.tiles[unit.tile].city == NONE
                outlook.power += attack_rating(rules, unit) ** 2


@jit
def take_census(rules: Rules, world: World, outlook: Outlook, player: int) -> None:
    outlook.workers = outlook.citizens = 0
    for kind in range(rules.unit_type_count):
        outlook.owned[kind] = 0
    for index in range(world.status.unit_count):
        if world.units[index].owner == player:
            outlook.owned[world.units[index].type] += 1
            outlook.workers += rules.unit_types[world.units[index].type].works
    for city in range(world.status.city_count):
        if world.cities[city].owner == player:
            outlook.citizens += world.cities[city].citizens


@jit
def survey_enemies(rules: Rules, sandbox: Sandbox, opponent: Opponent, player: int) -> None:
    world, outlook = sandbox.world, opponent.outlook
    enemies = world.players[player].enemies
    survey_own(rules, world, outlook, player)
    outlook.enemy_cities = outlook.target_count = 0
    outlook.enemy_power = outlook.danger = 0
    for city in range(world.status.city_count):
        if world.cities[city].owner != NONE and enemies >> world.cities[city].owner & 1:
            add_target(rules, world, outlook, world.cities[city].tile)
            outlook.enemy_cities += 1
    for index in range(world.status.unit_count):
        unit = world.units[index]
        if unit.owner != NONE and enemies >> unit.owner & 1:
            square = world.tiles[unit.tile]
            if square.first_unit == index and square.city == NONE and square.continent > 0:
                add_target(rules, world, outlook, unit.tile)
    for city in range(world.status.city_count):
        if world.cities[city].owner == player:
            assess_city(rules, sandbox, opponent, city)
