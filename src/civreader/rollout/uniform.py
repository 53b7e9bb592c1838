"""The policy that knows nothing."""

from civreader.actions.decision import Decision
from civreader.jit import jit
from civreader.jit.callbacks import Partial
from civreader.world.rules import Rules
from civreader.world.state import World


@jit
def score_alike(rules: Rules, world: World, decision: Decision) -> None:
    for index in range(decision.count):
        decision.scores[index] = 0


class Uniform:
    """A `Policy`."""

    def scorer(self) -> Partial:
        return Partial(score_alike)
