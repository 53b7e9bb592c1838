"""Where the tiles of a square, isometric or hexagonal map lie on a plane. A tile is about one unit across."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from civreader.world.rules import Map

DIRECTIONS = ((-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1))
"""Those of `Place.neighbours`, in Freeciv's map coordinates."""


def layout(shape: Map, land: NDArray[np.bool_]) -> dict[str, Any]:
    """Tile centres, the step to each neighbour, and the sides of a tile in clockwise order.

    A map that wraps is cut where that parts the least of `land`, which has a flag for each tile. `laps` is
    the way round it on each axis, or 0.
    """
    places, grid = shape.places[: shape.tile_count], land.reshape(shape.height, shape.width)
    x, y = places["x"].astype(float), places["y"].astype(float)
    if shape.wraps_x:
        x[x < _cut(grid.sum(axis=0))] += shape.width
    if shape.wraps_y:
        y[y < _cut(grid.sum(axis=1))] += shape.height
    steps = np.array(DIRECTIONS, float)
    if shape.skewed:
        x += y % 2 / 2
        steps = steps @ [[0.5, 1], [-0.5, 1]]
    steps *= _spacing(shape)
    return {
        "centres": (np.column_stack([x, y]) * _spacing(shape)).round(4).tolist(),
        "laps": np.multiply(
            [shape.width * shape.wraps_x, shape.height * shape.wraps_y], _spacing(shape)
        ).tolist(),
        "neighbours": places["neighbours"].tolist(),
        "steps": steps.round(4).tolist(),
        "sides": _sides([way for way in range(len(steps)) if shape.cardinal[way]], steps),
        "places": np.column_stack([places["x"], places["y"]]).tolist(),
    }


def _spacing(shape: Map) -> tuple[float, float]:
    """The distances between columns and between rows that make tiles regular, and neighbours 1 apart."""
    if shape.hexagonal:
        return (math.sqrt(3), 0.5) if shape.isometric else (1, math.sqrt(3) / 2)
    return (math.sqrt(2), math.sqrt(0.5)) if shape.isometric else (1, 1)


def _sides(ways: list[int], steps: NDArray[np.float64]) -> list[dict[str, Any]]:
    """For each side, the direction that crosses it and the corner at which it starts."""
    half = math.pi / len(ways)
    radius = 0.5 / math.cos(half)
    angles = sorted((math.atan2(steps[way, 1], steps[way, 0]) - half, way) for way in ways)
    return [
        {"way": way, "corner": [round(radius * math.cos(angle), 4), round(radius * math.sin(angle), 4)]}
        for angle, way in angles
    ]


def _cut(amounts: NDArray[Any]) -> int:
    """The middle of the longest run, round the ring, of the least amount."""
    least = np.tile(amounts == amounts.min(), 2)
    if least.all():
        return 0
    edges = np.flatnonzero(np.diff(least, prepend=False, append=False))
    first, end = max(zip(edges[::2], edges[1::2], strict=True), key=lambda run: run[1] - run[0])
    return int((first + end) // 2 % len(amounts))
