"""The map and the empire, as numbers, from a world that holds only what its seat knows."""

from enum import IntEnum, auto
from typing import Annotated

from civreader.jit import jit
from civreader.world.record import NONE, Array, Record, Small
from civreader.world.rules import MAX_TILES, Job, Rules
from civreader.world.state import World


class Plane(IntEnum):
    TERRAIN = 0  # NONE if unknown
    SEEN = auto()
    RIVER = auto()
    RESOURCE = auto()
    ROAD = auto()
    IRRIGATION = auto()
    MINE = auto()
    OUR_LAND = auto()
    THEIR_LAND = auto()
    OUR_CITY = auto()  # its size
    THEIR_CITY = auto()
    OUR_UNITS = auto()  # how many
    THEIR_UNITS = auto()
    UNIT_TYPE = auto()  # of the newest; NONE if there is none


class Empire(Record):
    turn: int
    gold: int
    tax: int
    luxury: int
    government: int
    researching: int
    bulbs: int
    cities: int
    units: int


class Board(Record):
    empire: Empire
    planes: Annotated[Array[Small], len(Plane) * MAX_TILES]
    """One after another, each as long as the map has tiles."""


@jit
def fill_planes(rules: Rules, world: World, board: Board) -> None:
    seat, planes, size = world.status.seat, board.planes, rules.map.tile_count
    for cell in range(size, Plane.UNIT_TYPE * size):
        planes[cell] = 0
    for tile in range(size):
        square = world.tiles[tile]
        planes[Plane.TERRAIN * size + tile] = square.terrain if square.known else NONE
        planes[Plane.UNIT_TYPE * size + tile] = NONE
        if square.known:
            extras = square.extras
            planes[Plane.SEEN * size + tile] = square.seen
            planes[Plane.RIVER * size + tile] = extras & rules.rivers != 0
            planes[Plane.RESOURCE * size + tile] = extras & rules.resources != 0
            planes[Plane.ROAD * size + tile] = extras & rules.roads & ~rules.rivers != 0
            planes[Plane.IRRIGATION * size + tile] = extras & rules.job_extras[Job.IRRIGATE.value] != 0
            planes[Plane.MINE * size + tile] = extras & rules.job_extras[Job.MINE.value] != 0
            planes[(Plane.OUR_LAND + int(square.owner != seat)) * size + tile] = square.owner != NONE
    for index in range(world.status.city_count):
        town = world.cities[index]
        if town.owner != NONE:
            planes[(Plane.OUR_CITY + int(town.owner != seat)) * size + town.tile] = town.citizens
    for index in range(world.status.unit_count):
        unit = world.units[index]
        if unit.owner != NONE:
            planes[(Plane.OUR_UNITS + int(unit.owner != seat)) * size + unit.tile] += 1
            planes[Plane.UNIT_TYPE * size + unit.tile] = unit.type


@jit
def fill_board(rules: Rules, world: World, board: Board) -> None:
    owner, empire = world.players[world.status.seat], board.empire
    empire.turn, empire.gold, empire.tax, empire.luxury = (
        world.status.turn,
        owner.gold,
        owner.tax,
        owner.luxury,
    )
    empire.government, empire.researching, empire.bulbs = owner.government, owner.researching, owner.bulbs
    empire.cities, empire.units = owner.city_count, owner.unit_count
    fill_planes(rules, world, board)
