"""One review of the plan: changes to it race on common dice, and those that pay are made."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

import numpy as np
from numpy.typing import NDArray

from civreader.planning.evidence import Evidence, Posterior, Prior
from civreader.planning.plans import MAX_ADVICE, Proposal

Advice = tuple[Proposal, ...]
Race = Callable[[Sequence[Advice], int], NDArray[np.float64]]
"""Gives each of some plans' values in so many rounds."""

ROLLOUTS_EACH, MOST_ENTRANTS = 12, 40
"""There is an entrant for so many roll-outs, up to a limit."""
NARROW = 0.5
"""What is left of the prior's spread for a proposal about one building, tech or job."""
NOTABLE = 3.0
"""So many times that spread is a tip's: what a manual troubles to say is likelier to matter, either way."""
SURE = 1.0
"""A proposal is adopted if its gain is above so many standard errors."""
CHANGES = 2
"""The most that one review adopts."""


def changed(advice: Advice, proposal: Proposal) -> Advice:
    """Without a proposal if it is adopted; else with it, in place of any that it rules out."""
    if proposal in advice:
        return tuple(one for one in advice if one != proposal)
    return (proposal, *(one for one in advice if not one.rules_out(proposal)))[:MAX_ADVICE]


@dataclass
class Review:
    advice: Advice
    evidence: dict[Proposal, Evidence]
    prior: Prior
    rng: np.random.Generator
    found: dict[Proposal, list[float]] = field(default_factory=dict)
    """The gains that this review has measured."""

    def change(self, proposal: Proposal) -> Posterior:
        """The gain of adopting it, or of dropping it if it is adopted."""
        scale = (1 if proposal.is_broad else NARROW) * (NOTABLE if proposal.sentence else 1)
        prior = self.prior._replace(spread=self.prior.spread * scale)
        mean, error = self.evidence.get(proposal, Evidence()).posterior(prior)
        mean -= prior.bias + prior.war * proposal.is_warlike
        return Posterior(-mean if proposal in self.advice else mean, error)

    def promise(self, proposal: Proposal, optimism: float) -> float:
        mean, error = self.change(proposal)
        return mean + optimism * error

    def entrants(self, proposals: Sequence[Proposal], count: int) -> list[Proposal]:
        """Those that may gain the most, by a noisy upper bound. Tips and the rest take places in turn."""
        ranked = sorted(
            dict.fromkeys([*self.advice, *proposals]),
            key=lambda one: -self.promise(one, 1 + 0.5 * self.rng.normal()),
        )
        tips, rest = [one for one in ranked if one.sentence], [one for one in ranked if not one.sentence]
        return [one for pair in zip_longest(tips, rest) for one in pair if one][:count]

    def run(self, proposals: Sequence[Proposal], rollouts: int, race: Race) -> None:
        """Successive halving, against the present plan. It ends early if nothing could gain."""
        entrants = self.entrants(proposals, min(max(rollouts // ROLLOUTS_EACH, 1), MOST_ENTRANTS))
        stages = max(math.ceil(math.log2(len(entrants))), 1)
        while entrants and stages and rollouts > len(entrants):
            rounds = max(rollouts // stages // (len(entrants) + 1), 1)
            values = race([self.advice, *(changed(self.advice, one) for one in entrants)], rounds)
            rollouts, stages = rollouts - values.size, stages - 1
            for proposal, differences in zip(entrants, values[1:] - values[0], strict=True):
                gains = (-differences if proposal in self.advice else differences).tolist()
                self.evidence[proposal] = self.evidence.get(proposal, Evidence()).plus(gains)
                self.found.setdefault(proposal, []).extend(gains)
            live = [one for one in entrants if any(self.found[one]) and self.promise(one, 1.5) > 0]
            entrants = sorted(live, key=lambda one: -self.promise(one, 1))[: max((len(entrants) + 1) // 2, 2)]
        self.decide()

    def decide(self) -> None:
        """Drop what changes nothing or is no longer thought to gain, as its evidence fades. Then adopt."""
        before = self.advice
        idle = [one for one in self.advice if one in self.found and not any(self.found[one])]
        self.advice = tuple(one for one in self.advice if one not in idle and self.change(one).mean < 0)
        margins = {one: self.promise(one, -SURE) for one in self.found if one not in before}
        made: list[Proposal] = []
        for proposal in sorted(margins, key=lambda one: -margins[one]):
            if margins[proposal] > 0 and len(made) < CHANGES and not any(map(proposal.rules_out, made)):
                made.append(proposal)
        for proposal in made:
            self.advice = changed(self.advice, proposal)
