"""`Orders`: one turn's joint action."""

from enum import IntEnum, auto
from typing import Annotated

import numpy as np

from civreader.errors import InputError
from civreader.world.record import Array, Record

MAX_ORDERS = 16_384
KNOWN_LAND = 1
"""As the `detail` of a unit's order: find the way, and follow the target, only by what the player knows."""


class Action(IntEnum):
    """What an order says. A unit walks to its target first, and keeps an order until done or blocked."""

    IDLE = 0  # drop the unit's order
    GO = auto()  # target: a tile, as for all of AT_A_TILE
    ATTACK = auto()
    FOUND = auto()
    FORTIFY = auto()
    SENTRY = auto()
    IRRIGATE = auto()
    MINE = auto()
    ROAD = auto()
    TRANSFORM = auto()
    EXPLORE = auto()  # these two pick their own tiles
    AUTO_SETTLE = auto()
    CHASE = auto()  # target: an enemy unit's id
    BOARD = auto()  # target: our ship's id
    CONTINUE = auto()  # for any actor: change nothing
    BUILD = auto()  # actor: a city's id; target: a product
    BUY = auto()
    FOCUS = auto()  # target: the `Output` that citizens favour: food, shields or trade
    RESEARCH = auto()  # no actor from here on; target: a tech
    REVOLUTION = auto()  # target: a government
    RATES = auto()  # target: percent to tax; detail: percent to luxury; the rest goes to science
    DECLARE_WAR = auto()  # target: a player
    DISBAND = auto()  # actor: a unit's id, as for all of AT_ONCE; no target
    UPGRADE = auto()
    REHOME = auto()
    JOIN = auto()  # actor: a unit's id; target: a city's tile, as for all of AT_A_CITY
    HELP_WONDER = auto()
    TRADE_ROUTE = auto()
    EMBASSY = auto()
    SELL = auto()  # actor: a city's id; target: a product that is a building
    CEASEFIRE = auto()  # no actor; target: a player, whose offer is accepted, or to whom one is made
    PEACE = auto()


# Kinds of action. Code asks `action in KIND`, and never compares actions by their numbers.
JOBS = (Action.IRRIGATE, Action.MINE, Action.ROAD, Action.TRANSFORM)
"""In the order of `Job`."""
ACTIVITIES = (Action.FORTIFY, Action.SENTRY, *JOBS, Action.EXPLORE)
"""Those that Freeciv itself goes on with, once a unit is in place."""
AT_A_CITY = (Action.JOIN, Action.HELP_WONDER, Action.TRADE_ROUTE, Action.EMBASSY)
"""Done from inside the city, or from beside it."""
AT_A_TILE = (Action.GO, Action.ATTACK, Action.FOUND, Action.FORTIFY, Action.SENTRY, *JOBS, *AT_A_CITY)
AT_A_UNIT = (Action.CHASE, Action.BOARD)
AT_ONCE = (Action.DISBAND, Action.UPGRADE, Action.REHOME)
"""Done where the unit stands. One that survives keeps the order that it had, and may be given another."""
FOR_A_UNIT = (Action.IDLE, *AT_A_TILE, Action.EXPLORE, Action.AUTO_SETTLE, *AT_A_UNIT, *AT_ONCE)
FOR_A_CITY = (Action.BUILD, Action.BUY, Action.FOCUS, Action.SELL)
TREATIES = (Action.CEASEFIRE, Action.PEACE)
BASIC_ACTIONS = tuple(Action)[: Action.DISBAND]
"""Those that the published agents and the environments choose among."""
ACTIONS = 24
"""Room for the `BASIC_ACTIONS` in a table, in whole vectors."""


class Order(Record):
    action: int
    actor: int
    target: int
    detail: int


class Orders(Record):
    """Orders take effect in this order; then units move, by id; then `TREATIES` are sought.

    One that is not legal is ignored.
    """

    count: int
    refused: int
    """Set by the engine: how many of the orders were not legal."""
    given: Annotated[Array[Order], MAX_ORDERS]


FOCUS_WEIGHTS = ((12, 5, 2), (5, 12, 2), (5, 4, 12))
"""What food, shields and trade are worth to a citizen, under each focus."""


def give(orders: Orders, action: Action, actor: int = 0, target: int = 0, detail: int = 0) -> None:
    """Add an order. `actor` is the id of a unit or a city."""
    if orders.count == MAX_ORDERS:
        raise InputError(f"a turn takes at most {MAX_ORDERS} orders")
    order = orders.given[orders.count]
    order.action, order.actor, order.target, order.detail = action, actor, target, detail
    orders.count += 1


def keep_to_known_land(orders: Orders) -> None:
    """Make every unit find its way by what its player knows."""
    given = orders.given[: orders.count]
    given["detail"][np.isin(given["action"], FOR_A_UNIT)] = KNOWN_LAND
