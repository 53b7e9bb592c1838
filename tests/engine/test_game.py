import copy
import os
import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from civreader.engine import Game, data_folder, saves
from civreader.engine.access import run_lua, save_text
from civreader.engine.game import start_game
from civreader.errors import EngineError, InputError
from civreader.settings import GameSettings

KILL = """
local doomed = {}
for unit in find.player(%d):units_iterate() do table.insert(doomed, unit) end
for _, unit in ipairs(doomed) do edit.unit_kill(unit, "killed", nil) end
"""


def python(code: str) -> subprocess.CompletedProcess:
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)


def test_restoring_and_replaying_gives_the_same_game(advance, engine):
    game = Game.new(seed=1, engine=engine)
    before = advance(game, 10)
    mark = game.snapshot()
    after = advance(game, 20)
    end = game.snapshot()
    game.restore(mark)
    assert (game.turn, game.digest()) == (11, before)
    assert advance(game, 20) == after != before
    game.restore(mark)
    game.restore(end)
    assert (game.turn, game.digest()) == (31, after)


def test_looking_at_a_game_does_not_change_it(advance, tmp_path):
    watched = Game.new(seed=1)
    for _ in range(20):
        advance(watched, 1)
    watched.save(tmp_path / "game.sav")
    assert advance(watched, 5) == advance(Game.new(seed=1), 25)


def test_a_seed_gives_the_same_game_in_another_process_in_silence(advance):
    child = python(
        "import signal; from civreader.engine import Game\n"
        "handled = lambda: [row for row in open('/proc/self/status') if row[:4] in ('SigI', 'SigC')]\n"
        "import threading; thread = threading.Thread(); thread.start(); thread.join(); before = handled()\n"
        "from civreader.engine.access import run_lua\n"
        "game = Game.new(seed=0); run_lua(game, 'print(1)')\n"
        "for _ in range(20): game.step()\n"
        "assert handled() == before; print(game.digest())"
    )
    game = Game.new(seed=0)
    run_lua(game, "print(1)")
    assert (child.stdout, child.stderr) == (advance(game, 20) + "\n", "")


@pytest.mark.skipif(os.geteuid() != 0, reason="every other test already runs as a plain user")
def test_a_plain_user_gets_the_same_game(advance):
    """A process that gave up root may not read its page map, so this covers the slow snapshots too."""
    child = python(
        "import os; from civreader.engine import Game\n"
        "os.setgid(65534); os.setuid(65534); game = Game.new(seed=2); mark = game.snapshot()\n"
        "for _ in range(5): game.step()\n"
        "game.restore(mark)\n"
        "for _ in range(10): game.step()\n"
        "print(game.digest())"
    )
    assert child.stdout.strip() == advance(Game.new(seed=2), 10)


def test_games_on_several_threads_do_not_disturb_each_other(advance):
    def play(seed):
        return advance(Game.new(seed=seed, ruleset=["classic", "civ2"][seed % 2]), 12)

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(play, range(4)))
    assert together == [play(seed) for seed in range(4)]
    assert len(set(together)) == 4


def test_a_clone_is_independent_and_a_seed_gives_it_new_dice(advance):
    game = Game.new(seed=1)
    start = game.digest()
    same, first, again, second = (advance(game.clone(seed), 10) for seed in (None, 5, 5, 6))
    assert game.digest() == start
    assert first == again
    assert len({same, first, second}) == 3
    assert advance(game, 10) == same


def test_a_game_can_be_copied_but_not_pickled(advance):
    game = Game.new(seed=1)
    assert advance(copy.deepcopy(game), 3) == advance(game, 3)
    with pytest.raises(TypeError, match=r"Game\.save"):
        pickle.dumps(game)


def test_a_step_takes_only_orders():
    game = Game.new(seed=1)
    for wrong in ([], game.world()):
        with pytest.raises(InputError, match=r"Orders\.new"):
            game.step(wrong)
    assert game.turn == 1


@pytest.mark.parametrize(("victim", "outcome"), [(1, "win"), (0, "loss")])
def test_a_conquest_ends_the_game(victim, outcome, advance, engine):
    game = Game.new(seed=1, engine=engine)
    assert (game.over, game.outcome) == (False, "undecided")
    run_lua(game, KILL % victim)
    end = advance(game, 1)
    assert (game.over, game.outcome) == (True, outcome)
    assert advance(game, 1) == end


def test_with_three_players_one_conquest_is_no_win_but_our_death_is_a_loss():
    game = start_game(GameSettings(scenario="standard"), seed=1, server={"aifill": 3, "size": 1})
    for victim, expected in [(1, (False, "undecided")), (0, (True, "loss"))]:
        other = game.clone()
        run_lua(other, KILL % victim)
        other.step()
        assert (other.over, other.outcome) == expected


def test_the_turn_limit_decides_nothing(advance):
    game = start_game(GameSettings(), seed=1, server={"endturn": 20})
    advance(game, 25)
    assert (game.turn, game.over, game.outcome) == (21, True, "undecided")
    assert game.scores[0] < game.scores[1]


def test_our_seat_is_idle_unless_it_is_handed_to_the_ai(advance):
    idle = Game.new(seed=1)
    handed = start_game(GameSettings(), seed=1, autoplay=True)
    advance(idle, 20), advance(handed, 20)
    assert saves.entry(save_text(idle), "player0", "ncities") == "0"
    assert int(saves.entry(save_text(handed), "player0", "ncities")) >= 2
    assert handed.scores[0] > idle.scores[0]


@pytest.mark.parametrize("level", ["novice", "easy", "normal", "hard", "cheating"])
def test_the_opponent_has_the_level_asked_for(level):
    text = save_text(Game.new(seed=1, opponent=level))
    assert saves.entry(text, "player1", "ai.level").lower() == level
    assert [saves.entry(text, f"player{n}", "flags") for n in (0, 1)] == [None, "ai"]


@pytest.mark.parametrize("topology", ["", "WRAPX|ISO", "WRAPX|WRAPY|HEX", "WRAPX|ISO|HEX"])
def test_every_topology_plays(topology, advance):
    server = {"topology": topology, "size": 1, "aifill": 3}
    game = start_game(GameSettings(scenario="standard"), seed=1, server=server)
    advance(game, 8)
    assert f'"topology","{topology}"'.encode() in save_text(game)
    assert int(saves.entry(save_text(game), "player2", "ncities")) > 0


def test_with_alternating_phases_a_step_is_still_one_turn(advance):
    game = start_game(GameSettings(), seed=1, server={"phasemode": "PLAYER"})
    advance(game, 8)
    assert game.turn == 9
    assert int(saves.entry(save_text(game), "player1", "ncities")) > 0


def test_a_fatal_error_leaves_this_game_as_it_was_and_others_alone(advance):
    other = Game.new(seed=1)
    expected = advance(other.clone(), 5)
    game = Game.new(seed=2)
    run_lua(game, 'function hog() local _ = ("x"):rep(2^30) end signal.connect("turn_begin", "hog")')
    before = game.digest()
    with pytest.raises(EngineError, match="needs more than 768 MB"):
        game.step()
    assert game.digest() == before
    assert advance(other, 5) == expected


def test_freecivs_own_exit_becomes_an_exception():
    crowded = {"mapsize": "XYSIZE", "xsize": 16, "ysize": 16, "landmass": 15, "aifill": 48}
    with pytest.raises(InputError, match="starting positions"):
        start_game(GameSettings(scenario="standard"), seed=1, server=crowded)


def test_memory_and_descriptors_stay_flat_over_many_games(duel_save):
    def use(games):
        for seed in range(games):
            game = Game.new(seed=seed)
            game.clone(seed).step()
            game.digest()
        Game.load(duel_save).step()
        Game.new().step()
        resident = re.search(r"RssAnon:\s*(\d+)", Path("/proc/self/status").read_text())
        return int(resident[1]) // 1024, len(list(Path("/proc/self/fd").iterdir()))

    megabytes, descriptors = use(3)
    later_megabytes, later_descriptors = use(20)
    assert later_megabytes - megabytes < 12
    assert later_descriptors <= descriptors


@pytest.mark.parametrize("seed", [-1, 2**31, 1.5, "1"])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(InputError, match="seed"):
        Game.new(seed=seed)


def test_the_data_folder_is_found_without_loading_anything_heavy():
    assert (data_folder() / "HOWTOPLAY").is_file()
    assert (data_folder() / "helpdata.txt").is_file()
    child = python(
        "import sys, civreader.engine; civreader.engine.data_folder()\n"
        "print('numba' in sys.modules, 'libcivreader' in open('/proc/self/maps').read())"
    )
    assert child.stdout == "False False\n"
