"""Irrigation, mines, roads and changes of terrain."""

from civreader.jit import jit
from civreader.jit.intrinsics import lowest_bit
from civreader.model.effects import met, unit_bonus
from civreader.world.orders import JOBS, Action
from civreader.world.record import NONE
from civreader.world.rules import MAX_EXTRAS, Effect, Job, Output, Rules
from civreader.world.state import Unit, World

NEW_TERRAIN = MAX_EXTRAS
"""In place of an extra: the job changes the terrain."""


@jit
def job_product(rules: Rules, world: World, unit: Unit, job: int, tile: int) -> int:
    """The extra that a job would build on a tile, `NEW_TERRAIN`, or `NONE` if the unit cannot do it there."""
    square = world.tiles[tile]
    terrain = rules.terrains[square.terrain]
    result = terrain.job_result[job]
    if result == NONE or terrain.ocean or not rules.unit_types[unit.type].works:
        return NONE
    if result != square.terrain:
        permit = (Effect.IRRIG_TF_POSSIBLE, Effect.MINING_TF_POSSIBLE, Effect.TRANSFORM_POSSIBLE)[min(job, 2)]
        stays_land = not rules.terrains[result].ocean and not (
            rules.terrains[result].no_cities and square.city != NONE
        )
        allowed = stays_land and unit_bonus(rules, world, permit, unit.owner, tile, unit.type) > 0
        return NEW_TERRAIN if allowed else NONE
    extras = rules.job_extras[job] & ~square.extras
    while extras:
        index = lowest_bit(extras)
        extra = rules.extras[index]
        extras &= extras - 1
        if square.extras & extra.needs_bridge_over and not world.players[unit.owner].bridges:
            continue
        if extra.turns[square.terrain] and met(
            rules, world, extra.requirements, unit.owner, NONE, tile, unit.type
        ):
            permit = Effect.IRRIG_POSSIBLE if job == Job.IRRIGATE else Effect.MINING_POSSIBLE
            allowed = job == Job.ROAD or unit_bonus(rules, world, permit, unit.owner, tile, unit.type) > 0
            return index if allowed else NONE
    return NONE


@jit
def job_of(unit: Unit) -> int:
    """The `Job` that a unit is doing where it stands, or `NONE`."""
    action = unit.job if unit.action == Action.AUTO_SETTLE else unit.action
    return JOBS.index(action) if action in JOBS and unit.target == unit.tile else NONE


@jit
def job_clashes(world: World, job: int, tile: int) -> bool:
    """Irrigation and a mine cannot be started on one tile at once."""
    index = world.tiles[tile].first_unit if job <= Job.MINE else NONE
    while index != NONE and job_of(world.units[index]) != Job.IRRIGATE + Job.MINE - job:
        index = world.units[index].next_unit
    return index != NONE


@jit
def stop_job(unit: Unit) -> None:
    unit.progress, unit.job = 0, Action.IDLE
    if unit.action != Action.AUTO_SETTLE:
        unit.action = Action.IDLE


@jit
def work(rules: Rules, world: World, unit: Unit) -> None:
    """Add a turn's work to a unit's job, and finish it once all who share it have done enough."""
    job, kind, square = job_of(unit), rules.unit_types[unit.type], world.tiles[unit.tile]
    product = job_product(rules, world, unit, job, unit.tile)
    if product == NONE:
        stop_job(unit)
        return
    if unit.moves > 0:
        unit.progress += kind.veteran_power[unit.veteran] * kind.moves // (10 * rules.single_move)
    done, index = 0, square.first_unit
    while index != NONE:
        done += world.units[index].progress if job_of(world.units[index]) == job else 0
        index = world.units[index].next_unit
    terrain = rules.terrains[square.terrain]
    turns = terrain.job_turns[job] if product == NEW_TERRAIN else rules.extras[product].turns[square.terrain]
    if done < 10 * turns:
        return
    if product == NEW_TERRAIN:
        square.terrain = terrain.job_result[job]
        square.extras &= ~(rules.resources | rules.job_extras[Job.IRRIGATE] | rules.job_extras[Job.MINE])
        square.further_extra = 0
    else:
        square.extras = square.extras & ~rules.extras[product].conflicts | 1 << product
    square.output_key = 0
    for near in range(rules.map.city_tiles):
        tile = rules.map.places[unit.tile].near[near]
        if tile != NONE and world.tiles[tile].city != NONE:
            world.cities[world.tiles[tile].city].inputs = 0
    index = square.first_unit
    while index != NONE:
        if job_of(world.units[index]) == job:
            stop_job(world.units[index])
        index = world.units[index].next_unit


@jit
def job_gain(rules: Rules, world: World, job: int, tile: int) -> int:
    """Roughly what a first irrigation, mine or road would add to a tile."""
    square = world.tiles[tile]
    terrain = rules.terrains[square.terrain]
    if job == Job.ROAD:
        return 0 if square.extras & rules.job_extras[job] else 1 + terrain.road_percent[Output.TRADE] // 25
    improved = square.extras & (rules.job_extras[Job.IRRIGATE] | rules.job_extras[Job.MINE])
    if improved or square.city != NONE or terrain.job_result[job] != square.terrain:
        return 0
    return 4 * terrain.irrigation_food if job == Job.IRRIGATE else 3 * terrain.mining_shields


@jit
def pick_job(rules: Rules, world: World, unit: Unit, centre: int) -> bool:
    """Stand in for Freeciv's auto-settler: find the best job near a tile, favouring worked land."""
    best_value = 0
    for near in range(rules.map.city_tiles):
        tile = rules.map.places[centre].near[near]
        if tile == NONE or world.tiles[tile].owner != unit.owner or world.tiles[tile].crowding == 0:
            continue
        square = world.tiles[tile]
        taken = square.first_unit != NONE and tile != unit.tile
        if taken or square.continent != world.tiles[unit.tile].continent:
            continue
        for job in range(Job.ROAD + 1):
            value = job_gain(rules, world, job, tile) * (12 if square.worked_by != NONE else 4)
            value -= 3 * rules.map.near_distance[near]
            if value > best_value and job_product(rules, world, unit, job, tile) != NONE:
                best_value, unit.job, unit.target = value, JOBS[job], tile
    return best_value > 0
