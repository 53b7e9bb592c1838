"""Numba as it comes gives what our extensions give. `make stock-numba` checks whole games, which is slow."""

import os
import subprocess
import sys
from pathlib import Path


def test_every_intrinsic_and_some_rules_give_the_same_results_without_our_extensions():
    def run(**switches):
        command = [sys.executable, Path(__file__).with_name("exercise.py")]
        return subprocess.check_output(command, env=os.environ | switches, text=True).splitlines()

    extended, stock, uncompiled = run(), run(CIVREADER_STOCK_NUMBA="1"), run(NUMBA_DISABLE_JIT="1")
    assert stock[0] == "[]" and stock[1:] == extended[1:] == uncompiled[1:] and len(stock) == 4
