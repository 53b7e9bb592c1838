"""The orders open to a unit. Distant targets are cut down to the nearest or richest few of each kind."""

from civreader.actions.campaigns import offer_campaigns, offer_scouting
from civreader.actions.decision import Decision, Subject, begin, offer
from civreader.actions.labels import Label, label_if
from civreader.actions.unit_labels import nearest_enemy, odds_label, offer_at, unit_state
from civreader.jit import jit
from civreader.model.cities import nearest_city
from civreader.model.combat import may_attack
from civreader.model.movement import can_stand, cargo_count, may_step, ship_for
from civreader.model.obeying import goal_of
from civreader.model.production import native_nearby
from civreader.model.sight import city_known, on_the_map
from civreader.model.tiles import best_site, may_found
from civreader.model.units import find_unit
from civreader.model.work import job_clashes, job_product
from civreader.world.geometry import distance
from civreader.world.orders import AT_A_UNIT, JOBS, Action
from civreader.world.record import NONE
from civreader.world.rules import NEAR, Rules
from civreader.world.state import Unit, World

PATIENCE = 4
"""A unit with an order that never ends, such as fortifying, decides again after this many turns."""
FAIR_SITE = 36
"""The least `Tile.site_value` that is worth a voyage: ice and bare tundra fall short of it."""


@jit
def offer_steps(rules: Rules, world: World, decision: Decision, unit: Unit, enemy: int) -> None:
    """Attacks on neighbours, and single steps labelled by the direction of the nearest enemy."""
    for direction in range(8):
        tile = rules.map.places[unit.tile].neighbours[direction]
        if tile == NONE:
            continue
        if may_attack(rules, world, unit, tile):
            offer_at(rules, world, decision, unit, Action.ATTACK, tile, odds_label(rules, world, unit, tile))
        elif may_step(rules, world, unit, tile):
            closer = (
                0
                if enemy == NONE
                else distance(rules.map, unit.tile, enemy) - distance(rules.map, tile, enemy)
            )
            labels = label_if(Label.TOWARD, closer > 0) | label_if(Label.AWAY, closer < 0)
            offer_at(
                rules,
                world,
                decision,
                unit,
                Action.GO,
                tile,
                labels | label_if(Label.ARMY, world.tiles[tile].first_unit != NONE),
            )


@jit
def offer_posts(rules: Rules, world: World, decision: Decision, unit: Unit) -> None:
    """Stay here, or go to the nearest of our cities, or to the nearest that stands empty."""
    kind, square = rules.unit_types[unit.type], world.tiles[unit.tile]
    may_fortify = kind.fortifies and unit.ship == NONE
    rest = (
        Action.FORTIFY
        if may_fortify and (square.city != NONE or not rules.terrains[square.terrain].no_fortify)
        else Action.SENTRY
    )
    offer_at(rules, world, decision, unit, rest, unit.tile, 0)
    nearest, empty, nearest_steps, empty_steps = NONE, NONE, 1 << 20, 1 << 20
    for city in range(world.status.city_count):
        town = world.cities[city]
        if town.owner != unit.owner or city == square.city:
            continue
        if (
            can_stand(rules, world, unit.type, town.tile)
            if kind.sails or kind.flies
            else world.tiles[town.tile].continent == square.continent
        ):
            steps = distance(rules.map, unit.tile, town.tile)
            if steps < nearest_steps and square.city == NONE:
                nearest, nearest_steps = town.tile, steps
            if steps < empty_steps and town.garrison == 0:
                empty, empty_steps = town.tile, steps
    for tile in (nearest, empty):
        if tile != NONE:
            offer_at(rules, world, decision, unit, Action.FORTIFY if may_fortify else Action.SENTRY, tile, 0)


@jit
def offer_sites(rules: Rules, world: World, decision: Decision, unit: Unit) -> None:
    """Found a city here, or on the best land nearby for a patient settler and for a hasty one."""
    here = unit.tile if may_found(rules, world, unit.owner, unit.tile) else NONE
    for tile in (
        here,
        best_site(rules, world, unit.owner, unit.tile, 1),
        best_site(rules, world, unit.owner, unit.tile, 4),
    ):
        if tile != NONE:
            offer_at(
                rules,
                world,
                decision,
                unit,
                Action.FOUND,
                tile,
                label_if(Label.CROWDED, world.tiles[tile].crowding > 0),
            )


@jit
def offer_landing(rules: Rules, world: World, decision: Decision, unit: Unit) -> None:
    """Land, and found a city on the best site near the first shore beside the ship that has one."""
    for shore in rules.map.places[unit.tile].neighbours:
        if shore != NONE and world.tiles[shore].continent > 0 and may_step(rules, world, unit, shore):
            site = best_site(rules, world, unit.owner, shore, 4)
            if site != NONE:
                offer_at(rules, world, decision, unit, Action.FOUND, site, label_if(Label.SHIP, True))
                return


@jit
def offer_trips(rules: Rules, world: World, decision: Decision, unit: Unit) -> None:
    """Go to the nearest hut, or board the nearest ship with room."""
    hut = False
    for index in range(NEAR):
        tile = rules.map.places[unit.tile].near[index]
        if tile == NONE or not on_the_map(world, tile):
            continue
        square = world.tiles[tile]
        if square.extras & rules.huts and not hut and square.continent == world.tiles[unit.tile].continent:
            hut = True
            offer_at(rules, world, decision, unit, Action.GO, tile, 0)
        if square.first_unit != NONE and (square.continent < 0 or square.city != NONE):
            ship = ship_for(rules, world, unit, tile)
            if ship != NONE:
                offer(
                    decision, Action.BOARD, world.units[ship].id, Subject.NOTHING, label_if(Label.SHIP, True)
                )
                return


@jit
def offer_voyages(rules: Rules, world: World, decision: Decision, unit: Unit) -> None:
    """Sail to the nearest enemy port, or with cargo to the nearest shore where we have no city."""
    port = nearest_city(rules, world, unit.tile, world.players[unit.owner].enemies, 0)
    known = port != NONE and city_known(world, world.cities[port])
    if known and can_stand(rules, world, unit.type, world.cities[port].tile):
        offer_at(rules, world, decision, unit, Action.GO, world.cities[port].tile, 0)
    shore, shore_steps = NONE, 1 << 20
    for tile in range(rules.map.tile_count if cargo_count(world, find_unit(world, unit.id)) else 0):
        if (
            world.tiles[tile].continent < 0
            or world.tiles[tile].site_value < FAIR_SITE
            or not on_the_map(world, tile)
        ):
            continue
        steps = distance(rules.map, unit.tile, tile)
        if not 1 < steps < shore_steps or not may_found(rules, world, unit.owner, tile):
            continue
        settled = nearest_city(rules, world, tile, 1 << unit.owner, world.tiles[tile].continent) != NONE
        if not settled and native_nearby(rules, world, unit.type, tile):
            shore, shore_steps = tile, steps
    if shore != NONE:
        offer_at(rules, world, decision, unit, Action.GO, shore, label_if(Label.SETTLERS, True))


@jit
def offer_to_continue(rules: Rules, world: World, decision: Decision, unit: Unit) -> None:
    """Keep the present order, unless it can no longer be done."""
    going_on = label_if(Label.CONTINUE, True)
    if unit.action == Action.EXPLORE or unit.action == Action.AUTO_SETTLE:
        offer(decision, unit.action, NONE, Subject.NOTHING, going_on)
    elif unit.action != Action.IDLE and goal_of(world, unit) != NONE:
        if unit.action in AT_A_UNIT:
            offer(decision, unit.action, unit.target, Subject.NOTHING, going_on)
        elif unit.action != Action.FOUND or may_found(rules, world, unit.owner, unit.target):
            offer_at(rules, world, decision, unit, unit.action, unit.target, going_on)


@jit
def needs_order(rules: Rules, world: World, unit: Unit) -> bool:
    """Whether a unit has finished its order, stood long enough, or has an enemy next to it."""
    if unit.action == Action.IDLE:
        return True
    resting = (unit.action == Action.FORTIFY or unit.action == Action.SENTRY) and unit.target == unit.tile
    if (resting or unit.action == Action.EXPLORE) and world.status.turn % PATIENCE == 0:
        return True
    return nearest_enemy(rules, world, unit.owner, unit.tile, 1) != NONE


@jit
def unit_candidates(rules: Rules, world: World, decision: Decision, unit: Unit) -> None:
    kind = rules.unit_types[unit.type]
    enemy = nearest_enemy(rules, world, unit.owner, unit.tile, 2)
    begin(decision, unit.type, unit.id, unit_state(rules, world, unit, enemy))
    offer_to_continue(rules, world, decision, unit)
    afloat = world.tiles[unit.tile].continent < 0 and unit.ship != NONE
    if afloat and kind.founds:
        offer_landing(rules, world, decision, unit)
    elif (enemy != NONE or afloat) and not kind.flies:
        offer_steps(rules, world, decision, unit, enemy)
    if not kind.works or enemy != NONE or afloat:
        offer_posts(rules, world, decision, unit)
    if afloat or kind.flies:
        return
    if kind.explores or kind.sails or kind.founds:
        offer(decision, Action.EXPLORE, NONE, Subject.NOTHING, 0)
    if kind.sails:
        offer_voyages(rules, world, decision, unit)
        return
    offer_trips(rules, world, decision, unit)
    campaigning = kind.fights and offer_campaigns(rules, world, decision, unit)
    if world.status.fair and not campaigning and (kind.explores or not kind.founds):
        offer_scouting(rules, world, decision, unit)
    if kind.founds:
        offer_sites(rules, world, decision, unit)
    if kind.works:
        offer(decision, Action.AUTO_SETTLE, NONE, Subject.NOTHING, 0)
        for job in range(len(JOBS)):
            if job_product(rules, world, unit, job, unit.tile) != NONE and not job_clashes(
                world, job, unit.tile
            ):
                offer_at(rules, world, decision, unit, JOBS[job], unit.tile, 0)
