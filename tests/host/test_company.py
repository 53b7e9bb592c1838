"""Several people in one game, treaties with the agent, and refusals."""

import json
import struct

import pytest

from civreader import Game
from civreader.cli import main
from civreader.engine.access import run_lua

GOLD, CEASEFIRE = 1, 5
HUNTER = """
from civreader import Action, Orders, give

class Hunter:
    def act(self, game):
        world, orders = game.world(), Orders.new()
        units = world.units[: world.status.unit_count]
        soldier = next(u for u in units if u.owner == 1 and game.rules().unit_types[u.type].military)
        if game.turn > 1:
            give(orders, Action.ATTACK, soldier.id, world.cities[0].tile)
        return orders
"""


def test_a_client_of_another_version_is_told_which_it_needs(start):
    client = start().connect()
    client.engine = "3.1"
    assert not client.log_in("alice")
    assert b"needs a Freeciv 3.0 client, and yours is 3.1" in client.reply


def test_two_people_keep_their_seats_and_each_gets_an_ending(start, engine):
    host = start("--engine", engine, "--humans=2", "--players=4", "--turns=2", "--json")
    alice, bob = host.join("alice"), host.join("bob")
    assert not (late := host.connect()).log_in("carol") and b"Every seat is taken" in late.reply
    bob.say("/surrender")
    alice.play([1])
    for left, client in enumerate((alice, bob), 1):
        client.socket.close()
        host.says(f"Turn 2: {2 - left} of 2 players")
    # Bob has his own seat again, so the game does not wait for him but for Alice.
    host.join("bob").socket.close()
    alice = host.join("alice")
    alice.play([2])
    alice.socket.close()
    assert host.process.wait(60) == 0
    result = json.loads(host.process.stdout.read())
    assert [(one["outcome"], one["turns"]) for one in result["humans"]] == [("undecided", 2), ("loss", 2)]
    assert 'username="bob"' in host.save.read_text().partition("[player1]")[2].partition("[player2]")[0]


def test_a_turn_waits_for_everybody(start):
    host = start("--humans=2")
    alice, bob = host.join("alice"), host.join("bob")
    alice.end_turn(1)
    alice.say("/ready")
    alice.hears("The only command")
    bob.socket.close()
    host.says("Turn 1: 2 of 2")
    host.says("Turn 1: 1 of 2")
    host.join("bob").play([1])
    assert host.interrupt() == 130 and Game.load(host.save).turn == 2


@pytest.mark.parametrize("flags", ["--humans=0", "--humans=7", "--humans=2 --players=2"])
def test_too_many_people_are_refused(flags, capsys):
    assert main(["host", "--port=0", "--agent=scripted", *flags.split()]) == 2
    assert "humans" in capsys.readouterr().err


def offer(client, kind, giver, value=0):
    """Meet player 1, and accept a treaty of one clause."""
    player = "B" if client.engine == "3.0" else "H"
    client.send(95, struct.pack(f"!B{player}", 1, 1))
    client.send(99, struct.pack(f"!B2{player}BI", 15, 1, giver, kind, value))
    client.send(103, struct.pack(f"!B{player}", 1, 1))


@pytest.mark.parametrize("marching", [False, True])
def test_the_agent_answers_treaties(start, engine, tmp_path, monkeypatch, marching):
    game = Game.new(seed=1, engine=engine)
    units = game.world().units[: game.world().status.unit_count]
    ours, theirs = (next(int(unit.tile) for unit in units if unit.owner == owner) for owner in (0, 1))
    run_lua(
        game,
        f"""local guest, agent = find.player(0), find.player(1)
        guest:create_city(find.tile({ours}), "")
        agent:create_unit(find.tile({theirs}), find.unit_type("Warriors"), 0, nil, -1)
        for tile in find.tile({ours}):square_iterate(1) do
          if tile:num_units() == 0 and tile.terrain:class_name() == "Land" then
            agent:create_unit(tile, find.unit_type("Workers"), 0, nil, -1) break
          end
        end""",
    )
    game.save(tmp_path / "met.sav")
    (tmp_path / "hunter.py").write_text(HUNTER)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    host = start("--load", tmp_path / "met.sav", "--agent", "hunter:Hunter")
    client = host.join()
    if marching:
        client.play([1])
    offer(client, GOLD, giver=1, value=20)
    client.hears("we give nothing but an embassy")
    offer(client, GOLD, giver=0, value=20)
    offer(client, CEASEFIRE, giver=0)
    client.hears("marching on you" if marching else "cease-fire")
    assert host.interrupt() == 130
    guest, agent = Game.load(host.save).world().players[:2]
    assert (agent.gold, bool(guest.enemies & 2)) == (70, marching)
