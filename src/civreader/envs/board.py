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
    planes: Annotated[Array[Annotated[Array[Small], MAX_TILES]], len(Plane)]


@jit
def fill_planes(rules: Rules, world: World, board: Board) -> None:
    seat, planes = world.status.seat, board.planes
    for tile in range(rules.map.tile_count):
        square = world.tiles[tile]
        for plane in range(Plane.UNIT_TYPE):
            planes[plane][tile] = 0
        planes[Plane.TERRAIN.value][tile] = square.terrain if square.known else NONE
        planes[Plane.UNIT_TYPE.value][tile] = NONE
        if square.known:
            planes[Plane.SEEN.value][tile] = square.seen
            planes[Plane.RIVER.value][tile] = square.extras & rules.rivers != 0
            planes[Plane.RESOURCE.value][tile] = square.extras & rules.resources != 0
            planes[Plane.ROAD.value][tile] = square.extras & rules.roads & ~rules.rivers != 0
            planes[Plane.IRRIGATION.value][tile] = square.extras & rules.job_extras[Job.IRRIGATE.value] != 0
            planes[Plane.MINE.value][tile] = square.extras & rules.job_extras[Job.MINE.value] != 0
            planes[Plane.OUR_LAND + int(square.owner != seat)][tile] = square.owner != NONE
    for index in range(world.status.city_count):
        town = world.cities[index]
        if town.owner != NONE:
            planes[Plane.OUR_CITY + int(town.owner != seat)][town.tile] = town.citizens
    for index in range(world.status.unit_count):
        unit = world.units[index]
        if unit.owner != NONE:
            planes[Plane.OUR_UNITS + int(unit.owner != seat)][unit.tile] += 1
            planes[Plane.UNIT_TYPE.value][unit.tile] = unit.type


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
