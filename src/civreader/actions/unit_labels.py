"""The labels of a unit's state, and of the tiles that its orders are about."""

from civreader.actions.decision import Decision, Subject, offer
from civreader.actions.labels import LABEL_COUNT, Label, label_if
from civreader.jit import jit
from civreader.model.combat import win_chance
from civreader.model.effects import unit_bonus
from civreader.model.ratings import attack_rating, defence_rating, power_beside
from civreader.model.sight import holder_known, in_sight
from civreader.model.units import hostile
from civreader.world.geometry import distance
from civreader.world.record import NONE
from civreader.world.rules import NEAR, Effect, Rules
from civreader.world.state import Unit, World


@jit
def tile_labels(rules: Rules, world: World, player: int, tile: int) -> int:
    square = world.tiles[tile]
    labels = (
        label_if(Label.TERRAIN + square.terrain, True) if Label.TERRAIN + square.terrain < LABEL_COUNT else 0
    )
    labels |= label_if(Label.RIVER, square.extras & rules.rivers != 0) | label_if(
        Label.HUT, square.extras & rules.huts != 0
    )
    labels |= label_if(Label.RESOURCE, square.extras & rules.resources != 0)
    if not holder_known(world, tile):
        return labels
    labels |= label_if(Label.ENEMY, hostile(world, player, tile))
    if square.city != NONE:
        town = world.cities[square.city]
        # From outside, a city only shows whether anyone is in it.
        outside = world.status.fair and town.owner != player
        empty = in_sight(world, tile) and square.first_unit == NONE if outside else town.garrison == 0
        return labels | label_if(Label.CITY, True) | label_if(Label.UNDEFENDED, empty)
    return labels | label_if(Label.WORKED, square.worked_by != NONE)


@jit
def is_known_enemy(world: World, player: int, tile: int) -> bool:
    return hostile(world, player, tile) and holder_known(world, tile)


@jit
def nearest_enemy(rules: Rules, world: World, player: int, tile: int, reach: int) -> int:
    """The tile of the nearest enemy unit or city within `reach` steps, up to 4; or `NONE`."""
    for index in range(1, NEAR):
        if rules.map.near_sq[index] > 2 * reach * reach:
            break
        other = rules.map.places[tile].near[index]
        if other != NONE and rules.map.near_distance[index] <= reach and is_known_enemy(world, player, other):
            return other
    return NONE


@jit
def offer_at(
    rules: Rules, world: World, decision: Decision, unit: Unit, action: int, tile: int, labels: int
) -> None:
    steps = distance(rules.map, unit.tile, tile)
    labels |= (
        tile_labels(rules, world, unit.owner, tile)
        | label_if(Label.NEAR, 1 < steps <= 4)
        | label_if(Label.FAR, steps > 4)
    )
    offer(decision, action, tile, Subject.NOTHING, labels)


@jit
def could_storm(rules: Rules, world: World, unit: Unit, tile: int) -> bool:
    """Whether a unit and its comrades beside a city together outweigh all its defenders."""
    attack = power_beside(rules, world, unit.owner, tile)
    attack += attack_rating(rules, unit) if distance(rules.map, unit.tile, tile) > 1 else 0
    defence, index = 0.0, world.tiles[tile].first_unit
    walls = unit_bonus(rules, world, Effect.DEFEND_BONUS, world.units[index].owner, tile, unit.type)
    while index != NONE:
        defence += defence_rating(rules, world, world.units[index])
        index = world.units[index].next_unit
    return attack > defence * (100 + walls) / 100


@jit
def odds_label(rules: Rules, world: World, unit: Unit, tile: int) -> int:
    """No label if the defenders are hidden in a city."""
    square = world.tiles[tile]
    if world.status.fair and square.city != NONE and (square.first_unit != NONE or not in_sight(world, tile)):
        return 0
    moves = unit.moves if distance(rules.map, unit.tile, tile) == 1 else rules.single_move
    odds = win_chance(rules, world, unit, tile, moves)
    labels = label_if(Label.GOOD_ODDS + int(odds < 0.7) + int(odds < 0.35) + int(odds < 0.08), True)
    besieged = square.city != NONE and square.first_unit != NONE
    return labels | label_if(Label.ARMY, besieged and could_storm(rules, world, unit, tile))


@jit
def armed_on(rules: Rules, world: World, tile: int) -> int:
    """How many military units stand on a tile."""
    count, index = 0, world.tiles[tile].first_unit
    while index != NONE:
        count += rules.unit_types[world.units[index].type].military
        index = world.units[index].next_unit
    return count


@jit
def unit_state(rules: Rules, world: World, unit: Unit, enemy: int) -> int:
    soldiers = armed_on(rules, world, unit.tile)
    labels = tile_labels(rules, world, unit.owner, unit.tile) | label_if(Label.THREAT, enemy != NONE)
    labels |= (
        label_if(Label.ALONE, soldiers <= 1)
        | label_if(Label.ARMY, soldiers >= 3)
        | label_if(Label.VETERAN, unit.veteran > 0)
    )
    return labels | label_if(Label.WOUNDED, 3 * unit.hp < 2 * rules.unit_types[unit.type].hp)
