"""Keeps the plan from turn to turn, reviews it now and then, and has the policy play it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from civreader.actions.decision import Question
from civreader.directives.compiling import Compiler
from civreader.directives.directive import Directive
from civreader.engine import Game
from civreader.manual import Sentence
from civreader.model.fog.beliefs import guess
from civreader.model.turn import prepare
from civreader.planning.evidence import Evidence, Prior
from civreader.planning.neighbourhood import Neighbourhood
from civreader.planning.plans import Output, Proposal, write_plan
from civreader.planning.proposals import Proposer
from civreader.planning.review import Advice, Review
from civreader.policy.proposing import ROLLOUTS, Policy
from civreader.policy.value import Value
from civreader.policy.weights import Size, size_of, weights_for
from civreader.rollout.greedy import Greedy
from civreader.rollout.joint_actions import JointAction, greedy_traces
from civreader.rollout.pool import Pool
from civreader.rollout.records import BATCH, MAX_DEPTH, Batch
from civreader.rollout.simulators import Fair, simulator_for
from civreader.settings import SearchSettings
from civreader.world import Action, Rules, World


@dataclass(frozen=True)
class Schedule:
    every: int
    """Turns between reviews."""
    horizon: int
    """A roll-out is so many times `depth`."""
    opening: int
    """And at least reaches this turn, since an opening's investments are slow to pay."""
    pieces: int
    """With so many cities and units of ours, a review has half of `rollouts`."""
    prior: Prior


SCHEDULES: dict[Size, Schedule] = {
    "small": Schedule(
        every=5, horizon=3, opening=0, pieces=40, prior=Prior(spread=0.2, noise=0.35, bias=0.12)
    ),
    "large": Schedule(
        every=10, horizon=2, opening=70, pieces=4, prior=Prior(spread=0.04, noise=0.07, bias=0.02, war=0.06)
    ),
}


@dataclass(frozen=True)
class Trial:
    """What one review found of one proposal."""

    turn: int
    proposal: Proposal
    differences: list[float]


@dataclass(frozen=True)
class State:
    """All that one turn hands to the next."""

    reviewed: int | None = None
    advice: Advice = ()
    evidence: dict[Proposal, Evidence] = field(default_factory=dict)
    trials: tuple[Trial, ...] = ()
    output: Output = field(default_factory=Output)
    cities: int = 0


class Planner:
    """Asked about a turn again, or an earlier one, it goes back to the plan that it had then."""

    def __init__(
        self,
        game: Game,
        settings: SearchSettings,
        orders: Sequence[Proposal],
        tips: Sequence[tuple[Directive, Sentence]],
    ) -> None:
        self.settings, self.orders, self.tips, self.rules = settings, orders, tips, game.rules()
        self.state, self.history, self.turn = State(), dict[int, State](), game.turn
        known, self.size = game.world("fair"), self.size_for(self.rules)
        self.compiler = Compiler(self.rules, known)
        self.policy = Policy(self.rules, weights_for(self.size, known))
        simulator = simulator_for(game, settings)
        if self.size == "large" and isinstance(simulator, Fair):
            simulator = Neighbourhood(simulator.rules)
        self.pool = Pool(self.rules, simulator, self.policy, Value(self.size), ROLLOUTS, settings.threads)
        self.greedy = Greedy(self.policy, ROLLOUTS)

    def size_for(self, rules: Rules) -> Size:
        return size_of(rules)

    def search(self, game: Game, rng: np.random.Generator) -> JointAction:
        known, self.turn = game.world("fair"), game.turn
        self.compiler.meet(known)
        self.history = {turn: state for turn, state in self.history.items() if turn < game.turn}
        state = next(reversed(self.history.values()), State())
        cities = int((known.cities[: known.status.city_count]["owner"] == known.status.seat).sum())
        due = (
            state.reviewed is None
            or game.turn >= state.reviewed + SCHEDULES[self.size].every
            or cities < state.cities
        )
        self.state = replace(state, output=state.output.after(known), cities=cities)
        if due and self.settings.rollouts > 1:
            self.review(game, known, rng)
        self.history[game.turn] = self.state
        self.view = self.view_of(game, known)
        self.adopt(0, self.state.advice)
        choices = self.greedy.choices(self.rules, self.view, 0)
        idle = np.isin(choices["question"], (Question.DIPLOMACY, Question.SELL)) & (
            choices["order"]["action"] == Action.CONTINUE
        )
        return choices[~idle]

    def gain_of(self, proposal: Proposal) -> float | None:
        """The mean difference that its roll-outs have shown so far, in percent."""
        found = [
            gain for trial in self.state.trials if trial.proposal == proposal for gain in trial.differences
        ]
        return round(100 * float(np.mean(found)), 1) if found else None

    def view_of(self, game: Game, known: World) -> World:
        """The world that the policy decides in. Its guess at the unseen stays alike from turn to turn."""
        if self.settings.sight == "fair":
            return guess(self.rules, known, 0)
        world = game.world()
        prepare(self.rules, world)
        return world

    def adopt(self, strategy: int, advice: Sequence[Proposal]) -> None:
        write_plan(
            self.policy.portfolio.strategies[strategy].plan,
            self.compiler,
            self.orders,
            advice,
            self.state.output,
        )

    def budget(self, known: World) -> int:
        """Roll-outs for a review: fewer where each is dear, and never fewer than make one comparison."""
        status, half = known.status, SCHEDULES[self.size].pieces
        rows = known.cities[: status.city_count], known.units[: status.unit_count]
        pieces = sum(int((table["owner"] == status.seat).sum()) for table in rows)
        return max(self.settings.rollouts * half // (half + pieces), 2)

    def review(self, game: Game, known: World, rng: np.random.Generator) -> None:
        state, proposer = self.state, Proposer(self.compiler, known)
        timely = tuple(one for one in state.advice if all(map(proposer.is_timely, one.directives)))
        evidence = {proposal: known.faded() for proposal, known in state.evidence.items()}
        review = Review(timely, evidence, SCHEDULES[self.size].prior, rng)
        with self.pool.at(game):
            proposals = [*proposer.tips(self.tips), *proposer.vocabulary()]
            review.run(proposals, self.budget(known), lambda plans, rounds: self.race(plans, rounds, rng))
        trials = [Trial(game.turn, one, gains) for one, gains in review.found.items()]
        self.state = replace(
            state,
            reviewed=game.turn,
            advice=review.advice,
            evidence=evidence,
            trials=(*state.trials, *trials),
        )

    def race(self, plans: Sequence[Advice], rounds: int, rng: np.random.Generator) -> NDArray[np.float64]:
        """Each plan's value in each round. In a round all meet the same dice and the same guess."""
        for strategy, advice in enumerate(plans):
            self.adopt(strategy, advice)
        schedule = SCHEDULES[self.size]
        depth = min(max(self.settings.depth * schedule.horizon, schedule.opening - self.turn), MAX_DEPTH)
        seeds, strategies = (
            np.repeat(rng.integers(1 << 31, size=rounds), len(plans)),
            np.tile(np.arange(len(plans)), rounds),
        )
        values = np.zeros(len(seeds))

        def fill(number: int, batch: Batch) -> None:
            part = slice(number * BATCH, (number + 1) * BATCH)
            traces = greedy_traces(batch, len(seeds[part]), depth)
            traces["seed"], traces["plan"] = seeds[part], strategies[part]

        def gather(number: int, batch: Batch) -> None:
            values[number * BATCH :][: batch.count] = batch.traces[: batch.count]["value"]

        self.pool.run_many(-(-len(values) // BATCH), fill, gather)
        return values.reshape(rounds, len(plans)).T
