import json
import socket
import struct
import subprocess
import zlib
from contextlib import suppress
from pathlib import Path

import pytest

import civreader
from civreader import Action, Game, Orders, give
from civreader.cli import main
from civreader.cli.host import save_path
from civreader.engine.access import run_lua
from civreader.engine.data import native_folder
from civreader.engine.hosted import LINES, HostedGame
from civreader.settings import GameSettings


def cities(save):
    world = Game.load(save).world()
    return world.status.turn, list(world.cities[: world.status.city_count]["owner"])


def test_the_game_waits_for_a_player_who_drops_out_and_ctrl_c_saves_it(start, engine):
    host = start("--engine", engine)
    first = host.join()
    first.play([1, 2])
    first.socket.close()
    host.says("Turn 3: the player has left")
    host.join("bob").play([3])
    assert host.interrupt() == 130
    host.says("Saved turn 4")
    turn, owners = cities(host.save)
    assert (turn, set(owners)) == (4, {1})

    again = start("--load", host.save, "--turns", "2", "--json")
    client = again.join()
    client.play([4, 5])
    client.until(12)
    client.socket.close()
    assert again.process.wait(60) == 0
    result = json.loads(again.process.stdout.read())
    assert result.pop("opponent_score") > 0
    assert result == {"outcome": "undecided", "turns": 2, "score": 0, "save": str(host.save)}


def test_a_client_has_no_command_but_surrender(start, engine):
    host = start("--engine", engine)
    client = host.join()
    commands = [
        "/observe",
        "/take -",
        "/detach",
        "/set fogofwar off",
        "/save x",
        "/quit",
        "/lua x=1",
        "/ away",
    ]
    for command in commands:
        client.say(command)
        client.hears("The only command here is /surrender")
    client.send(160, b"\1token\0")
    assert client.until(161) == b"\0"
    client.send(190, b"\1")
    client.send(197, b"")
    client.hears("You are not allowed to edit")
    client.play([1])
    client.say("/surrender")
    client.hears("The game is over")
    client.socket.close()
    assert host.process.wait(60) == 0
    assert host.process.stdout.readline().startswith("You lost after 1 turns")


def test_other_connections_and_bad_packets_do_not_disturb_the_game(start, engine):
    host = start("--engine", engine)
    for _ in range(2 * LINES):
        host.connect()
    player = host.join()
    for _ in range(2 * LINES):
        host.connect()
    assert not host.connect().log_in("mallory")

    # Compressed jumbo packets, each inside the next: CVE-2026-33250.
    nested = b"\0\3\x59"
    for _ in range(5000):
        packed = zlib.compress(nested, 0)
        nested = struct.pack("!HI", 0xFFFF, 6 + len(packed)) + packed
    for content in (nested, b"\0\0\0", b"\0\4\x34\0", b"GET / HTTP/1.1\r\n" * 2000):
        stranger = host.connect()
        with suppress(ConnectionError):
            stranger.socket.sendall(content)
        assert stranger.is_cut_off()
    player.play([1])

    with suppress(ConnectionError):
        player.socket.sendall(nested)
    assert player.is_cut_off()
    host.join().play([2])
    assert host.interrupt() == 130
    assert cities(host.save)[0] == 3


def test_the_agent_sees_only_its_own_and_its_copy_of_the_game_is_cut_off():
    hosted = HostedGame(GameSettings(), seed=1, port=0)
    copy = hosted.for_agent()
    for world in (copy.world(), copy.world("full"), copy.clone().world("full")):
        assert world.status.seat == 1
        assert list(world.units[: world.status.unit_count]["owner"]) == [1] * 5
    copy.step()
    assert (copy.turn, hosted.game.turn) == (2, 1)


def test_the_agent_cannot_order_the_guests_units_and_moves_once_in_a_saved_turn(tmp_path):
    hosted, orders = HostedGame(GameSettings(), seed=1, port=0), Orders.new()
    world = hosted.game.world()
    for unit in world.units[: world.status.unit_count]:
        give(orders, Action.SENTRY, unit.id, unit.tile)
    assert hosted.visit.we_are_to_move
    hosted.move(orders)
    assert orders.refused == 5
    hosted.game.save(tmp_path / "game.sav")
    visit = HostedGame(GameSettings(load=tmp_path / "game.sav"), seed=1, port=0).visit
    assert (visit.we_are_to_move, visit.guest_to_move) == (False, True)


@pytest.mark.parametrize("guest", [0, 1])
def test_a_save_remembers_whose_seat_is_whose(guest, tmp_path):
    game, save = Game.new(seed=1), tmp_path / "game.sav"
    game.save(save)
    name = game.world().players[guest].name.decode()
    hosted = HostedGame(GameSettings(load=save, player=name), seed=1, port=0)
    hosted.move(Orders.new())
    hosted.game.save(save)
    again = HostedGame(GameSettings(load=save), seed=1, port=0)
    assert (again.game.world().status.seat, again.visit.guest_to_move) == (1 - guest, True)
    assert Game.load(save).world().status.seat == guest


def test_nobody_logs_in_under_the_agents_name(start):
    host = start()
    assert not host.connect().log_in("<civreader>")
    host.join().play([1])


@pytest.mark.parametrize(("victim", "out", "outcome"), [(0, True, "loss"), (1, False, "win")])
def test_a_conquest_ends_the_game(victim, out, outcome):
    hosted = HostedGame(GameSettings(), seed=1, port=0)
    run_lua(
        hosted.game,
        f"""local all = {{}}
        for unit in find.player({victim}):units_iterate() do all[#all + 1] = unit end
        for _, unit in ipairs(all) do unit:kill("editor", nil) end""",
    )
    hosted.play_turn()
    assert (hosted.game.over, hosted.visit.guest_is_out, hosted.guest_status().outcome) == (
        True,
        out,
        outcome,
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--sight", "full"], "sees through fog"),
        (["--simulator", "exact"], "sees through fog"),
        (["--port", "70000"], "port must be"),
        (["--port", "TAKEN"], "Address already in use"),
        (["--port", "0", "--agent", "nobody"], "unknown agent"),
        (["--save", __file__], "already exists"),
    ],
)
def test_bad_input_is_refused(options, message, capsys, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert main(["host", *(port if option == "TAKEN" else option for option in options)]) == 2
    assert message in capsys.readouterr().err


def test_the_default_save_overwrites_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_path(None, None).touch()
    assert save_path(None, Path("hosted-1.sav")) == Path("hosted-2.sav")


def test_nothing_else_can_listen(engine):
    library = native_folder(engine) / "libcivreader.so"
    imports = subprocess.run(["nm", "-Du", library], capture_output=True, text=True, check=True).stdout
    names = {line.split()[-1].partition("@")[0] for line in imports.splitlines()}
    assert "mmap" in names
    assert not names & {"socket", "bind", "listen", "accept", "connect", "syscall", "dlopen", "system"}
    package = Path(civreader.__file__).parent
    signs = ("create_server", ".listen(", "socketserver", "http.server", "start_server", "forkserver")
    listeners = [path for path in package.rglob("*.py") if any(sign in path.read_text() for sign in signs)]
    assert listeners == [package / "hosting/switchboard.py"]
