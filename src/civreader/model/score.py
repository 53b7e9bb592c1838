"""Freeciv's score, from a `World`."""

from typing import Any

import numpy as np

from civreader.world import Rules, World


def scores_of(rules: Rules, world: World) -> Any:
    """Each player's, as Freeciv counts: citizens, 2 a tech, 5 a great wonder, and a little for units."""
    players, cities = world.players[: world.status.player_count], world.cities[: world.status.city_count]
    total = 2 * players["tech_count"] + players["units_built"] // 10 + players["units_killed"] // 3
    total += 5 * (players["wonders"] & rules.buildings[:]["great_wonder"]).sum(axis=1, dtype=np.int32)
    citizens = (cities["owner"] == np.arange(len(players))[:, None]) @ cities["citizens"]
    return (total + citizens + players["other_score"]) * players["alive"]


def rivals_of(world: World) -> Any:
    """For each player, whether it is neither the seat nor barbarians."""
    players = world.players[: world.status.player_count]
    return ~players["barbarian"] & (np.arange(len(players)) != world.status.seat)
