"""Freeciv trusts its files. A damaged one can make it hang, or write where no restore would undo it.

So a save or a ruleset from outside is first tried in another process.
"""

import os
import pickle
import signal
import subprocess
import sys
from pathlib import Path

from civreader.engine.library import engine_at
from civreader.engine.opening import Opening, open_game
from civreader.errors import EngineError

MOST_SECONDS = 120
SECONDS_A_SAVE = 10
SECONDS_A_MEGABYTE = 3
_TURN_SECONDS = 5


def try_in_child(opening: Opening) -> None:
    """Raise `EngineError` unless another process can open the game and play it."""
    seconds = MOST_SECONDS
    if opening.save is not None:
        seconds = min(seconds, SECONDS_A_SAVE + SECONDS_A_MEGABYTE * (len(opening.save) >> 20))
    code = f"import sys; sys.path[:] = {list(map(str, sys.path))!r}; from {__name__} import _trial; _trial()"
    child = subprocess.run(
        [sys.executable, "-P", "-c", code], input=pickle.dumps((opening, seconds)), capture_output=True
    )
    if child.returncode == -signal.SIGPROF:
        raise EngineError(f"Freeciv did not get through it in {seconds} seconds, so it is probably damaged")
    if child.returncode < 0 and child.returncode != -signal.SIGVTALRM:
        raise EngineError(f"it is damaged, and crashes Freeciv ({signal.strsignal(-child.returncode)})")
    if child.returncode > 0:
        raise EngineError(child.stderr.decode(errors="replace").strip())


def _trial() -> None:
    """The child's part. It does all that a game does, since much damage shows only after loading."""
    from civreader.world import Rules, World
    from civreader.world.record import address

    rules, world = Rules.new(), World.new()
    opening, seconds = pickle.load(sys.stdin.buffer)
    # Both timers count the processor's time, so a busy machine refuses nothing more.
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        with engine_at(open_game(opening)) as engine, Path(os.devnull).open("wb") as nowhere:
            engine.call("cr_export_rules", address(rules))
            engine.call("cr_export_world", address(world))
            engine.call("cr_save", nowhere.fileno())
            # With hundreds of cities a turn can take minutes, so running out of time here is a pass.
            signal.setitimer(signal.ITIMER_PROF, 0)
            signal.setitimer(signal.ITIMER_VIRTUAL, _TURN_SECONDS)
            engine.call("cr_play_turn")
    except EngineError as error:
        sys.exit(str(error))
