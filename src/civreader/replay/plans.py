"""The plan that an agent plays by, in words. Only `best` has one."""

from typing import TYPE_CHECKING, NamedTuple, cast

from civreader.agents import NAMES
from civreader.manual import Sentence

if TYPE_CHECKING:
    from civreader.agents.best import Best


class Part(NamedTuple):
    directive: str
    sentence: Sentence | None
    """The manual's, if it comes from there."""
    gain: float | None
    """What roll-outs have measured so far, in percent."""
    instructed: bool


def has_plan(agent: str) -> bool:
    return NAMES.get(agent, agent).partition(":")[0] == "civreader.agents.best"


def plan_of(agent: str, player: object) -> list[Part] | None:
    """That of the turn on which the agent of some name last acted, with its instructions first."""
    if not has_plan(agent) or (planner := cast("Best", player).search) is None:
        return None
    # It loads Numba, which other agents' games do without.
    from civreader.directives.language import say

    return [
        Part(
            " ".join(map(say, one.directives)),
            None if given else one.sentence,
            None if given else planner.gain_of(one),
            given,
        )
        for given, proposals in ((True, planner.orders), (False, planner.state.advice))
        for one in proposals
    ]
