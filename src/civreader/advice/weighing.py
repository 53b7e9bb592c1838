"""Finds by roll-outs which changes to what the player has set are better than leaving things as they are."""

import math
from collections.abc import Callable, Collection, Hashable
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from civreader.actions.decision import Question
from civreader.actions.labels import Label
from civreader.advice.drafting import Basis, Item
from civreader.engine import Game
from civreader.planning.planner import Planner
from civreader.policy.blackboard import Attention
from civreader.search.racing import race

Progress = Callable[[str, float], None]
"""Hears of a stage of the work, and what share of it has just been done."""
Bundle = list[Item]
"""Changes that are weighed as one."""

SCREENING, CONFIRMING = 4, 8
"""The fewest rounds in each of the two stages."""
SURE, TRIFLE = 1.9, 0.05
"""A gain counts if it is so many standard errors, and so many percent."""
URGENCY = (Question.GOVERNMENT, Question.RATES, Question.RESEARCH, Question.BUILD, Question.BUY)


def unheard(stage: str, share: float) -> None:
    """The `Progress` that nobody follows."""


class Gain(NamedTuple):
    """In percent of the empire's worth at the end of a roll-out."""

    mean: float
    error: float

    @classmethod
    def of(cls, differences: NDArray[np.float64]) -> Self:
        count, percents = len(differences), 100 * differences
        return cls(
            float(percents.mean()), float(percents.std(ddof=1)) / math.sqrt(count) if count > 2 else math.inf
        )

    @property
    def is_sure(self) -> bool:
        return self.mean > max(SURE * self.error, TRIFLE)

    def __str__(self) -> str:
        return f"{self.mean:.1f}% ± {self.error:.1f}"


def is_troubled(item: Item) -> bool:
    state = int(item.choice.state) if item.choice.question in (Question.BUILD, Question.BUY) else 0
    return bool(state >> Label.DISORDER & 1 or state >> Label.THREAT & 1)


def urgency(bundle: Bundle) -> tuple[bool, int, int]:
    question = bundle[0].choice.question
    return (
        not is_troubled(bundle[0]),
        URGENCY.index(question) if question in URGENCY else len(URGENCY),
        -len(bundle),
    )


def bundles(changes: list[Item], apart: Collection[int], most: int) -> list[Bundle]:
    """One order's effect is lost in the noise of a large empire, so like changes go together.

    Alike are those with one action and subject or, if that makes too many, with one action. A purchase goes
    with its change of product. A city in trouble goes alone, as do the actors whose ids are `apart`.
    """
    builds = {item.choice.id: item for item in changes if item.choice.question == Question.BUILD}
    for finely in (True, False):
        found: dict[Hashable, Bundle] = {}
        for item in changes:
            lead = builds.get(item.choice.id, item) if item.choice.question == Question.BUY else item
            order, alone = lead.choice.order, is_troubled(lead) or lead.choice.id in apart
            kind = lead.matter if alone else (int(order.action), int(order.subject) * finely)
            found.setdefault(kind, []).append(item)
        if len(found) <= most:
            break
    return sorted(found.values(), key=urgency)[:most]


def weigh(
    game: Game,
    planner: Planner,
    kept: list[Item],
    proposed: list[Item],
    apart: Collection[int],
    seed: int,
    progress: Progress,
) -> list[tuple[Bundle, Gain]]:
    """The changes among the `proposed` orders that gain over the `kept` ones.

    Half the roll-outs pick the likeliest, and the other half measure those on new dice: the luck that made
    one stand out is no part of its gain.
    """
    half, rng = planner.settings.rollouts // 2, np.random.default_rng(seed)

    def gains(field: list[Bundle]) -> list[Gain]:
        entrants = [np.array([item.choice for item in (*kept, *bundle)]) for bundle in ([], *field)]
        rounds, values = half // len(entrants), []
        for count in map(len, np.array_split(range(rounds), min(rounds, 4))):
            values.append(race(planner.pool, entrants, count, planner.settings.depth, rng))
            progress("Weighing changes", count / rounds / 2)
        table = np.hstack(values)
        return [Gain.of(differences) for differences in table[1:] - table[0]]

    changes = [item for item in proposed if item.basis == Basis.CHANGED]
    field, finalists = bundles(changes, apart, max(half // SCREENING - 1, 0)), max(half // CONFIRMING - 1, 1)
    # If busy actors thought again, the next turn would undo the difference.
    planner.policy.set_attention(Attention.IDLE)
    for batch in planner.pool.batches:
        batch.traces[:]["plan"] = 0  # The adopted one, and not those that the review left there.
    with planner.pool.at(game):
        if field:
            screened = sorted(zip(gains(field), field, strict=True), key=lambda pair: -pair[0].mean)
            field = [bundle for gain, bundle in screened[:finalists] if gain.mean > TRIFLE]
        measured = zip(field, gains(field), strict=True) if field else ()
    return [(bundle, gain) for bundle, gain in measured if gain.is_sure]
