"""From a seat's world to an observation, and from an action to orders."""

from contextlib import suppress
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from civreader.actions.decision import Subject
from civreader.actions.labels import LABEL_COUNT
from civreader.envs.board import Board, fill_board
from civreader.envs.menu import COLUMNS, ROWS, Menu, fill_menu
from civreader.envs.spaces import Observation
from civreader.errors import InputError
from civreader.jit import jit
from civreader.model.turn import prepare
from civreader.world import Action, Orders, Rules, World
from civreader.world.record import NONE, Array, Record
from civreader.world.rules import MAX_TYPES


class Sheet(Record):
    """An observation, in arrays with room for any game."""

    used: bool
    menu: Menu
    board: Board
    techs: Annotated[Array[bool], MAX_TYPES]
    mask: Annotated[Array[Annotated[Array[bool], COLUMNS]], ROWS]
    states: Annotated[Array[Annotated[Array[bool], LABEL_COUNT]], ROWS]


@jit
def wipe(sheet: Sheet) -> None:
    """Leave in each row only the choice that changes nothing. After the first time, few cells need it."""
    menu = sheet.menu
    for row in range(menu.rows if sheet.used else ROWS):
        asked = menu.asked[row]
        asked.question = asked.actor = asked.x = asked.y = asked.strength = asked.supply = asked.doing = NONE
        for column in range(menu.counts[row] if sheet.used else COLUMNS):
            answer = menu.answers[row][column]
            answer.action, answer.subject, answer.x, answer.y = Action.CONTINUE, Subject.NOTHING, NONE, NONE
            menu.labels[row][column], sheet.mask[row][column] = 0, column == 0
        for label in range(LABEL_COUNT):
            sheet.states[row][label] = False
    sheet.used = True


@jit
def fill_sheet(rules: Rules, world: World, sheet: Sheet) -> None:
    """In one call, since passing the rules to compiled code costs more than the work."""
    wipe(sheet)
    prepare(rules, world)
    fill_menu(rules, world, sheet.menu)
    fill_board(rules, world, sheet.board)
    for tech in range(rules.tech_count):
        sheet.techs[tech] = world.players[world.status.seat].techs[tech]
    for row in range(sheet.menu.rows):
        for column in range(sheet.menu.counts[row]):
            sheet.mask[row][column] = True
        for label in range(LABEL_COUNT):
            sheet.states[row][label] = sheet.menu.states[row] >> label & 1 != 0


class Sheets:
    """An array of `Sheet` records, seen as a batch of observations."""

    def __init__(self, sheets: Any) -> None:
        menus, boards, count = sheets["menu"], sheets["board"], len(sheets)
        self._arrays = {
            "action_mask": sheets["mask"].view(np.int8),
            "actors": menus["asked"].view(np.int16).reshape(count, ROWS, -1),
            "choice_labels": menus["labels"].view(np.uint8).reshape(count, ROWS, COLUMNS, -1),
            "choices": menus["answers"].view(np.int16).reshape(count, ROWS, COLUMNS, -1),
            "empire": boards["empire"][:, None].view(np.int32),
            "state_labels": sheets["states"].view(np.int8),
        }
        self._planes, self._techs = boards["planes"], sheets["techs"]

    def write(self, observations: Observation) -> None:
        for key, array in self._arrays.items():
            observations[key].view(array.dtype)[:] = array
        planes, techs = observations["map"], observations["techs"]
        planes[:] = self._planes[:, : planes[0].size].reshape(planes.shape)
        techs[:] = self._techs[:, : techs.shape[1]]


def room_for(space: Any, count: int) -> Observation:
    """Arrays for a batch of observations."""
    return {key: np.empty((count, *part.shape), part.dtype) for key, part in space.spaces.items()}


class Offer(NamedTuple):
    """What lies behind an observation's choices: how many each row has, and each one's `Order`."""

    counts: NDArray[np.int32]
    orders: NDArray[np.int32]


class Observer:
    """One seat's working memory. A copy or a pickle of it is blank."""

    def __init__(self) -> None:
        self._sheet, self._orders = Sheet.new(), Orders.new()
        self._sheets, menu = Sheets(np.frombuffer(self._sheet, self._sheet.dtype)), self._sheet.menu  # type: ignore[call-overload,attr-defined]
        self._counts = menu.counts[:]
        self._offered = menu.orders[:].view(np.int32).reshape(ROWS, COLUMNS, -1)
        self._given = self._orders.given[:ROWS].view(np.int32).reshape(ROWS, -1)

    def __reduce__(self) -> tuple[type[Self], tuple[()]]:
        return type(self), ()

    def observe(self, rules: Rules, world: World, space: Any) -> tuple[Observation, Offer]:
        """`world` holds only what its seat knows. The results share no memory with anything."""
        fill_sheet(rules, world, self._sheet)
        batch, rows = room_for(space, 1), self._sheet.menu.rows
        self._sheets.write(batch)
        offer = Offer(self._counts[:rows].copy(), self._offered[:rows].copy())
        return {key: array[0] for key, array in batch.items()}, offer

    def orders(self, offer: Offer, action: Any) -> Orders:
        """What an action picks, in a record that the next call reuses. A masked choice changes nothing."""
        picks = checked(action)[: len(offer.counts)]
        (rows,) = ((picks > 0) & (picks < offer.counts)).nonzero()
        self._orders.count = len(rows)
        self._given[: len(rows)] = offer.orders[rows, picks[rows]]
        return self._orders


def checked(action: Any, *batch: int) -> NDArray[Any]:
    """An action as an array, or a batch of so many."""
    with suppress(ValueError):  # NumPy's, for a ragged list
        picks = np.asarray(action)
        fits = picks.shape == (*batch, ROWS) and picks.dtype.kind in "iu"
        if fits and 0 <= picks.min() <= picks.max() < COLUMNS:
            return picks
    each = f", for each of {batch[0]} environments" if batch else ""
    raise InputError(f"an action is {ROWS} whole numbers, each from 0 to {COLUMNS - 1}{each}")
