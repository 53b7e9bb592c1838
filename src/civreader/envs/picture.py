"""An observation's map as a picture, which so shows no more than the player knows."""

import numpy as np
from numpy.typing import NDArray

from civreader.envs.board import Plane

TILE = 12
"""Pixels on a side."""

_OURS, _THEIRS, _BLACK = (40, 110, 255), (235, 45, 45), (0, 0, 0)
_DOWN, _ACROSS = np.abs(np.indices((TILE, TILE)) - (TILE - 1) / 2)
_SQUARE, _ROUND = np.maximum(_DOWN, _ACROSS), np.hypot(_DOWN, _ACROSS)

# From the bottom up: where the plane is not zero, these pixels of the tile take this colour.
_LAYERS = [
    (Plane.RIVER, _DOWN < 1, (90, 170, 255)),
    (Plane.ROAD, _DOWN == _ACROSS, (120, 85, 50)),
    (Plane.RESOURCE, _ROUND < 2, (250, 225, 90)),
    (Plane.OUR_LAND, _DOWN + _ACROSS >= 10, _OURS),
    (Plane.THEIR_LAND, _DOWN + _ACROSS >= 10, _THEIRS),
    (Plane.OUR_CITY, _SQUARE < 6, (255, 255, 255)),
    (Plane.OUR_CITY, _SQUARE < 5, _OURS),
    (Plane.THEIR_CITY, _SQUARE < 6, (255, 255, 255)),
    (Plane.THEIR_CITY, _SQUARE < 5, _THEIRS),
    (Plane.OUR_UNITS, _ROUND < 4, _BLACK),
    (Plane.OUR_UNITS, _ROUND < 3, _OURS),
    (Plane.THEIR_UNITS, _ROUND < 4, _BLACK),
    (Plane.THEIR_UNITS, _ROUND < 3, _THEIRS),
]


def draw(planes: NDArray[np.int16], colours: list[int]) -> NDArray[np.uint8]:
    """Unknown tiles are black and those out of sight are dim. `colours` has each terrain's as 0xRRGGBB."""
    palette = (np.array([*colours, 0])[:, None] >> [16, 8, 0]).astype(np.uint8)
    picture: NDArray[np.uint8] = palette[planes[Plane.TERRAIN]].repeat(TILE, axis=0).repeat(TILE, axis=1)
    for plane, pixels, colour in _LAYERS:
        picture[np.kron(planes[plane] != 0, pixels)] = colour
    picture[np.kron(planes[Plane.SEEN] == 0, _SQUARE < TILE)] //= 2
    return picture
