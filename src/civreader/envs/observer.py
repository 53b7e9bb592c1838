"""From a seat's world to an observation, and from an action to orders."""

from contextlib import suppress
from typing import Any, NamedTuple, Self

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
from civreader.world.record import NONE, Record

_MASKS = np.tri(COLUMNS + 1, COLUMNS, -1, np.int8)
"""A row of the action mask for each number of choices."""
_NO_ANSWERS = np.tile(np.array([Action.CONTINUE, Subject.NOTHING, NONE, NONE], np.int16), (ROWS, COLUMNS, 1))


class Sheet(Record):
    menu: Menu
    board: Board


@jit
def fill_sheet(rules: Rules, world: World, sheet: Sheet) -> None:
    """In one call, since passing the rules to compiled code costs more than the work."""
    prepare(rules, world)
    fill_menu(rules, world, sheet.menu)
    fill_board(rules, world, sheet.board)


class Offer(NamedTuple):
    """What lies behind an observation's choices: how many each row has, and each one's `Order`."""

    counts: NDArray[np.int32]
    orders: NDArray[np.int32]


class Observer:
    """One seat's working memory. A copy or a pickle of it is blank."""

    def __init__(self) -> None:
        self._sheet, self._orders = Sheet.new(), Orders.new()
        menu, board = self._sheet.menu, self._sheet.board
        self._planes, self._counts = board.planes[:], menu.counts[:]
        self._empire = np.frombuffer(board.empire, np.int32)  # type: ignore[call-overload]
        self._asked = menu.asked[:].view(np.int16).reshape(ROWS, -1)
        self._states = menu.states[:].view(np.uint8).reshape(ROWS, -1)
        self._answers = menu.answers[:].view(np.int16).reshape(ROWS, COLUMNS, -1)
        self._labels = menu.labels[:].view(np.uint8).reshape(ROWS, COLUMNS, -1)
        self._offered = menu.orders[:].view(np.int32).reshape(ROWS, COLUMNS, -1)
        self._given = self._orders.given[:ROWS].view(np.int32).reshape(ROWS, -1)

    def __reduce__(self) -> tuple[type[Self], tuple[()]]:
        return type(self), ()

    def observe(self, rules: Rules, world: World) -> tuple[Observation, Offer]:
        """`world` holds only what its seat knows. The results share no memory with anything."""
        self._asked[:], self._answers[:], self._counts[:] = NONE, _NO_ANSWERS, 1
        self._states[:] = self._labels[:] = 0
        fill_sheet(rules, world, self._sheet)
        shape, rows = rules.map, self._sheet.menu.rows
        observation = {
            "action_mask": _MASKS[self._counts],
            "actors": self._asked.copy(),
            "choice_labels": self._labels.copy(),
            "choices": self._answers.copy(),
            "empire": self._empire.copy(),
            "map": self._planes[:, : shape.tile_count].copy().reshape(-1, shape.height, shape.width),
            "state_labels": np.unpackbits(self._states, axis=1, count=LABEL_COUNT, bitorder="little").view(
                np.int8
            ),
            "techs": world.players[world.status.seat].techs[: rules.tech_count].astype(np.int8),
        }
        return observation, Offer(self._counts[:rows].copy(), self._offered[:rows].copy())

    def orders(self, offer: Offer, action: Any) -> Orders:
        """What an action picks, in a record that the next call reuses. A masked choice changes nothing."""
        picks = _checked(action)[: len(offer.counts)]
        (rows,) = ((picks > 0) & (picks < offer.counts)).nonzero()
        self._orders.count = len(rows)
        self._given[: len(rows)] = offer.orders[rows, picks[rows]]
        return self._orders


def _checked(action: Any) -> NDArray[Any]:
    with suppress(ValueError):  # NumPy's, for a ragged list
        picks = np.asarray(action)
        if picks.shape == (ROWS,) and picks.dtype.kind in "iu" and 0 <= picks.min() <= picks.max() < COLUMNS:
            return picks
    raise InputError(f"an action is {ROWS} whole numbers, each from 0 to {COLUMNS - 1}")
