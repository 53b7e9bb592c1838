"""A crash or Ctrl-C inside the engine abandons one call, and nothing else."""

import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

from civreader.engine import Game
from civreader.engine.access import changing, reading, rollout_functions, run_lua
from civreader.errors import EngineError
from civreader.world import Orders, World
from civreader.world.record import address

pytestmark = pytest.mark.usefixtures("ctrl_c")
BUSY = 'function busy() while true do end end signal.connect("turn_begin", "busy")'


def in_engine() -> bool:
    """Only the engine catches SIGTRAP."""
    caught = re.search(r"SigCgt:\s*(\w+)", Path("/proc/self/status").read_text())[1]
    return bool(int(caught, 16) >> (signal.SIGTRAP - 1) & 1)


@contextmanager
def ctrl_c_in_a_long_call():
    def press():
        while not (in_engine() and not time.sleep(0.02) and in_engine()):
            time.sleep(0.001)
        # The kernel may give it to any thread.
        signal.pthread_kill(threading.get_ident(), signal.SIGINT)

    thread = threading.Thread(target=press, daemon=True)
    thread.start()
    yield
    thread.join()


def crash(game):
    with changing(game) as engine:
        engine.call("cr_play_turn")
        engine.call("cr_export_world", None)


def test_a_crash_leaves_the_game_as_it_was_on_any_thread(advance):
    game = Game.new(seed=1)
    expected = advance(game.clone(), 3)
    with pytest.raises(EngineError, match=r"crashes Freeciv \(Segmentation fault"):
        crash(game)
    with ThreadPoolExecutor(1) as pool, pytest.raises(EngineError, match="crashes Freeciv"):
        pool.submit(crash, game).result()
    assert advance(game, 3) == expected


def test_an_overflow_of_the_stack_is_a_crash_like_any_other():
    game = Game.new(seed=1)
    usual = threading.stack_size(1 << 17)
    try:
        with ThreadPoolExecutor(1) as pool, pytest.raises(EngineError, match="crashes Freeciv"):
            pool.submit(run_lua, game, "local function f() string.gsub('a', 'a', f) end f()").result()
    finally:
        threading.stack_size(usual)
    game.step()
    assert game.turn == 2


def test_another_threads_crash_is_not_hidden():
    code = f"""if True:
        import ctypes, resource, threading
        from civreader.engine import Game
        from civreader.engine.access import run_lua
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        game = Game.new()
        threading.Timer(0.05, ctypes.string_at, [0]).start()
        run_lua(game, {BUSY!r} + " busy()")"""
    child = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert (child.returncode, child.stderr) == (-signal.SIGSEGV, b"")


def test_ctrl_c_abandons_a_turn_and_leaves_the_game_as_it_was():
    game = Game.new(seed=1)
    run_lua(game, BUSY)
    before = game.digest()
    with reading(game) as engine, ctrl_c_in_a_long_call():
        with pytest.raises(KeyboardInterrupt):
            game.step()
        assert engine.library.cr_error() == b"interrupted"
    assert game.digest() == before


def test_after_ctrl_c_the_rest_of_a_batch_fails_at_once():
    game, orders, world = Game.new(seed=1), Orders.new(), World.new()
    run_lua(game, BUSY)
    with rollout_functions(game) as (reset, step):
        assert reset(1, address(world)) == 0
        with ctrl_c_in_a_long_call(), pytest.raises(KeyboardInterrupt):
            step(address(orders), address(world))
        assert reset(2, address(world)) != 0
    with rollout_functions(game) as (reset, step):
        assert reset(2, address(world)) == 0


def test_a_programs_own_handler_of_ctrl_c_lets_the_turn_go_on():
    game, pressed = Game.new(seed=1), []
    run_lua(game, BUSY)
    usual = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    try:
        with ctrl_c_in_a_long_call(), pytest.raises(EngineError, match="Lua script ran for more than"):
            game.step()
    finally:
        signal.signal(signal.SIGINT, usual)
    assert len(pressed) == 1
