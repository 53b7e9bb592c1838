"""A turn as a table: a row for each question put to a player, and a column for each answer.

The answers are the candidates that the searching agents choose from. Column 0 changes nothing.
"""

from typing import Annotated

from civreader.actions.decision import Candidate, Decision, Question
from civreader.actions.labels import Label, label_if
from civreader.actions.questions import FOR_EACH_CITY, FOR_THE_EMPIRE, ask, question_at, question_count
from civreader.jit import jit
from civreader.model.units import find_unit
from civreader.world.orders import AT_A_TILE, AT_A_UNIT, KNOWN_LAND, Action, Order
from civreader.world.record import NONE, Array, Bits, Record, Small
from civreader.world.rules import Rules
from civreader.world.state import World

ROWS = 96
COLUMNS = 32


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
    labels: Annotated[Array[Annotated[Array[Bits], COLUMNS]], ROWS]
    orders: Annotated[Array[Annotated[Array[Order], COLUMNS]], ROWS]
    decision: Decision


@jit
def place(total: int, room: int, turn: int, index: int) -> int:
    """Where an item goes, or `NONE`. When there are more than there is room for, they take turns."""
    slot = index if total <= room else (index + total - turn * room % total) % total
    return slot if slot < room else NONE


@jit
def tile_of(world: World, candidate: Candidate) -> int:
    if candidate.action in AT_A_UNIT:
        return world.units[find_unit(world, candidate.target)].tile
    return candidate.target if candidate.action in AT_A_TILE else NONE


@jit
def fair_labels(world: World, tile: int, labels: int) -> int:
    """A foreign city shows that it is occupied and not by what, so the odds against it are unknown."""
    if tile == NONE or world.tiles[tile].city == NONE:
        return labels
    town = world.cities[world.tiles[tile].city]
    if town.owner != world.status.seat and town.occupied:
        for label in range(Label.GOOD_ODDS, Label.HOPELESS + 1):
            labels &= ~label_if(label, True)
        labels &= ~label_if(Label.UNDEFENDED, True)
    return labels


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
            menu.labels[row][column] = fair_labels(world, tile, candidate.labels)
            order.action, order.actor, order.target = candidate.action, decision.id, candidate.target
            order.detail = KNOWN_LAND if decision.question == Question.UNIT else candidate.detail


@jit
def fill_row(rules: Rules, world: World, menu: Menu, row: int, question: int, index: int) -> None:
    """Fill a row. `index` is that of the city or the unit."""
    asked, decision = menu.asked[row], menu.decision
    asked.x = asked.y = asked.strength = asked.supply = asked.doing = NONE
    if question == Question.UNIT:
        unit = world.units[index]
        asked.x, asked.y = rules.map.places[unit.tile].x, rules.map.places[unit.tile].y
        asked.strength, asked.supply, asked.doing = unit.hp, unit.moves, unit.action
    elif index != NONE:
        town = world.cities[index]
        asked.x, asked.y = rules.map.places[town.tile].x, rules.map.places[town.tile].y
        asked.strength, asked.supply, asked.doing = town.citizens, town.shield_stock, town.product
        # A city that cannot buy leaves the decision as it finds it, so the decision is first made the city's.
        ask(rules, world, decision, Question.FOCUS, index, NONE)
    ask(rules, world, decision, question, index, NONE)
    asked.question, asked.actor = question, decision.actor
    write_row(rules, world, menu, row)


@jit
def fill_menu(rules: Rules, world: World, menu: Menu) -> None:
    """Put every question to the seat of a prepared world."""
    owner, item = world.players[world.status.seat], 0
    total = (
        len(FOR_THE_EMPIRE) + len(FOR_EACH_CITY) * owner.city_count + owner.unit_count if owner.alive else 0
    )
    menu.rows = min(total, ROWS)
    for number in range(question_count(world) if total else 0):
        question, index = question_at(world, number)
        if question != NONE:
            row, item = place(total, ROWS, world.status.turn, item), item + 1
            if row != NONE:
                fill_row(rules, world, menu, row, question, index)
