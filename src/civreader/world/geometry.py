"""Distances on square, isometric and hexagonal maps, wrapped or not."""

from civreader.jit import jit
from civreader.world.rules import Map


@jit
def wrapped(step: int, length: int) -> int:
    if step >= length - length // 2:
        return step - length
    return step + length if step < -(length // 2) else step


@jit
def displacement(shape: Map, start: int, end: int) -> tuple[int, int]:
    """The shortest way from one tile to another, in Freeciv's map coordinates."""
    x, y = shape.places[start].x, shape.places[start].y
    dx, dy = int(shape.places[end].x - x), int(shape.places[end].y - y)
    if shape.wraps_x:
        dx = wrapped(dx, shape.width)
    if shape.wraps_y:
        dy = wrapped(dy, shape.height)
    if shape.skewed:
        dx += ((y + dy + 1) >> 1) - ((y + 1) >> 1)
        dy -= dx
    return dx, dy


@jit
def distance(shape: Map, start: int, end: int) -> int:
    """The fewest steps between two tiles."""
    dx, dy = displacement(shape, start, end)
    # A hexagonal map lacks one of the two diagonals; which one depends on whether it is isometric.
    if shape.hexagonal and (dx * dy < 0 if shape.isometric else dx * dy > 0):
        return abs(dx) + abs(dy)
    return max(abs(dx), abs(dy))


@jit
def cardinal_distance(shape: Map, start: int, end: int) -> int:
    """The fewest steps between two tiles, none of them across a corner."""
    dx, dy = displacement(shape, start, end)
    return distance(shape, start, end) if shape.hexagonal else abs(dx) + abs(dy)
