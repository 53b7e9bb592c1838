"""Which tile to improve, and how: the job that gains the most for the turns that it takes."""

from civreader.jit import jit
from civreader.jit.intrinsics import lowest_bit
from civreader.model.work import NEW_TERRAIN, job_of, job_product
from civreader.policy.blackboard import Blackboard
from civreader.policy.defence import peril
from civreader.policy.fields import is_foreign
from civreader.policy.options import consider, could_count, score_of
from civreader.policy.roles import pace_of
from civreader.policy.units.travel import going_on
from civreader.world.geometry import distance
from civreader.world.orders import JOBS
from civreader.world.record import NONE
from civreader.world.rules import NEAR, Job, Output, Rules, Terrain
from civreader.world.state import World


@jit
def land_worth(board: Blackboard, terrain: Terrain) -> float:
    """With half of what improving it would add."""
    weights = board.weights
    improved = max(weights.irrigation * terrain.irrigation_food, weights.mine * terrain.mining_shields)
    improved += weights.road * terrain.road_percent[Output.TRADE] / 100
    bare = weights.irrigation * terrain.output[Output.FOOD] + weights.mine * terrain.output[Output.SHIELD]
    return bare + weights.road * terrain.output[Output.TRADE] + improved / 2


@jit
def road_gain(rules: Rules, world: World, board: Blackboard, tile: int) -> float:
    square, weights = world.tiles[tile], board.weights
    missing = rules.job_extras[Job.ROAD] & ~square.extras
    if missing == 0:
        return 0.0
    road, terrain = rules.extras[lowest_bit(missing)], rules.terrains[square.terrain]
    trade = road.road_increment[Output.TRADE] * terrain.road_percent[Output.TRADE] // 100
    shields = square.output[Output.SHIELD] * road.road_bonus[Output.SHIELD] // 100 if square.output_key else 0
    return weights.road * trade + weights.mine * shields + weights.connection


@jit
def job_gain(rules: Rules, world: World, board: Blackboard, job: int, tile: int) -> float:
    """If a citizen works the tile. Irrigation and a mine are never put in each other's place."""
    square, weights = world.tiles[tile], board.weights
    terrain = rules.terrains[square.terrain]
    if job == Job.ROAD:
        return road_gain(rules, world, board, tile)
    result = terrain.job_result[job]
    improved = square.extras & (rules.job_extras[Job.IRRIGATE] | rules.job_extras[Job.MINE])
    if result == NONE or improved or square.city != NONE:
        return 0.0
    if result != square.terrain:
        change = land_worth(board, rules.terrains[result]) - land_worth(board, terrain)
        return 0.0 if square.extras & rules.resources else change - weights.mine
    if job == Job.MINE:
        return weights.mine * terrain.mining_shields
    # A government that holds tiles down takes back the food, for as long as it lasts.
    held_down = board.held_down and terrain.output[Output.FOOD] >= rules.food_per_citizen
    poor = (
        terrain.output[Output.FOOD] + terrain.irrigation_food < rules.food_per_citizen
        or terrain.mining_shields > 1
    )
    return weights.irrigation * terrain.irrigation_food * (0.3 if held_down or poor else 1)


@jit
def consider_jobs(rules: Rules, world: World, board: Blackboard, tile: int) -> None:
    unit, square = world.units[board.row], world.tiles[tile]
    if (
        square.continent != world.tiles[unit.tile].continent
        or square.crowding == 0
        or board.taken[tile] == board.stamp
    ):
        return
    board.taken[tile] = board.stamp
    ours = square.worked_by != NONE and world.cities[square.worked_by].owner == unit.owner
    if not (ours or square.owner == unit.owner) or is_foreign(world, tile):
        return
    terrain, pace = rules.terrains[square.terrain], pace_of(rules, rules.unit_types[unit.type])
    share = (
        1.0
        if ours
        else board.weights.unworked * min(land_worth(board, terrain) / (3 * board.weights.irrigation), 1)
    )
    steps = distance(rules.map, unit.tile, tile)
    for job in range(Job.TRANSFORM + 1):
        gain = share * job_gain(rules, world, board, job, tile)
        turns = (terrain.job_turns[job] + 0.8 * steps) / pace + 0.5
        if going_on(unit, JOBS[job], tile):
            gain, turns = 1.5 * gain, max(turns - unit.progress / 10, 0.5)
        score = score_of(4 * gain / turns)
        if gain > 0 and could_count(board, JOBS[job], score):
            product = job_product(rules, world, unit, job, tile)
            if product != NONE and (product != NEW_TERRAIN or job != Job.ROAD):
                consider(
                    rules,
                    world,
                    board,
                    JOBS[job],
                    tile,
                    score - 3 * (peril(rules, world, board, tile) > 0),
                    0,
                )


@jit
def improve(rules: Rules, world: World, board: Blackboard) -> None:
    """Near the worker, or if there is little to do there, near any of our cities."""
    unit = world.units[board.row]
    board.stamp += 1
    for index in board.units[: board.unit_count]:
        other = world.units[index]
        if index != board.row and other.action in JOBS:
            board.taken[other.target] = board.stamp
    for near in range(NEAR):
        tile = rules.map.places[unit.tile].near[near]
        if tile != NONE and rules.map.near_distance[near] <= 3:
            consider_jobs(rules, world, board, tile)
    if board.count == 0 or board.scores[0] < 0:
        for city in board.cities[: board.city_count]:
            for tile in rules.map.places[world.cities[city].tile].near[: rules.map.city_tiles]:
                if tile != NONE:
                    consider_jobs(rules, world, board, tile)


@jit
def is_working(world: World, board: Blackboard) -> bool:
    unit = world.units[board.row]
    return unit.action in JOBS or job_of(unit) != NONE
