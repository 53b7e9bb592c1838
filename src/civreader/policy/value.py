"""What a roll-out's last position is worth to `best`: conquest in a small game, and growth in a large one."""

import math

from civreader.jit import jit
from civreader.jit.callbacks import Partial
from civreader.model.research import tech_cost
from civreader.model.turn import decided, side_of
from civreader.policy.roles import attack_of, is_ferry, is_soldier, is_worker
from civreader.policy.weights import Size
from civreader.rollout.records import Trace
from civreader.world.record import NONE
from civreader.world.rules import Job, Output, Rules
from civreader.world.state import World

# In points of Freeciv's score. They are rounded from a regression of imagined games' later scores.
TECH, WONDER = 2.0, 5.0
CITY, SETTLERS, WORKER, FERRY, BLOW, IMPROVEMENT = 5.5, 3.5, 0.55, 0.8, 0.1, 0.12
FOOD, SHIELD, COIN = 0.5, 0.25, 0.06
"""Of one each turn. A bulb is a coin."""
STOCK = 0.014
"""Of a shield once, in store or put into a building."""
RIPE = 140
"""Before this turn a tech counts for less: one that is learnt early would have come cheaply later."""
LEAST_CONQUEST = 0.6
"""The value of a conquest, however late, in a small game. No undecided game has as much."""
RIVALRY = 0.1
"""What our share of all players' prospects counts for in a large game, beside our own."""


@jit
def prospects(rules: Rules, world: World, side: int) -> float:
    """Score, with what will soon turn into score. Units built and killed, which only pad it, are left out."""
    total, tech = 1.0, TECH * min(world.status.turn / RIPE, 1)
    for player in range(world.status.player_count):
        owner = world.players[player]
        if side_of(world, player) == side and (side == 0 or owner.city_count > 0):
            learning = min(max(owner.bulbs, 0) / tech_cost(rules, world, player, owner.researching), 1)
            total += tech * (owner.tech_count + learning) * (side == 0) + STOCK * owner.gold / 2
            for building in range(rules.building_count):
                total += WONDER * (owner.wonders[building] and rules.buildings[building].great_wonder)
    for city in range(world.status.city_count):
        town = world.cities[city]
        if side_of(world, town.owner) == side:
            total += CITY + town.citizens + town.food_stock / rules.granary[town.citizens]
            total += FOOD * town.surplus[Output.FOOD] + SHIELD * town.surplus[Output.SHIELD]
            total += (
                COIN * (town.surplus[Output.SCIENCE] + town.surplus[Output.GOLD]) + STOCK * town.shield_stock
            )
            for building in range(rules.building_count if side == 0 else 0):
                total += STOCK * town.buildings[building] * rules.buildings[building].cost
    for index in range(world.status.unit_count):
        kind = rules.unit_types[world.units[index].type]
        if world.units[index].owner != NONE and side_of(world, world.units[index].owner) == side:
            total += (
                SETTLERS * kind.founds
                + WORKER * is_worker(kind)
                + FERRY * is_ferry(rules, kind)
                + BLOW * is_soldier(kind) * (attack_of(kind) + kind.defence)
            )
    for tile in range(rules.map.tile_count if side == 0 else 0):
        if world.tiles[tile].owner == world.status.seat:
            for job in (Job.IRRIGATE, Job.MINE, Job.ROAD):
                total += IMPROVEMENT * (world.tiles[tile].extras & rules.job_extras[job] != 0)
    return max(total, 1)


@jit
def value_of_growth(rules: Rules, world: World, trace: Trace) -> None:
    ours, theirs = prospects(rules, world, 0), prospects(rules, world, 1)
    trace.value = math.log(ours) - RIVALRY * math.log(1 + theirs / ours)


@jit
def value_of_conquest(rules: Rules, world: World, trace: Trace) -> None:
    """From -1 for a defeat to about 1 for a conquest, less for each turn that it took."""
    if decided(world):
        trace.value = (
            max(1.4 - trace.turns / 125, LEAST_CONQUEST) if world.players[world.status.seat].alive else -1.0
        )
        return
    lead = math.log(prospects(rules, world, 0)) - 2 * math.log(prospects(rules, world, 1) + 4) + math.log(25)
    trace.value = 0.6 * lead / (2 + abs(lead)) - 0.1


class Value:
    """An `Evaluator`."""

    def __init__(self, size: Size) -> None:
        self.function = value_of_conquest if size == "small" else value_of_growth

    def valuer(self) -> Partial:
        return Partial(self.function)
