"""When actors decide in a roll-out, and how they choose."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class RolloutSettings:
    proposing: bool = False
    """The policy brings its own candidates, best first, and says itself who need not decide. Each order is
    noted in the world at once, and of the settings below only `recorded_turns` counts."""
    softmax: bool = False
    """Orders are drawn from the softmax of their scores. Otherwise the choice is epsilon-greedy."""
    review_every: int = 4
    """On a roll-out's first turn, a busy actor thinks again if the turn is one in this many."""
    recorded_turns: int = 1
    """The choices of so many turns are kept in the trace."""
    late_epsilon: float = 0.0
    """The share of a trace's epsilon that is left after those turns."""
    late_temperature: float = 0.0
    """Under softmax, after the first turn."""
