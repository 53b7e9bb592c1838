"""New weights must beat the shipped ones in the real engine."""

import math
from collections.abc import Mapping

from civreader import match
from civreader.agents.best import BestUnread
from civreader.policy.weights import Size
from civreader.settings import SearchSettings
from civreader.training.starts import game_for


def merit(size: Size, weights: Mapping[str, float], seed: int) -> float:
    """Of a real game on the policy alone: 1 or more for a conquest, or the score's logarithm."""
    settings = match.Match(
        agent="best-unread", seed=seed, game=game_for(size, seed), search=SearchSettings(rollouts=1)
    )
    game, player = settings.start()
    assert isinstance(player, BestUnread)
    player.search_for(game).policy.set_weights(weights)
    result = match.play(settings, game, player)
    if size == "large":
        return math.log(result.score + 1)
    return (result.outcome == "win") * (1.5 - result.turns / 200)
