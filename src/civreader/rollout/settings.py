"""When actors decide in a roll-out, and how they choose."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class RolloutSettings:
    softmax: bool = False
    """Orders are drawn from the softmax of their scores. Otherwise the choice is epsilon-greedy."""
    sequential: bool = False
    """Each order is noted in the world at once, so that the next actor knows of it."""
    review_every: int = 4
    """An actor with an unfinished order thinks again on one turn in this many, or when threatened."""
    always_alert: bool = False
    """It does so throughout a roll-out, and not only on its first turn."""
    recorded_turns: int = 1
    """The choices of so many turns are kept in the trace."""
    late_epsilon: float = 0.0
    """The share of a trace's epsilon that is left after those turns."""
    late_temperature: float = 0.0
    """Under softmax, after the first turn."""
