"""`literal`, with one of our departures from the papers put back in each agent.

    civreader arena --agents literal,examples.departures:OurReward,examples.departures:Memory --out runs/why

These use the package's internals, so they belong to this release alone.
"""

from dataclasses import replace

from civreader.agents.reading import Literal
from civreader.published.settings import PUBLISHED, Method

OURS = Method()


def with_ours(**parts):
    """The papers' method, with the named fields of some of its parts taken from ours."""
    changed = {
        part: replace(
            getattr(PUBLISHED, part), **{name: getattr(getattr(OURS, part), name) for name in names}
        )
        for part, names in parts.items()
    }
    return replace(PUBLISHED, **changed)


class OurReward(Literal):
    method = replace(PUBLISHED, reward=OURS.reward)


class Memory(Literal):
    method = with_ours(learning=["memory"])


class PlayOff(Literal):
    method = with_ours(exploration=["final_share"])


class CommonDice(Literal):
    method = with_ours(exploration=["common_dice"])


class Exploring(Literal):
    method = with_ours(exploration=["epsilon", "noise"], rollouts=["late_epsilon"])


class LongerLearning(Literal):
    method = with_ours(rollouts=["recorded_turns"])


class Persistence(Literal):
    method = with_ours(learning=["persistence"], rollouts=["review_every"])
