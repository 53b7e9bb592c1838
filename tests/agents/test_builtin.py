import pytest

import civreader
from civreader import Game, Orders
from civreader.cli import main
from civreader.engine.access import save_text

NOVICE, HARD = 0, 3


def is_ai(game):
    return b'flags="ai"' in save_text(game).partition(b"[player0]")[2].partition(b"[player1]")[0]


def test_freecivs_ai_plays_our_seat_at_hard_until_other_orders_come():
    game, agent = Game.new(seed=1, opponent="novice"), civreader.agent("builtin")
    for _ in range(5):
        game.step(agent.act(game))
    world = game.world()
    assert world.players[:2]["skill"].tolist() == [HARD, NOVICE] and is_ai(game)
    assert 0 in world.cities[: world.status.city_count]["owner"]
    game.step(Orders.new())
    assert not is_ai(game)


@pytest.mark.parametrize("sight", ["fair", "full"])
def test_its_games_are_never_called_fair(capsys, sight):
    assert main(["play", "--agent=builtin", "--turns=1", f"--sight={sight}", "--json"]) == 0
    assert '"sight": "full"' in capsys.readouterr().out


def test_it_may_not_be_hosted_against_a_person(capsys):
    assert main(["host", "--agent=builtin", "--port=0"]) == 2
    assert "sees through fog" in capsys.readouterr().err
