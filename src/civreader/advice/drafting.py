"""Goes through a turn actor by actor, and sets the policy's choice against what the player has set."""

from collections.abc import Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple

from civreader.actions.decision import Actor, Candidate, Decision, Question, Subject
from civreader.actions.labels import Label
from civreader.actions.questions import FOR_THE_EMPIRE
from civreader.advice.caution import Caution
from civreader.advice.commitments import Commitments
from civreader.explain.credit import same
from civreader.model.obeying import obey
from civreader.model.turn import copy_world
from civreader.planning.planner import Planner
from civreader.planning.plans import write_plan
from civreader.policy.blackboard import Attention
from civreader.policy.steering import pull
from civreader.policy.units.travel import rest_action
from civreader.rollout.records import Choice
from civreader.world import Action, World
from civreader.world.orders import AT_ONCE, Order
from civreader.world.record import NONE
from civreader.world.rules import Output

FOR_A_CITY = (Question.SELL, Question.BUILD, Question.FOCUS, Question.BUY)
Matter = tuple[int, int, bool]
"""A question, the actor's row, and whether it is about a refit, which a unit has beside its order."""


class Basis(Enum):
    """Why an order is advised."""

    KEPT = auto()  # the player has set it
    NEEDED = auto()  # the actor has no order
    INSTRUCTED = auto()
    CHANGED = auto()  # which roll-outs must justify


class Item(NamedTuple):
    choice: Choice
    basis: Basis

    @property
    def matter(self) -> Matter:
        return int(self.choice.question), int(self.choice.row), self.choice.order.action in AT_ONCE


def going_on(action: int, target: int = 0, subject: int = Subject.NOTHING, detail: int = 0) -> Candidate:
    order = Candidate.new()
    order.action, order.target, order.detail = action, target, detail
    order.subject, order.labels = subject, 1 << Label.CONTINUE
    return order


class Drafter:
    """For the turn that a planner has just searched. It leaves the planner's policy asking every actor."""

    def __init__(self, planner: Planner, commitments: Commitments) -> None:
        self.planner, self.rules, self.world = planner, planner.rules, World.new()
        self.scorers, self.decision = [planner.policy.scorer(), planner.policy.scorer()], Decision.new()
        self.routes = commitments.routes
        for unit in planner.view.units[: planner.view.status.unit_count]:
            if unit.id in self.routes:
                unit.action, unit.target = Action.GO, self.routes[unit.id]

    def draft(self, changes: Mapping[Matter, Candidate] | None) -> list[Item]:
        """The turn's orders, with these changes to what is set; or with all that the policy would make."""
        planner, world = self.planner, self.world
        planner.policy.set_attention(Attention.ALL)
        uninstructed = planner.policy.portfolio.strategies[1].plan
        write_plan(uninstructed, planner.compiler, [], planner.state.advice, planner.state.output)
        copy_world(self.rules, world, planner.view)
        self.caution = Caution(self.rules, world, int(world.players[world.status.seat].gold))
        items, order = list[Item](), Order.new()
        for question, row in self.questions():
            for item in self.answers(question, row, changes):
                chosen = item.choice.order
                order.action, order.target, order.detail = chosen.action, chosen.target, chosen.detail
                order.actor = item.choice.id
                obey(self.rules, world, order)
                items.append(item)
        return items

    def questions(self) -> Iterator[tuple[Question, int]]:
        world, status = self.world, self.world.status
        yield from ((question, NONE) for question in FOR_THE_EMPIRE)
        yield from ((Question.DIPLOMACY, row) for row in range(status.player_count))
        for row in range(status.city_count):
            if world.cities[row].owner == status.seat:
                yield from ((question, row) for question in FOR_A_CITY)
        for row in range(status.unit_count):
            if world.units[row].owner == status.seat:
                yield Question.UNIT, row

    def options(self, strategy: int, question: Question, row: int) -> list[Candidate]:
        decision = self.decision
        decision.turn, decision.plan, decision.question, decision.row = 0, strategy, question, row
        decision.state = 0
        self.scorers[strategy](self.rules, self.world, decision)
        return list(decision.candidates[: decision.count].copy())

    def force(self, order: Candidate) -> float:
        """That of the instructions alone, on an answer to the question last asked."""
        if not self.planner.orders:
            return 0.0
        board = self.scorers[0].records[1]
        # Their rows come first in a plan.
        count, board.plan.count = board.plan.count, sum(len(one.directives) for one in self.planner.orders)
        force, board.plan.count = pull(self.rules, self.world, board, order), count
        return force

    def answers(
        self, question: Question, row: int, changes: Mapping[Matter, Candidate] | None
    ) -> Iterator[Item]:
        unprompted = self.options(1, question, row)[:1] if self.planner.orders else None
        options = self.options(0, question, row)
        steered = (
            unprompted is not None and bool(options) and not (unprompted and same(options[0], unprompted[0]))
        )
        default, basis = self.default(question, row)
        if options and options[0].action in AT_ONCE:
            change = (
                None if changes is None else changes.get((question, row, True), going_on(Action.CONTINUE))
            )
            refit = self.settle(row, options[:1], going_on(Action.CONTINUE), Basis.KEPT, steered, change)
            if refit[1] != Basis.KEPT:
                yield self.item(question, row, *refit)
            if refit[0].action == Action.DISBAND:
                return
            steered = False
        options = [order for order in options if order.action not in AT_ONCE]
        change = None if changes is None else changes.get((question, row, False), default)
        if question == Question.FOCUS:
            # A save has no focus to weigh one against, only the player's own choice of tiles.
            change, steered = default, False
        order, basis = self.settle(row, options, default, basis, steered, change)
        if basis != Basis.KEPT or order.action != Action.CONTINUE or question == Question.GOVERNMENT:
            yield self.item(question, row, order, basis)

    def settle(
        self,
        row: int,
        options: list[Candidate],
        default: Candidate,
        basis: Basis,
        steered: bool,
        change: Candidate | None,
    ) -> tuple[Candidate, Basis]:
        """`steered` says that the first option would be another without the instructions."""

        def is_sound(order: Candidate) -> bool:
            return not self.caution.forbids(row, order)

        force = self.force(options[0]) if options else 0.0
        obedient = [order for order in options if self.force(order) >= force]
        best = next(filter(is_sound, obedient), None)
        if obedient and force > self.force(default):
            return obedient[0] if best is None else best, Basis.INSTRUCTED
        if best is not None and basis == Basis.NEEDED:
            return best, Basis.INSTRUCTED if steered and best is options[0] else basis
        if steered and best is options[0] and not same(best, default):
            return best, Basis.INSTRUCTED
        wanted = best if change is None else change
        if (
            wanted is None
            or same(wanted, default)
            or wanted.labels >> Label.CONTINUE & 1
            or not is_sound(wanted)
        ):
            return default, basis
        return wanted, Basis.CHANGED

    def default(self, question: Question, row: int) -> tuple[Candidate, Basis]:
        """What is set already; or, for an actor that needs an order, the last resort."""
        world = self.world
        player = world.players[world.status.seat]
        if question == Question.GOVERNMENT:
            kept = going_on(Action.CONTINUE, 0, Subject.GOVERNMENT + player.next_government)
            return kept, Basis.NEEDED if player.next_government == self.rules.anarchy else Basis.KEPT
        if question == Question.RATES:
            return going_on(
                Action.RATES, player.tax, Subject.OUTPUT + Output.SCIENCE, player.luxury
            ), Basis.KEPT
        if question == Question.RESEARCH:
            if player.researching == NONE:
                return going_on(Action.RESEARCH), Basis.NEEDED if self.decision.count else Basis.KEPT
            return going_on(
                Action.RESEARCH, player.researching, Subject.TECH + player.researching
            ), Basis.KEPT
        if question == Question.BUILD:
            return going_on(Action.BUILD, world.cities[row].product, world.cities[row].product), Basis.KEPT
        if question != Question.UNIT:
            return going_on(Action.CONTINUE, row * (question == Question.DIPLOMACY)), Basis.KEPT
        unit = world.units[row]
        aloft = unit.fuel and unit.ship == NONE and world.tiles[unit.tile].city == NONE
        if unit.action != Action.IDLE and (unit.id in self.routes or not aloft):
            return going_on(unit.action, unit.target), Basis.KEPT
        if unit.ship != NONE:
            return going_on(Action.IDLE), Basis.NEEDED
        return going_on(rest_action(self.rules, world, unit, unit.tile), unit.tile), Basis.NEEDED

    def item(self, question: Question, row: int, order: Candidate, basis: Basis) -> Item:
        choice = Choice.new()
        choice.question, choice.row, choice.state, choice.order = question, row, self.decision.state, order
        if question == Question.UNIT:
            choice.actor, choice.id = self.world.units[row].type, self.world.units[row].id
        elif question in FOR_A_CITY:
            choice.actor, choice.id = Actor.CITY, self.world.cities[row].id
        else:
            choice.actor = Actor.RESEARCH if question == Question.RESEARCH else Actor.GOVERNMENT
        return Item(choice, basis)
