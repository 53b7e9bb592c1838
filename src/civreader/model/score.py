"""Freeciv's score, from a `World`."""

from typing import Any

import numpy as np

from civreader.jit import jit
from civreader.world.rules import Rules
from civreader.world.state import World


@jit
def score_of(rules: Rules, world: World, player: int) -> int:
    """As Freeciv counts: citizens, 2 a tech, 5 a great wonder, and a little for units."""
    owner = world.players[player]
    total = 2 * owner.tech_count + owner.units_built // 10 + owner.units_killed // 3 + owner.other_score
    for building in range(rules.building_count):
        if owner.wonders[building] and rules.buildings[building].great_wonder:
            total += 5
    for city in range(world.status.city_count):
        if world.cities[city].owner == player:
            total += world.cities[city].citizens
    return total if owner.alive else 0


def scores_of(rules: Rules, world: World) -> Any:
    return np.array([score_of(rules, world, player) for player in range(world.status.player_count)])


def rivals_of(world: World) -> Any:
    """For each player, whether it is neither the seat nor barbarians."""
    players = world.players[: world.status.player_count]
    return ~players["barbarian"] & (np.arange(len(players)) != world.status.seat)
