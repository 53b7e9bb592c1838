from pathlib import Path

import pytest

from civreader.engine import Game
from civreader.engine.access import run_lua


@pytest.fixture(scope="session")
def duel_save(tmp_path_factory) -> Path:
    """A duel at turn 16, with cities on both sides and a human in our seat."""
    game = Game.new(seed=3)
    run_lua(game, "local us = find.player(0) us:create_city(us:units_iterate()().tile, 'Home')")
    for _ in range(15):
        game.step()
    path = tmp_path_factory.mktemp("saves") / "duel.sav"
    game.save(path)
    return path


@pytest.fixture
def advance():
    """Plays some turns without orders, and returns the digest."""

    def play(game: Game, turns: int) -> str:
        for _ in range(turns):
            game.step()
        return game.digest()

    return play


@pytest.fixture
def published_start() -> Path:
    path = Path(__file__).parents[3] / "shared/data/paper-start/small_5_5.sav"
    if not path.exists():
        pytest.skip("the published starting save is not beside this checkout")
    return path
