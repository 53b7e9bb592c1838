"""A turn as a table: a row for each question put to a player, and a column for each answer.

The answers are the candidates that the searching agents choose from. Column 0 changes nothing.
"""

from enum import IntEnum, auto
from typing import Annotated

from civreader.model.units import find_unit
from civreader.search.decision import Candidate, Decision, Mark, mark
from civreader.search.empire_candidates import (
    build_candidates,
    buy_candidates,
    focus_candidates,
    government_candidates,
    rate_candidates,
    research_candidates,
)
from civreader.search.unit_candidates import unit_candidates
from civreader.world.jit import jit
from civreader.world.orders import KNOWN_LAND, Action, Order
from civreader.world.record import NONE, Array, Bits, Record, Small
from civreader.world.rules import Rules
from civreader.world.state import World

ROWS = 96
COLUMNS = 32


class Question(IntEnum):
    """In the order of the rows: three for the empire, three for each city, and one for each unit."""

    GOVERNMENT = 0
    RATES = auto()
    RESEARCH = auto()
    BUY = auto()
    BUILD = auto()
    FOCUS = auto()
    UNIT = auto()


class Asked(Record):
    """Who a row is for. What does not apply is `NONE`."""

    question: Small
    actor: Small
    x: Small
    y: Small
    strength: Small
    """A unit's hit points, or a city's size."""
    supply: Small
    """A unit's moves, or a city's shields."""
    doing: Small
    """A unit's action, or a city's product."""


class Answer(Record):
    action: Small
    subject: Small
    x: Small
    y: Small


class Menu(Record):
    """Only the first `rows` rows are written, and in each only the first `counts[row]` columns."""

    rows: int
    counts: Annotated[Array[int], ROWS]
    asked: Annotated[Array[Asked], ROWS]
    states: Annotated[Array[Bits], ROWS]
    answers: Annotated[Array[Annotated[Array[Answer], COLUMNS]], ROWS]
    marks: Annotated[Array[Annotated[Array[Bits], COLUMNS]], ROWS]
    orders: Annotated[Array[Annotated[Array[Order], COLUMNS]], ROWS]
    decision: Decision


@jit
def place(total: int, room: int, turn: int, index: int) -> int:
    """Where an item goes, or `NONE`. When there are more than there is room for, they take turns."""
    slot = index if total <= room else (index + total - turn * room % total) % total
    return slot if slot < room else NONE


@jit
def tile_of(world: World, candidate: Candidate) -> int:
    if candidate.action == Action.CHASE or candidate.action == Action.BOARD:
        return world.units[find_unit(world, candidate.target)].tile
    return candidate.target if Action.GO <= candidate.action <= Action.TRANSFORM else NONE


@jit
def fair_marks(world: World, tile: int, marks: int) -> int:
    """A foreign city shows that it is occupied and not by what, so the odds against it are unknown."""
    if tile == NONE or world.tiles[tile].city == NONE:
        return marks
    town = world.cities[world.tiles[tile].city]
    if town.owner != world.status.seat and town.occupied:
        for label in range(Mark.GOOD_ODDS, Mark.HOPELESS + 1):
            marks &= ~mark(label, True)
        marks &= ~mark(Mark.UNDEFENDED, True)
    return marks


@jit
def write_row(rules: Rules, world: World, menu: Menu, row: int) -> None:
    """Copy the menu's decision into a row."""
    decision, total, index = menu.decision, 0, 0
    menu.states[row] = decision.state
    for number in range(decision.count):
        total += decision.candidates[number].action != Action.CONTINUE
    menu.counts[row] = 1 + min(total, COLUMNS - 1)
    for number in range(decision.count):
        candidate = decision.candidates[number]
        if candidate.action == Action.CONTINUE:
            continue
        column = 1 + place(total, COLUMNS - 1, world.status.turn, index)
        index += 1
        if column > 0:
            tile, answer, order = (
                tile_of(world, candidate),
                menu.answers[row][column],
                menu.orders[row][column],
            )
            answer.action, answer.subject = candidate.action, candidate.subject
            answer.x = NONE if tile == NONE else rules.map.places[tile].x
            answer.y = NONE if tile == NONE else rules.map.places[tile].y
            menu.marks[row][column] = fair_marks(world, tile, candidate.marks)
            order.action, order.actor, order.target = candidate.action, decision.id, candidate.target
            order.detail = KNOWN_LAND if candidate.action < Action.CONTINUE else candidate.detail


@jit
def ask(rules: Rules, world: World, menu: Menu, row: int, question: int, index: int) -> None:
    """Fill a row. `index` is that of the city or the unit."""
    asked, decision = menu.asked[row], menu.decision
    asked.x = asked.y = asked.strength = asked.supply = asked.doing = NONE
    if question == Question.UNIT:
        unit = world.units[index]
        asked.x, asked.y = rules.map.places[unit.tile].x, rules.map.places[unit.tile].y
        asked.strength, asked.supply, asked.doing = unit.hp, unit.moves, unit.action
        unit_candidates(rules, world, decision, unit)
    elif question >= Question.BUY:
        town = world.cities[index]
        asked.x, asked.y = rules.map.places[town.tile].x, rules.map.places[town.tile].y
        asked.strength, asked.supply, asked.doing = town.citizens, town.shield_stock, town.product
        # A city that cannot buy leaves the decision as it finds it, so the decision is first made the city's.
        focus_candidates(rules, world, decision, index)
        if question == Question.BUY:
            buy_candidates(rules, world, decision, index, town.product)
        elif question == Question.BUILD:
            build_candidates(rules, world, decision, index)
    elif question == Question.RESEARCH:
        research_candidates(rules, world, decision)
    elif question == Question.RATES:
        rate_candidates(rules, world, decision)
    else:
        government_candidates(rules, world, decision)
    asked.question, asked.actor = question, decision.actor
    write_row(rules, world, menu, row)


@jit
def fill_menu(rules: Rules, world: World, menu: Menu) -> None:
    """Put every question to the seat of a prepared world."""
    seat, turn, item = world.status.seat, world.status.turn, 0
    owner = world.players[seat]
    total = 3 + 3 * owner.city_count + owner.unit_count if owner.alive else 0
    menu.rows = min(total, ROWS)
    for number in range(3 + 3 * world.status.city_count + world.status.unit_count if total else 0):
        index = number - 3 - 3 * world.status.city_count
        if index >= 0:
            question, ours = Question.UNIT.value, world.units[index].owner == seat
        elif number >= 3:
            index = number // 3 - 1
            question, ours = Question.BUY + number % 3, world.cities[index].owner == seat
        else:
            question, ours = number, True
        if ours:
            if place(total, ROWS, turn, item) != NONE:
                ask(rules, world, menu, place(total, ROWS, turn, item), question, index)
            item += 1
