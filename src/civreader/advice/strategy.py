"""`best`'s search over plans, for somebody else's empire: it aims at growth, and starts no war."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from civreader.advice.briefing import counted
from civreader.advice.weighing import Gain, Progress
from civreader.directives.directive import Deed
from civreader.directives.language import say
from civreader.engine import Game
from civreader.planning.planner import Planner
from civreader.planning.plans import Proposal
from civreader.planning.review import Advice, changed
from civreader.policy.weights import Size
from civreader.rollout.joint_actions import JointAction
from civreader.world import Rules, World

SEARCHING, CONFIRMING = 3, 8
"""The search for a plan and the test of it each have one roll-out for so many that weigh the changes."""


class Strategist(Planner):
    progress: Progress
    gains: Mapping[Proposal, Gain] = {}

    def size_for(self, rules: Rules) -> Size:
        """A small game's weights and value are those of an all-out rush."""
        return "large"

    def budget(self, known: World) -> int:
        return self.settings.rollouts // SEARCHING

    def adopt(self, strategy: int, advice: Sequence[Proposal]) -> None:
        """A proposal that is left out here changes nothing, and so is never adopted."""
        super().adopt(strategy, [one for one in advice if self.is_fit(one)])

    def is_fit(self, proposal: Proposal) -> bool:
        """It starts no war, and leaves the player's citizens on their tiles."""
        barred = (Deed.WORK, Deed.WAR) if self.at_war else (Deed.WORK, Deed.WAR, Deed.ATTACK)
        return not any(one.urged and one.deed in barred for one in proposal.directives)

    def search(self, game: Game, rng: np.random.Generator) -> JointAction:
        known = game.world("fair")
        us, players = known.players[known.status.seat], known.players[: known.status.player_count]
        rivals = np.flatnonzero(players["alive"] & ~players["barbarian"]).tolist()
        self.at_war = any(int(us.enemies & us.met) >> rival & 1 for rival in rivals)
        self.tips = [tip for tip in self.tips if self.is_fit(Proposal((tip[0],)))]
        return super().search(game, rng)

    def review(self, game: Game, known: World, rng: np.random.Generator) -> None:
        """`best` can drop a lucky directive at its next review. Advice has no next, so it tests each anew."""
        super().review(game, known, rng)
        plan = self.state.advice
        rounds = self.settings.rollouts // CONFIRMING // (len(plan) + 1)
        if plan and rounds:
            with self.pool.at(game):
                values = self.race([plan, *(changed(plan, one) for one in plan)], rounds, rng)
            self.gains = dict(zip(plan, map(Gain.of, values[0] - values[1:]), strict=True))
        self.state = replace(
            self.state, advice=tuple(one for one, gain in self.gains.items() if gain.is_sure)
        )

    def race(self, plans: Sequence[Advice], rounds: int, rng: np.random.Generator) -> NDArray[np.float64]:
        values = super().race(plans, rounds, rng)
        self.progress(
            "Comparing plans", values.size / self.settings.rollouts / (1 / SEARCHING + 1 / CONFIRMING)
        )
        return values

    def in_words(self) -> str:
        sentences = [f"{said(one)} (your instruction)." for one in self.orders]
        sentences += [f"{said(one)} (roll-outs gain {self.gains[one]})." for one in self.state.advice]
        tried = sum(any(trial.differences) for trial in self.state.trials)
        plain = (
            f"Grow steadily. Roll-outs tried {counted(tried, 'other plan')}, and found none better."
            if tried
            else "Grow steadily."
        )
        return f"Plan: {' '.join(sentences) or plain}"


def said(proposal: Proposal) -> str:
    return " ".join(map(say, proposal.directives)).removesuffix(".")
