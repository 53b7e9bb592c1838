import pytest

import civreader


@pytest.fixture(scope="session")
def _turn_30():
    game, player = civreader.Game.new(seed=2), civreader.agent("scripted")
    while game.turn < 30:
        game.step(player.act(game))
    return game


@pytest.fixture
def midgame(_turn_30):
    """A duel with several cities a side."""
    return _turn_30.clone()
