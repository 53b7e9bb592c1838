"""Any orders keep a world valid. These run with bounds checks, or uncompiled, in a process of their own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("switch", "arguments"),
    [("NUMBA_BOUNDSCHECK", ["60", "40"]), ("NUMBA_DISABLE_JIT", ["1", "2"])],
)
def test_random_play_keeps_the_world_valid(switch, arguments):
    script = Path(__file__).with_name("random_play.py")
    done = subprocess.run(
        [sys.executable, "-W", "error", script, *arguments],
        env=os.environ | {switch: "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("valid") == 3 * int(arguments[0])
