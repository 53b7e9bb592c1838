"""The labels of a unit's state, and of the tiles that its orders are about."""

from civreader.model.combat import win_chance
from civreader.model.effects import unit_bonus
from civreader.model.outlook import attack_rating, defence_rating, power_beside
from civreader.model.sight import holder_known, in_sight
from civreader.model.units import hostile
from civreader.search.decision import MARKS, Decision, Mark, Subject, mark, offer
from civreader.world.geometry import distance
from civreader.world.jit import jit
from civreader.world.record import NONE
from civreader.world.rules import NEAR, Effect, Rules
from civreader.world.state import Unit, World


@jit
def tile_marks(rules: Rules, world: World, player: int, tile: int) -> int:
    square = world.tiles[tile]
    marks = mark(Mark.TERRAIN + square.terrain, True) if Mark.TERRAIN + square.terrain < MARKS else 0
    marks |= mark(Mark.RIVER, square.extras & rules.rivers != 0) | mark(
        Mark.HUT, square.extras & rules.huts != 0
    )
    marks |= mark(Mark.RESOURCE, square.extras & rules.resources != 0)
    if not holder_known(world, tile):
        return marks
    marks |= mark(Mark.ENEMY, hostile(world, player, tile))
    if square.city != NONE:
        town = world.cities[square.city]
        # From outside, a city only shows whether anyone is in it.
        outside = world.status.fair and town.owner != player
        empty = in_sight(world, tile) and square.first_unit == NONE if outside else town.garrison == 0
        return marks | mark(Mark.CITY, True) | mark(Mark.UNDEFENDED, empty)
    return marks | mark(Mark.WORKED, square.worked_by != NONE)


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
    rules: Rules, world: World, decision: Decision, unit: Unit, action: int, tile: int, marks: int
) -> None:
    steps = distance(rules.map, unit.tile, tile)
    marks |= (
        tile_marks(rules, world, unit.owner, tile)
        | mark(Mark.NEAR, 1 < steps <= 4)
        | mark(Mark.FAR, steps > 4)
    )
    offer(decision, action, tile, Subject.NOTHING, marks)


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
def odds_mark(rules: Rules, world: World, unit: Unit, tile: int) -> int:
    """No mark if the defenders are hidden in a city."""
    square = world.tiles[tile]
    if world.status.fair and square.city != NONE and (square.first_unit != NONE or not in_sight(world, tile)):
        return 0
    moves = unit.moves if distance(rules.map, unit.tile, tile) == 1 else rules.single_move
    odds = win_chance(rules, world, unit, tile, moves)
    marks = mark(Mark.GOOD_ODDS + int(odds < 0.7) + int(odds < 0.35) + int(odds < 0.08), True)
    besieged = square.city != NONE and square.first_unit != NONE
    return marks | mark(Mark.ARMY, besieged and could_storm(rules, world, unit, tile))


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
    marks = tile_marks(rules, world, unit.owner, unit.tile) | mark(Mark.THREAT, enemy != NONE)
    marks |= (
        mark(Mark.ALONE, soldiers <= 1)
        | mark(Mark.ARMY, soldiers >= 3)
        | mark(Mark.VETERAN, unit.veteran > 0)
    )
    return marks | mark(Mark.WOUNDED, 3 * unit.hp < 2 * rules.unit_types[unit.type].hp)
