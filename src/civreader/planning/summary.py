"""What became of advice in a game: what the search adopted, and what it tested and rejected."""

import itertools
from collections import defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from civreader.planning.planner import Planner
    from civreader.planning.plans import Proposal


@dataclass(frozen=True, kw_only=True)
class Tried:
    directive: str
    """In plain English."""
    sentence: str | None
    """The manual's, unless the search found it by itself."""
    turns: list[tuple[int, int]]
    """The first and the last turn of each stretch in which it was part of the plan."""
    tested: list[int]
    """The turns on which roll-outs compared the plan with it and without."""
    gain: float | None
    """Their mean difference in value, times 100."""
    rollouts: int
    """How many differences that is the mean of."""


@dataclass(frozen=True, kw_only=True)
class Summary:
    adopted: list[Tried] = field(default_factory=list)
    """In the order of adoption."""
    rejected: list[Tried] = field(default_factory=list)
    """A manual's tips that changed some roll-out and were never adopted, worst first."""


def summarise(planner: "Planner") -> Summary:
    from civreader.directives.language import say

    held: dict[Proposal, list[int]] = defaultdict(list)
    for turn, state in planner.history.items():
        for proposal in state.advice:
            held[proposal].append(turn)

    def tried(proposal: "Proposal") -> Tried:
        trials = [trial for trial in planner.state.trials if trial.proposal == proposal]
        return Tried(
            directive=" ".join(map(say, proposal.directives)),
            sentence=None if proposal.sentence is None else proposal.sentence.text,
            turns=_stretches(held.get(proposal, [])),
            tested=[trial.turn for trial in trials],
            gain=planner.gain_of(proposal),
            rollouts=sum(len(trial.differences) for trial in trials),
        )

    felt = dict.fromkeys(trial.proposal for trial in planner.state.trials if any(trial.differences))
    rejected = [tried(tip) for tip in felt if tip.sentence is not None and tip not in held]
    return Summary(adopted=list(map(tried, held)), rejected=sorted(rejected, key=lambda one: one.gain or 0))


def _stretches(turns: list[int]) -> list[tuple[int, int]]:
    runs = (
        [turn for _, turn in run] for _, run in itertools.groupby(enumerate(turns), lambda x: x[1] - x[0])
    )
    return [(run[0], run[-1]) for run in runs]
