"""Fills in the built-in AI's `Outlook`, as each of its turns begins and ends."""

from civreader.jit import jit
from civreader.model.opponent.state import FAR, Opponent, Outlook, Target
from civreader.model.paths import field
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
def march(rules: Rules, sandbox: Sandbox, tile: int, goal: int) -> int:
    """Turns on foot to a city. To another tile, whose paths would seldom be used twice, the distance."""
    if sandbox.world.tiles[goal].city == NONE or rules.worker == NONE:
        return distance(rules.map, tile, goal)
    cost = sandbox.paths.costs[field(rules, sandbox.start, sandbox.paths, rules.worker, goal) + tile]
    return min((cost + rules.single_move) // (rules.single_move + 1), FAR)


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
def add_target(rules: Rules, world: World, outlook: Outlook, tile: int) -> None:
    target, index = outlook.targets[outlook.target_count], world.tiles[tile].first_unit
    outlook.target_count += 1
    target.tile, target.cost = tile, stake(rules, world, tile)
    target.units, target.defence, target.attack, target.pace = 0, 0, 0, 0
    while index != NONE:
        unit = world.units[index]
        kind = rules.unit_types[unit.type]
        target.units += 1
        target.defence = max(target.defence, defence_rating(rules, world, unit))
        if kind.conquers:
            target.attack += attack_rating(rules, unit) ** 2
            target.pace = max(target.pace, kind.moves // rules.single_move)
        index = unit.next_unit
    outlook.enemy_power += target.attack


@jit
def expected_gain(target: Target, soldiers: int, reward: int) -> float:
    """Of an attack by so many of the cheapest soldiers."""
    odds = soldiers**2 / (soldiers**2 + target.defence**2 * target.units)
    return odds * (reward + SOLDIER) - SOLDIER


@jit
def assess_city(rules: Rules, sandbox: Sandbox, opponent: Opponent, city: int) -> None:
    world, outlook = sandbox.world, opponent.outlook
    post, tile = outlook.posts[city], world.cities[city].tile
    post.danger = post.defence = post.front_defence = post.prey = post.prize = 0
    post.threat_steps = post.front_steps = FAR
    for index in range(outlook.target_count):
        target = outlook.targets[index]
        square = world.tiles[target.tile]
        if square.continent != world.tiles[tile].continent:
            continue
        steps = march(rules, sandbox, target.tile, tile)
        if square.city == NONE:
            post.prey = max(post.prey, expected_gain(target, 1, target.cost) - steps)
        else:
            post.prize = max(post.prize, expected_gain(target, 1 + outlook.marching, CITY) - steps)
            if steps < post.front_steps:
                post.front_steps, post.front_defence = steps, target.defence
        if target.pace:
            post.threat_steps = min(post.threat_steps, steps)
            if steps <= (WARNING_TURNS + 1) * target.pace:
                post.danger += target.attack / max((steps - 1) // target.pace, 1)
    index = world.tiles[tile].first_unit
    while index != NONE:
        if rules.unit_types[world.units[index].type].military:
            post.defence += defence_rating(rules, world, world.units[index])
        index = world.units[index].next_unit
    outlook.danger += post.danger


@jit
def survey_enemies(rules: Rules, sandbox: Sandbox, opponent: Opponent, player: int) -> None:
    world, outlook = sandbox.world, opponent.outlook
    enemies = world.players[player].enemies
    outlook.soldiers = outlook.marching = outlook.arming = outlook.enemy_cities = outlook.target_count = 0
    outlook.power = outlook.enemy_power = outlook.danger = 0
    for city in range(world.status.city_count):
        if world.cities[city].owner != NONE and enemies >> world.cities[city].owner & 1:
            add_target(rules, world, outlook, world.cities[city].tile)
            outlook.enemy_cities += 1
    for index in range(world.status.unit_count):
        unit = world.units[index]
        if unit.owner == player and rules.unit_types[unit.type].conquers:
            outlook.soldiers += 1
            outlook.marching += world.tiles[unit.tile].city == NONE
            outlook.power += attack_rating(rules, unit) ** 2
        elif unit.owner != NONE and enemies >> unit.owner & 1:
            square = world.tiles[unit.tile]
            if square.first_unit == index and square.city == NONE and square.continent > 0:
                add_target(rules, world, outlook, unit.tile)
    for city in range(world.status.city_count):
        if world.cities[city].owner == player:
            outlook.arming += world.cities[city].intent == Intent.ATTACKER
            assess_city(rules, sandbox, opponent, city)
