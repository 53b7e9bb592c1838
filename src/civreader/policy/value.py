"""What a position is worth to `best`: a trained guess at how, and how soon, the game will end."""

import math
from enum import IntEnum, auto

from civreader.jit import jit
from civreader.model.production import strongest
from civreader.model.ratings import attack_rating, defence_rating, vigour
from civreader.model.sight import city_known
from civreader.model.turn import decided, side_of
from civreader.nn.mlp import MLP, Query, add_option, clear, note, score_options
from civreader.nn.scaling import HORIZON, lateness, squash
from civreader.nn.weights import RowNames
from civreader.policy.features import room, shelter
from civreader.rollout.records import Trace
from civreader.rollout.reward import ASSETS, Asset, Tally, count_assets
from civreader.world.geometry import distance
from civreader.world.names import names
from civreader.world.record import NONE, Record
from civreader.world.rules import FIRST_BUILDING, MAX_TYPES, Output, Rules
from civreader.world.state import City, Skill, World

DEFEAT = -0.8


class Sign(IntEnum):
    """What is counted for each side besides its assets."""

    ONE = 0
    TURN = auto()
    PLAYERS = auto()
    NO_CITY = auto()
    CITIES_FOUND = auto()
    STOCKS = auto()
    BULBS = auto()
    GARRISONS = auto()
    STRONGEST_GARRISON = auto()
    ARMOUR = auto()
    SETTLERS = auto()
    STRAYS = auto()
    BUILDINGS = auto()
    SHELTER = auto()
    SAFEST = auto()
    BESIEGED = auto()
    ARMS_BEGUN = auto()
    SETTLERS_BEGUN = auto()
    ROOM = auto()
    SHIPS = auto()
    SETTLERS_AFLOAT = auto()
    COLONIES = auto()  # cities on another continent than the side's first


SIGNS = len(Sign)
SIDE_ROWS = ASSETS + SIGNS
SKILL_ROWS = 2 * SIDE_ROWS
TECH_ROWS = SKILL_ROWS + len(Skill)


def row_names(rules: Rules) -> RowNames:
    counted = [member.name for kind in (Output, Asset, Sign) for member in kind]
    named = dict(enumerate(f"{side} {name}" for side in ("our", "their") for name in counted))
    named |= {SKILL_ROWS + skill: f"skill {skill.name}" for skill in Skill}
    for side, owner in enumerate(("our", "their")):
        techs = names(TECH_ROWS + side * MAX_TYPES, rules.techs[: rules.tech_count])
        named |= {row: f"{owner} tech {name}" for row, name in techs.items()}
    return named


@jit
def conquest_value(turn: int) -> float:
    return 1.2 - min(turn, HORIZON) / 125


@jit
def note_players(rules: Rules, world: World, query: Query, side: int) -> None:
    rows, players, bulbs, leader = side * SIDE_ROWS + ASSETS, 0, 0, NONE
    for player in range(world.status.player_count):
        owner = world.players[player]
        if side_of(world, player) == side:
            players, bulbs = players + 1, bulbs + owner.bulbs
            leader = (
                player if leader == NONE or owner.tech_count > world.players[leader].tech_count else leader
            )
    owner = world.players[leader]
    for tech in range(1, rules.tech_count):
        note(query, TECH_ROWS + side * MAX_TYPES + tech, owner.techs[tech] / 2)
    note(query, TECH_ROWS + side * MAX_TYPES + max(owner.researching, 0), squash(10 + owner.bulbs, 40) / 4)
    note(query, SKILL_ROWS + owner.skill, side)
    note(query, rows + Sign.PLAYERS, squash(players - 1, 1))
    note(query, rows + Sign.BULBS, squash(bulbs, 30))
    note(query, rows + Sign.ARMOUR, squash(strongest(rules, owner, False) - 1, 1))


@jit
def siege_progress(rules: Rules, world: World, town: City) -> float:
    """From 0 to 2, the power of the enemies within two steps of a city against that of its garrison."""
    attack, defence = 0.0, 1.0
    for index in range(world.status.unit_count):
        unit = world.units[index]
        if unit.owner != NONE and unit.tile == town.tile:
            defence += (rules.unit_types[unit.type].defence * vigour(rules, unit)) ** 2
        elif unit.owner != NONE and unit.owner != town.owner and rules.unit_types[unit.type].conquers:
            steps = distance(rules.map, unit.tile, town.tile)
            attack += attack_rating(rules, unit) ** 2 / steps if steps <= 2 else 0
    return squash(attack, 3 * defence * shelter(rules, world, town) ** 2) if attack else 0


@jit
def note_cities(rules: Rules, world: World, query: Query, side: int) -> None:
    rows, cities, found, stocks, buildings, settlers = side * SIDE_ROWS + ASSETS, 0, 0, 0, 0, 0
    covers, safest, besieged, arms, first, colonies = 0.0, 0.0, 0.0, 0.0, NONE, 0
    for city in range(world.status.city_count):
        town = world.cities[city]
        if side_of(world, town.owner) == side:
            cities, found, stocks = (
                cities + 1,
                found + city_known(world, town),
                stocks + min(town.shield_stock, 40),
            )
            first = town.tile if first == NONE else first
            colonies += world.tiles[town.tile].continent != world.tiles[first].continent
            cover = shelter(rules, world, town) - 1
            covers, safest, besieged = (
                covers + cover,
                max(safest, cover),
                besieged + siege_progress(rules, world, town),
            )
            for building in range(rules.building_count):
                buildings += town.buildings[building]
            if 0 <= town.product < FIRST_BUILDING and side == 0:
                kind = rules.unit_types[town.product]
                arms += kind.attack**2 * min((town.shield_stock + 5) / kind.cost, 1)
                settlers += kind.founds
    note(query, rows + Sign.NO_CITY, cities == 0)
    note(query, rows + Sign.CITIES_FOUND, side * found / max(cities, 1))
    note(query, rows + Sign.STOCKS, squash(stocks, 50))
    note(query, rows + Sign.BUILDINGS, squash(buildings, 3))
    note(query, rows + Sign.SHELTER, squash(covers, 3))
    note(query, rows + Sign.SAFEST, squash(safest, 1.5))
    note(query, rows + Sign.BESIEGED, squash(besieged, 2))
    note(query, rows + Sign.ARMS_BEGUN, squash(arms, 30))
    note(query, rows + Sign.SETTLERS_BEGUN, squash(settlers, 3))
    note(query, rows + Sign.COLONIES, squash(colonies, 2))
    note(query, rows + Sign.ROOM, room(rules, world, first) if side == 0 and first != NONE else 0)


@jit
def note_units(rules: Rules, world: World, query: Query, side: int) -> None:
    rows, garrisons, toughest, settlers, strays = side * SIDE_ROWS + ASSETS, 0.0, 0.0, 0, 0
    ships, afloat = 0, 0
    for index in range(world.status.unit_count):
        unit = world.units[index]
        if side_of(world, unit.owner) == side:
            kind = rules.unit_types[unit.type]
            settlers, strays = settlers + kind.founds, strays + int(unit.home == NONE)
            ships, afloat = ships + kind.sails, afloat + int(kind.founds and unit.ship != NONE)
            if world.tiles[unit.tile].city != NONE:
                rating = defence_rating(rules, world, unit)
                garrisons, toughest = garrisons + rating**2, max(toughest, rating)
    note(query, rows + Sign.GARRISONS, squash(garrisons, 30))
    note(query, rows + Sign.STRONGEST_GARRISON, squash(toughest, 4))
    note(query, rows + Sign.SETTLERS, squash(settlers, 2))
    note(query, rows + Sign.STRAYS, squash(strays, 2))
    note(query, rows + Sign.SHIPS, squash(ships, 1))
    note(query, rows + Sign.SETTLERS_AFLOAT, squash(afloat, 1))


@jit
def ask_value(rules: Rules, world: World, query: Query, tally: Tally) -> None:
    """The world is an imagined one, so this may look at all of it."""
    clear(query)
    count_assets(rules, world, tally)
    note(query, ASSETS + Sign.TURN, lateness(world.status.turn))
    for side in range(2):
        for asset in range(ASSETS):
            note(query, side * SIDE_ROWS + asset, math.log(1 + tally.amounts[side][asset]) / 2 - 0.75)
        note_players(rules, world, query, side)
        note_cities(rules, world, query, side)
        note_units(rules, world, query, side)
    add_option(query, 0, ASSETS + Sign.ONE)


class ValueScratch(Record):
    query: Query
    tally: Tally


@jit
def estimate(rules: Rules, world: World, net: MLP, scratch: ValueScratch) -> float:
    ask_value(rules, world, scratch.query, scratch.tally)
    score_options(net, scratch.query)
    return scratch.query.logits.scores[0]


@jit
def value_by_network(rules: Rules, world: World, trace: Trace, net: MLP, scratch: ValueScratch) -> None:
    """Of two conquests, the sooner is better."""
    if not decided(world):
        trace.value = min(estimate(rules, world, net, scratch), conquest_value(world.status.turn))
    elif world.players[world.status.seat].alive:
        trace.value = conquest_value(world.status.turn) + (trace.depth - trace.turns) / 1000
    else:
        trace.value = DEFEAT
