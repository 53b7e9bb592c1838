"""Which city a soldier guards."""

import math

from civreader.jit import jit
from civreader.policy.blackboard import Blackboard
from civreader.policy.cities.worth import calm_without_luxury, content_gain
from civreader.policy.defence import safety_gain
from civreader.policy.options import consider, score_of
from civreader.policy.roles import guard_strength, pace_of
from civreader.policy.units.travel import going_on, rest_action
from civreader.world.geometry import distance
from civreader.world.rules import Rules
from civreader.world.state import World

SHELTER = 0.02
"""A soldier's gain from being in any city."""


@jit
def police_gain(world: World, board: Blackboard, city: int) -> float:
    """Of one more soldier, by martial law."""
    town, soldiers = world.cities[city], board.posts[city].soldiers
    spare = calm_without_luxury(world, town, soldiers)
    return content_gain(board, spare, calm_without_luxury(world, town, soldiers + 1) - spare)


@jit
def guard(rules: Rules, world: World, board: Blackboard) -> None:
    """Guards must have been counted, but for this one."""
    unit = world.units[board.row]
    strength, pace = guard_strength(rules, unit), pace_of(rules, rules.unit_types[unit.type])
    for city in board.cities[: board.city_count]:
        tile, post = world.cities[city].tile, board.posts[city]
        if world.tiles[tile].continent == world.tiles[unit.tile].continent:
            turns = distance(rules.map, unit.tile, tile) / pace
            gain = safety_gain(board, post, strength * post.ground) * (
                math.exp(-turns / 2) if post.threatened else 1
            )
            gain += police_gain(world, board, city) + SHELTER
            action = rest_action(rules, world, unit, tile)
            score = (
                score_of(gain)
                - turns / board.weights.post
                + 0.3 * (turns == 0)
                + 0.2 * going_on(unit, action, tile)
            )
            consider(rules, world, board, action, tile, score, 0)
