"""Looking for the enemy under fog."""

from civreader.actions.campaigns import scouts_bound_for
from civreader.actions.labels import Label, label_if
from civreader.jit import jit
from civreader.model.combat import may_attack
from civreader.model.movement import can_stand
from civreader.model.sight import in_sight
from civreader.policy.blackboard import Blackboard
from civreader.policy.fields import FAR, clear, is_foreign, reach, spread_by_land, steps_to
from civreader.policy.options import consider
from civreader.policy.roles import pace_of
from civreader.policy.units.travel import going_on
from civreader.world.geometry import distance
from civreader.world.hashing import mix
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import Rules
from civreader.world.state import World


@jit
def mystery(rules: Rules, world: World, board: Blackboard, tile: int) -> float:
    """How much there is to learn at a known tile: it borders the unknown, or has long gone unseen."""
    square = world.tiles[tile]
    foreign = square.owner != NONE and board.campaign.foes >> square.owner & 1 != 0
    worth = min(world.status.turn - square.last_seen, 24) * (2 if foreign else 0.2)
    for other in rules.map.places[tile].neighbours:
        worth += (30 if foreign else 10) * (other != NONE and not world.tiles[other].known)
    return worth


@jit
def scout(rules: Rules, world: World, board: Blackboard, score: float) -> None:
    """Go where there is most to learn for the distance, and no comrade is going."""
    unit, around = world.units[board.row], board.around
    if not world.status.fair or world.tiles[unit.tile].continent < 0:
        return
    clear(around)
    reach(around, unit.tile, 0)
    spread_by_land(rules, world, around, FAR, True)
    best, best_worth, pace = NONE, 0.0, pace_of(rules, rules.unit_types[unit.type])
    for tile in around.reached[1 : around.count]:
        if world.tiles[tile].known and not is_foreign(world, tile):
            worth = mystery(rules, world, board, tile) / (3 + max(steps_to(around, tile), pace))
            worth *= 1 + (mix(unit.id, tile >> 1) & 7) / 16 + going_on(unit, Action.GO, tile)
            if worth > best_worth:
                worth /= 1 + scouts_bound_for(rules, world, unit, tile)
            if worth > best_worth and can_stand(rules, world, unit.type, tile):
                best, best_worth = tile, worth
    if best != NONE:
        consider(rules, world, board, Action.GO, best, score, label_if(Label.UNEXPLORED, True))


@jit
def hunt(rules: Rules, world: World, board: Blackboard, score: float) -> None:
    """With no city left to attack, go after the nearest unit in sight."""
    unit = world.units[board.row]
    for index in range(world.status.unit_count):
        other = world.units[index]
        foe = other.owner != NONE and board.campaign.foes >> other.owner & 1 and in_sight(world, other.tile)
        if (
            foe
            and world.tiles[other.tile].continent == world.tiles[unit.tile].continent
            and may_attack(rules, world, unit, other.tile)
        ):
            consider(
                rules,
                world,
                board,
                Action.CHASE,
                other.id,
                score
                - 0.05 * distance(rules.map, unit.tile, other.tile)
                - 1.5 * rules.unit_types[other.type].fights,
                0,
            )
