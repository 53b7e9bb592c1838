"""The orders that take a unit far from home: to attack, to besiege, to muster, to chase and to scout."""

from civreader.actions.decision import Decision, Subject, offer
from civreader.actions.labels import Label, label_if
from civreader.actions.unit_labels import is_known_enemy, odds_label, offer_at
from civreader.jit import jit
from civreader.model.cities import nearest_city
from civreader.model.combat import may_attack
from civreader.model.movement import can_stand
from civreader.model.sight import city_known, in_sight, on_the_map
from civreader.model.units import hostile
from civreader.world.geometry import distance
from civreader.world.hashing import mix
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import Rules
from civreader.world.state import Unit, World

NO_RANK = 1 << 30


@jit
def next_enemy_city(rules: Rules, world: World, unit: Unit, after: int) -> int:
    """Known enemy cities on its continent are ranked by steps << 16 | tile. The first rank past `after`."""
    enemies, continent, best = world.players[unit.owner].enemies, world.tiles[unit.tile].continent, NO_RANK
    for city in range(world.status.city_count):
        town = world.cities[city]
        reachable = (
            town.owner != NONE and enemies >> town.owner & 1 and world.tiles[town.tile].continent == continent
        )
        if reachable and city_known(world, town):
            rank = distance(rules.map, unit.tile, town.tile) << 16 | town.tile
            best = rank if after < rank < best else best
    return best


@jit
def offer_siege(rules: Rules, world: World, decision: Decision, unit: Unit, goal: int) -> None:
    """Dig in on the safest tile beside an enemy city, or gather in the city of ours that is nearest to it."""
    camp, camp_value = NONE, -NO_RANK
    for tile in rules.map.places[goal].neighbours:
        if tile == NONE or not on_the_map(world, tile) or hostile(world, unit.owner, tile):
            continue
        square = world.tiles[tile]
        value = rules.terrains[square.terrain].defence_percent + 50 * int(square.extras & rules.rivers != 0)
        value -= 30 * distance(rules.map, unit.tile, tile)
        if (
            value > camp_value
            and can_stand(rules, world, unit.type, tile)
            and not rules.terrains[square.terrain].no_fortify
        ):
            camp, camp_value = tile, value
    if camp != NONE:
        offer_at(rules, world, decision, unit, Action.FORTIFY, camp, label_if(Label.TOWARD, True))
    front = nearest_city(rules, world, goal, 1 << unit.owner, world.tiles[goal].continent)
    if front != NONE:
        offer_at(
            rules, world, decision, unit, Action.FORTIFY, world.cities[front].tile, label_if(Label.ARMY, True)
        )


@jit
def offer_chase(rules: Rules, world: World, decision: Decision, unit: Unit, reach: int) -> None:
    enemies, continent = world.players[unit.owner].enemies, world.tiles[unit.tile].continent
    prey, prey_steps = NONE, reach + 1
    for index in range(world.status.unit_count):
        other = world.units[index]
        if other.owner != NONE and enemies >> other.owner & 1 and world.tiles[other.tile].city == NONE:
            steps = distance(rules.map, unit.tile, other.tile)
            if (
                1 < steps < prey_steps
                and world.tiles[other.tile].continent == continent
                and in_sight(world, other.tile)
            ):
                prey, prey_steps = index, steps
    if prey != NONE and may_attack(rules, world, unit, world.units[prey].tile):
        labels = odds_label(rules, world, unit, world.units[prey].tile) | label_if(Label.ENEMY, True)
        labels |= label_if(Label.NEAR + int(prey_steps > 4), True)
        offer(decision, Action.CHASE, world.units[prey].id, Subject.NOTHING, labels)


@jit
def offer_campaigns(rules: Rules, world: World, decision: Decision, unit: Unit) -> bool:
    """Orders against the three nearest enemy cities and the nearest enemy in the open. False with no city."""
    rank = nearest = next_enemy_city(rules, world, unit, -1)
    for place in range(3):
        if rank == NO_RANK:
            break
        tile = rank & 0xFFFF
        if may_attack(rules, world, unit, tile):
            labels = odds_label(rules, world, unit, tile) | label_if(Label.TOWARD, place == 0)
            offer_at(rules, world, decision, unit, Action.ATTACK, tile, labels)
        rank = next_enemy_city(rules, world, unit, rank) if place < 2 else NO_RANK
    if nearest != NO_RANK and nearest >> 16 > 1 and rules.unit_types[unit.type].fortifies:
        offer_siege(rules, world, decision, unit, nearest & 0xFFFF)
    offer_chase(rules, world, decision, unit, NO_RANK if nearest == NO_RANK else 4)
    return nearest != NO_RANK


@jit
def mystery(rules: Rules, world: World, player: int, tile: int) -> int:
    """How much there is to learn at a known tile: it borders the unknown, or it has long gone unseen."""
    square = world.tiles[tile]
    age = min(world.status.turn - square.last_seen, 24)
    foreign = square.owner != NONE and world.players[player].enemies >> square.owner & 1
    value = age * (3 if foreign else 1)
    for other in rules.map.places[tile].neighbours:
        value += 16 * int(other != NONE and not world.tiles[other].known)
    return value


@jit
def scouts_bound_for(rules: Rules, world: World, unit: Unit, tile: int) -> int:
    count = 0
    for index in range(world.status.unit_count):
        other = world.units[index]
        if other.owner == unit.owner and other.action == Action.GO and other.id != unit.id:
            count += distance(rules.map, other.target, tile) <= 2
    return count


@jit
def offer_scouting(rules: Rules, world: World, decision: Decision, unit: Unit) -> None:
    """Go where there is most to learn for the distance. Each unit has its own slight preferences."""
    kind = rules.unit_types[unit.type]
    pace = kind.moves // (max(rules.ignoring_terrain_cost, 1) if kind.ignores_terrain else rules.single_move)
    best, best_value = NONE, 0.0
    tile = world.tiles[unit.tile].next_land
    while tile != unit.tile and tile != NONE:
        if world.tiles[tile].known and not is_known_enemy(world, unit.owner, tile):
            liking = (8 + (mix(unit.id, tile >> 1) & 7)) / (
                2 + max(distance(rules.map, unit.tile, tile), pace)
            )
            value = liking * mystery(rules, world, unit.owner, tile)
            if value > best_value:
                value /= 1 + 3 * scouts_bound_for(rules, world, unit, tile)
            if value > best_value and can_stand(rules, world, unit.type, tile):
                best, best_value = tile, value
        tile = world.tiles[tile].next_land
    if best != NONE:
        offer_at(rules, world, decision, unit, Action.GO, best, label_if(Label.UNEXPLORED, True))
