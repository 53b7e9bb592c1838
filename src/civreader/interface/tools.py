"""One game as tools for a language model. A tool's docstring is what the model reads of it."""

import dataclasses
import itertools
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from civreader.agents import with_sight
from civreader.agents.best import Best
from civreader.agents.instructing import understand
from civreader.directives.language import say
from civreader.engine import Game
from civreader.errors import InputError
from civreader.guide import default_manual
from civreader.interface.choices import Choice, contradicts, pick
from civreader.interface.simulator import Simulator
from civreader.manual import read_manual
from civreader.planning.plans import Proposal
from civreader.planning.testing import values_under
from civreader.retrieval import retriever
from civreader.settings import SearchSettings, check_range, sentences
from civreader.world import Action, Orders, give
from civreader.world.orders import FOR_A_UNIT, TREATIES, Order

INSTRUCTIONS = (
    "You play a game of Freeciv, which is won by conquering every rival. Each turn: look, list_choices,"
    " give_orders, end_turn. An order lasts until it is done, so only idle units need new ones."
    " let_best_play hands whatever you have not ordered to a strong agent, which you can steer in plain"
    " English with instruct_best. try_orders and try_plan tell you beforehand what would pay."
)


class Tools:
    NAMES = (
        "look",
        "ask_manual",
        "list_choices",
        "give_orders",
        "try_orders",
        "instruct_best",
        "try_plan",
        "let_best_play",
        "end_turn",
    )

    def __init__(self, game: Game, *, turns: int, seed: int, search: SearchSettings) -> None:
        search = with_sight("best", search)
        self._game, self._seed, self._sight = game, seed, search.sight or "fair"
        self._last_turn = game.turn + turns if turns else None
        self._search = search
        self.instruct_best(list(search.instructions))
        self._manual = (
            default_manual(game.ruleset, game.engine)
            if search.manual is None
            else read_manual(search.manual, encoding=search.encoding)
        )
        self._given: list[Choice] = []

    def look(self, max_chars: int = 4000) -> str:
        """Describe our empire, what we know of others, and the map, in at most max_chars characters."""
        return self._game.describe(max_chars)

    def ask_manual(self, question: str, count: int = 5) -> str:
        """Find the sentences of the game's manual that best match a question."""
        check_range("count", count, 1, 50)
        hits = retriever("bm25", self._manual).search(question, count) if self._manual else []
        return "\n".join(hit.sentence.text for hit in hits) or "The manual has none of these words."

    def list_choices(self, actor: str = "") -> str:
        """List each actor's orders, as `id = meaning`. Give an actor's name or number to list only its.

        The rates, which are many, are listed only for the actor "government".
        """
        self._check_running()
        choices, wanted = self._game.choices(self._sight), f" {actor.strip().lower()} "
        listed = [
            each
            for each in choices
            if (wanted in f" {each.actor.lower()} " if actor.strip() else each.question != "rates")
        ]
        if not listed:
            actors = ", ".join(dict.fromkeys(choice.actor for choice in choices))
            raise InputError(f"no actor {actor!r} has a choice now: name one of {actors}")
        return "\n".join(
            "\n ".join([f"{name}:", *(f"{choice.id} = {choice.text}" for choice in own)])
            for name, own in itertools.groupby(
                sorted(listed, key=lambda choice: choice.question != "research"), lambda choice: choice.actor
            )
        )

    def give_orders(self, ids: list[str]) -> str:
        """Give orders by their ids from list_choices. They are carried out when the turn ends.

        A new order replaces one that it contradicts, and an empty list takes all of them back.
        To send a unit to any tile, write an id such as 101:go:12,7.
        """
        self._given = self._with(ids) if ids else []
        return "\n ".join(["Orders for this turn:", *(f"{c.actor}: {c.text}" for c in self._given)])

    def try_orders(self, ids: list[str], rollouts: int = 32, depth: int = 20) -> str:
        """Judge orders without giving them, by simulating so many games, each depth turns ahead.

        They are added to the orders given so far, and compared with those alone. In both cases the
        agent best gives all other orders.
        """
        check_range("rollouts", rollouts, 2, 1000)
        check_range("depth", depth, 1, 100)
        tried, usual = self._with(ids), self._policy.act(self._game)
        simulator = Simulator(self._game, seed=self._seed, sight=self._sight, threads=self._search.threads)
        plans = [self._completed(choices, usual) for choices in (tried, self._given)]
        return _compared("orders", *simulator.rollouts(rollouts, plans, depth=depth))

    def instruct_best(self, instructions: list[str]) -> str:
        """Tell the agent best how to play from now on, in plain English, even where that costs.

        Examples: "Research Monarchy", "Build 2 Workers", "Found no more than 6 cities". The list replaces
        all earlier instructions, and an empty one takes them back. let_best_play carries them out.
        """
        search = dataclasses.replace(self._search, instructions=tuple(instructions))
        self._orders = self._understood(search.instructions)
        self._best = Best(seed=self._seed, settings=search)
        self._policy = Best(seed=self._seed, settings=dataclasses.replace(search, rollouts=1))
        return _said(self._orders)

    def try_plan(self, instructions: list[str], rollouts: int = 32) -> str:
        """Judge instructions for best without giving them, by simulating so many games far ahead.

        They are compared with the instructions that best has now, which they would replace.
        """
        self._check_running()
        check_range("rollouts", rollouts, 2, 1000)
        tried = self._understood(sentences(instructions))
        self._policy.act(self._game)
        planner = self._policy.search_for(self._game)
        values = (
            values_under(planner, self._game, one, rollouts, self._seed) for one in (tried, self._orders)
        )
        return f"{_said(tried)}\n{_compared('instructions', *values)}"

    def let_best_play(self, turns: int = 1) -> str:
        """Let the agent best play some turns. On the first, the orders that you have given stand."""
        check_range("turns", turns, 1, 100)
        self._check_running()
        refused = 0
        for _ in range(turns):
            if not self._has_ended():
                refused += self._play(self._completed(self._given, self._best.act(self._game)))
        return self._news(refused)

    def end_turn(self) -> str:
        """Carry out the orders given, and let the rivals move. An actor with none goes on as it was."""
        self._check_running()
        return self._news(self._play(self._completed(self._given, Orders.new())))

    def _understood(self, instructions: Sequence[str]) -> list[Proposal]:
        return [Proposal((directive,)) for directive, _ in understand(self._game, instructions)]

    def _with(self, ids: list[str]) -> list[Choice]:
        self._check_running()
        new = pick(self._game, ids, self._sight)
        kept = [old for old in self._given if not any(old == each or contradicts(old, each) for each in new)]
        return kept + new

    def _completed(self, choices: Sequence[Choice], others: Orders) -> Orders:
        """The choices' orders, and those of the others that are about something else."""
        orders = self._game.orders([choice.id for choice in choices], self._sight)
        settled = {_topic(order) for order in orders.given[: orders.count]}
        for order in others.given[: others.count]:
            if _topic(order) not in settled:
                give(orders, order.action, order.actor, order.target, order.detail)
        return orders

    def _play(self, orders: Orders) -> int:
        self._game.step(orders)
        self._given = []
        return int(orders.refused)

    def _has_ended(self) -> bool:
        return self._game.over or self._game.turn == self._last_turn

    def _check_running(self) -> None:
        if self._has_ended():
            raise InputError(
                f"the game has ended ({self._game.outcome}): only look and ask_manual still work"
            )

    def _news(self, refused: int) -> str:
        notes = [f"Freeciv ignored {refused} orders as not legal."] if refused else []
        notes += [f"The game has ended: {self._game.outcome}."] if self._has_ended() else []
        return "\n".join([*notes, self._game.describe(1000)])


def _said(orders: Sequence[Proposal]) -> str:
    lines = [say(directive) for order in orders for directive in order.directives]
    return "\n ".join(["Understood as:", *lines]) if lines else "No instructions."


def _compared(what: str, with_them: NDArray[np.float64], without: NDArray[np.float64]) -> str:
    gains = with_them - without
    error = gains.std(ddof=1) / len(gains) ** 0.5
    return (
        f"Value {with_them.mean():.3f} with these {what} and {without.mean():.3f} without."
        f" Higher is better. Gain {gains.mean():+.3f}, standard error {error:.3f}."
    )


def _topic(order: Order) -> tuple[int, int]:
    """What an order settles. To build and to buy are one matter, since a purchase is of the product."""
    action, actor = order.action, order.actor
    if action in FOR_A_UNIT and action not in (Action.UPGRADE, Action.REHOME):
        return Action.IDLE, actor
    if action in (Action.DECLARE_WAR, *TREATIES):
        return Action.DECLARE_WAR, order.target
    if action in (Action.BUY, Action.CONTINUE):
        return (Action.BUILD if actor else Action.REVOLUTION), actor
    return action, actor
