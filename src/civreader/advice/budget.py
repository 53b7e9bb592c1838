"""How much search a position can have in a few seconds. It depends on what the player knows, and no clock."""

from civreader.world import World

WORK = 600_000
"""What the weighing of changes may spend, in turns of one unit."""
CITY, OVERHEAD = 6, 20
"""What a city's turn costs in those, with the rivals' that are imagined beside it; and any turn besides."""
MOST = 1_000


def rollouts_for(known: World, depth: int) -> int:
    """From 1, which changes nothing that is set, to `MOST`."""
    status = known.status
    cities, units = known.cities[: status.city_count], known.units[: status.unit_count]
    turn = OVERHEAD + CITY * int((cities["owner"] == status.seat).sum()) + len(units)
    return max(1, min(WORK // (turn * depth), MOST))
