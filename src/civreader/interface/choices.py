"""Each actor's legal orders, in words and with ids, and the way back from ids to `Orders`."""

import difflib
import re
import weakref
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from civreader.actions.decision import Candidate, Decision, Question
from civreader.actions.questions import ask, question_at, question_count
from civreader.actions.vocabulary import Vocabulary
from civreader.agents.sight import prepared_view, within_sight
from civreader.engine import Game
from civreader.errors import InputError
from civreader.explain.wording import describe
from civreader.model.production import price, shield_cost
from civreader.settings import Sight, check_choice
from civreader.world import Action, Orders, give
from civreader.world.orders import AT_A_TILE, AT_A_UNIT
from civreader.world.record import NONE

Order = tuple[Action, int, int, int]
"""The arguments of `give`."""


@dataclass(frozen=True)
class Choice:
    id: str
    """Says the order itself, so it means the same on any turn: `101:found:12,7`, `research:Pottery`."""
    actor: str
    """A unit's type or a city's name with its id, or "research" or "government"."""
    question: str
    """An actor takes one choice for each: government, rates, research, build, buy, focus or unit."""
    text: str
    _orders: tuple[Order, ...] = field(repr=False)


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
        listed[sight] = {} if game.over else {choice.id: choice for choice in Lister(game, sight).all()}
    return listed[sight]


def orders_for(game: Game, ids: Iterable[str], sight: Sight) -> Orders:
    orders = Orders.new()
    # A purchase comes last, after the changes of product that it is to pay for.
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
    if not listed:
        raise InputError(f"there is no choice {id!r}: the game is over")
    nearest = difflib.get_close_matches(id, [choice.id for choice in own or listed.values()], 5, 0)
    raise InputError(f"there is no choice {id!r} on turn {game.turn}: the nearest are {', '.join(nearest)}")


class Lister:
    """Puts every question to the seat. Under fair sight the world is a guess, made from what is known."""

    def __init__(self, game: Game, sight: Sight) -> None:
        self.rules, self.world = game.rules(), prepared_view(game, granted(game, sight), 0)
        self.words, self.decision = Vocabulary.of(self.rules), Decision.new()

    def all(self) -> Iterator[Choice]:
        for number in range(question_count(self.world)):
            question, row = question_at(self.world, number)
            if question == Question.BUY:
                yield from self.purchases(row)
            elif question != NONE:
                for candidate in self.candidates(Question(question), row, NONE):
                    yield self.choice(Question(question), row, candidate)

    def candidates(self, question: Question, row: int, product: int) -> list[Candidate]:
        ask(self.rules, self.world, self.decision, question, row, product)
        return list(self.decision.candidates[: self.decision.count].copy())

    def purchases(self, row: int) -> Iterator[Choice]:
        """Of the city's product, and of each that it could change to."""
        city = self.world.cities[row]
        others = [int(candidate.target) for candidate in self.candidates(Question.BUILD, row, NONE)]
        for product in dict.fromkeys([int(city.product), *others]):
            for candidate in self.candidates(Question.BUY, row, product):
                choice = self.choice(Question.BUY, row, candidate)
                if candidate.action == Action.BUY:
                    text = f"{choice.text} for {price(self.rules, self.world, city, product)} gold"
                    change = () if product == city.product else ((Action.BUILD, int(city.id), product, 0),)
                    choice = replace(choice, text=text, _orders=change + choice._orders)
                yield choice

    def choice(self, question: Question, row: int, candidate: Candidate) -> Choice:
        action, target, id = Action(candidate.action), int(candidate.target), int(self.decision.id)
        text, about = describe(self.rules, self.words, self.world, candidate), ""
        if action in AT_A_TILE:
            about = f"{target % self.rules.map.width},{target // self.rules.map.width}"
        elif action in AT_A_UNIT:
            text, about = f"{text}, unit {target}", str(target)
        elif action == Action.RATES:
            about = f"{target},{candidate.detail}"
        elif action == Action.DECLARE_WAR:
            about = str(target)
        elif action != Action.CONTINUE:
            about = self.words.subjects.get(candidate.subject, "")
        if action == Action.BUILD:
            text += f" ({shield_cost(self.rules, target)} shields)"
        name = ":".join(filter(None, (str(id or ""), action.name.lower(), about)))
        order = action, id, target, int(candidate.detail)
        return Choice(name, self.actor(question, row), question.name.lower(), text, (order,))

    def actor(self, question: Question, row: int) -> str:
        if row == NONE:
            return "research" if question == Question.RESEARCH else "government"
        if question == Question.UNIT:
            return f"{self.words.actors[self.decision.actor]} {self.decision.id}"
        return f"{self.world.cities[row].name.decode(errors='replace')} {self.decision.id}"
