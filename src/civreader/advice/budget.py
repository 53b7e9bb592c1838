"""How much search a position can have in a few seconds. It depends on what the player knows, and no clock."""

from civreader.settings import SearchSettings
from civreader.world import Rules, World

WORK = 600_000
"""What a search may spend, in turns of one city or unit on a small map."""
SLOWING_TILES = 4_000
"""On a map of this size, longer paths make a turn cost twice as much."""


def rollouts_for(rules: Rules, known: World, depth: int) -> int:
    """From 1, which leaves the choice to the policy, to as many as a turn of play gets."""
    status = known.status
    cities, units = known.cities[: status.city_count], known.units[: status.unit_count]
    ours = int((cities["owner"] == status.seat).sum() + (units["owner"] == status.seat).sum())
    # Roll-outs imagine each rival to be about our size.
    pieces = max(len(cities) + len(units), ours * int(known.players[: status.player_count]["alive"].sum()), 1)
    cost = pieces * depth * (1 + int(rules.map.tile_count) / SLOWING_TILES)
    return max(1, min(int(WORK / cost), SearchSettings.rollouts))
