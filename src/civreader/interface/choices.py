"""The choices of a position, and the way back from their ids to `Orders`."""

import difflib
import re
import weakref
from collections.abc import Iterable
from dataclasses import replace

from civreader.agents.sight import prepared_view, within_sight
from civreader.engine import Game
from civreader.errors import InputError
from civreader.interface.listing import Choice, Lister
from civreader.settings import Sight, check_choice
from civreader.world import Orders, give
from civreader.world.orders import AT_A_TILE, AT_A_UNIT

__all__ = ["Choice", "choices_of", "contradicts", "granted", "orders_for", "pick"]

_LISTED: "weakref.WeakKeyDictionary[object, dict[Sight, dict[str, Choice]]]" = weakref.WeakKeyDictionary()
"""By position, since a search asks for the orders of many sets of ids."""


def granted(game: Game, sight: Sight) -> Sight:
    """Fair, if the game holds nothing more."""
    return "fair" if sight == "fair" or game.world().status.fair else "full"


def choices_of(game: Game, sight: Sight) -> dict[str, Choice]:
    """By id."""
    check_choice("sight", sight, Sight)
    listed = _LISTED.setdefault(game.snapshot(), {})
    if sight not in listed:
        found: dict[str, Choice] = {}
        if not game.over:
            for choice in Lister(game.rules(), prepared_view(game, granted(game, sight), 0)).all():
                found.setdefault(choice.id, choice)
        listed[sight] = found
    return listed[sight]


def orders_for(game: Game, ids: Iterable[str], sight: Sight) -> Orders:
    orders = Orders.new()
    # A purchase comes last, after the change of product that it is for, and the sales that pay for it.
    picked = sorted(pick(game, ids, sight), key=lambda choice: choice.question == "buy")
    for order in dict.fromkeys(order for choice in picked for order in choice._orders):
        give(orders, *order)
    return within_sight(orders, sight)


def pick(game: Game, ids: Iterable[str], sight: Sight) -> list[Choice]:
    """The choices with these ids, of which none may contradict another."""
    if isinstance(ids, str) or not isinstance(ids, Iterable):
        raise InputError(f"orders takes a list of the ids of choices, not {ids!r}")
    picked = {choice.id: choice for choice in (_find(game, id, sight) for id in ids)}
    by_actor: dict[str, list[Choice]] = {}
    for choice in picked.values():
        for other in by_actor.setdefault(choice.actor, []):
            if contradicts(choice, other):
                raise InputError(f"{choice.actor} cannot both {other.text} and {choice.text}: give one")
        by_actor[choice.actor].append(choice)
    return list(picked.values())


def contradicts(choice: Choice, other: Choice) -> bool:
    """Whether two choices answer one question differently, or have a city build one thing and buy another."""
    if choice.actor != other.actor or choice.id == other.id:
        return False
    if {choice.question, other.question} == {"build", "buy"}:
        products = {"".join(each.id.split(":", 2)[2:]) for each in (choice, other)}
        return len(products - {""}) > 1
    return choice.question == other.question


def _find(game: Game, id: object, sight: Sight) -> Choice:
    listed, shape = choices_of(game, sight), game.rules().map
    if not isinstance(id, str):
        raise InputError(f"the id of a choice is a string, not {id!r}")
    if id in listed:
        return listed[id]
    verbs = {action.name.lower(): action for action in AT_A_TILE}
    own = [choice for choice in listed.values() if choice.id.startswith(id.partition(":")[0] + ":")]
    parts = re.fullmatch(r"(\d+):(\w+):(\d{1,5}),(\d{1,5})", id, re.ASCII)
    if parts and parts[2] in verbs and own and own[0].question == "unit":
        x, y = int(parts[3]), int(parts[4])
        if x >= shape.width or y >= shape.height:
            raise InputError(f"{id!r} is off the map: x is below {shape.width}, and y below {shape.height}")
        order = verbs[parts[2]], int(parts[1]), y * int(shape.width) + x, 0
        return replace(own[0], id=id, text=f"{parts[2]} at ({x}, {y})", _orders=(order,))
    verbs = {action.name.lower(): action for action in AT_A_UNIT}
    parts = re.fullmatch(r"(\d+):(\w+):(\d{1,9})", id, re.ASCII)
    if parts and parts[2] in verbs and own and own[0].question == "unit":
        order = verbs[parts[2]], int(parts[1]), int(parts[3]), 0
        return replace(own[0], id=id, text=f"{parts[2]} unit {parts[3]}", _orders=(order,))
    if not listed:
        raise InputError(f"there is no choice {id!r}: the game is over")
    nearest = difflib.get_close_matches(id, [choice.id for choice in own or listed.values()], 5, 0)
    raise InputError(f"there is no choice {id!r} on turn {game.turn}: the nearest are {', '.join(nearest)}")
