"""Real saves, cut, shuffled and edited, give a game or a clear error."""

import random
import re
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from civreader import agent
from civreader.engine import Game
from civreader.errors import EngineError, InputError

NUMBERS = [b"-1", b"0", b"1", b"2", b"63", b"255", b"1000", b"65536", b"2147483647", b"-2147483648"]


def damage(text: bytes, dice: random.Random) -> bytes:
    """Drop, swap, shorten or renumber some lines. Most edits go to the units, cities and players."""
    lines = text.split(b"\n")
    rich = [at for at, line in enumerate(lines) if not re.match(rb'(map_)?\w{1,3}\d+(_\d+)?="|$|\[', line)]
    rows = [at for at in rich if re.match(rb"\d+,", lines[at])]
    for _ in range(dice.randint(1, 3)):
        at, other = (dice.choice(dice.choice([range(len(lines)), rich, rows])) for _ in range(2))
        kind, numbers = dice.randrange(8), list(re.finditer(rb"(?<![^=,])-?\d+", lines[at]))
        if kind == 0:
            lines[at] = b""
        elif kind == 1:
            lines[at], lines[other] = lines[other], lines[at]
        elif kind == 2 or not numbers:
            lines[at] = re.sub(
                rb'"[^"]*"', lambda word: word[0][: len(word[0]) // 2] + b'"', lines[at], count=1
            )
        else:
            start, end = dice.choice(numbers).span()
            lines[at] = lines[at][:start] + dice.choice(NUMBERS) + lines[at][end:]
    return b"\n".join(lines)


# Each example loads a ruleset twice.
@settings(max_examples=settings().max_examples // 20)
@given(st.integers(0, 2**32))
def test_a_damaged_save_never_harms_the_process(duel_save, tmp_path_factory, seed):
    path = tmp_path_factory.mktemp("damaged") / "game.sav"
    path.write_bytes(damage(duel_save.read_bytes(), random.Random(seed)))
    bystander = Game.new(seed=1)
    before = bystander.digest()
    try:
        game = Game.load(path)
    except InputError as refusal:
        assert re.fullmatch(f"cannot load {re.escape(str(path))}: .+", str(refusal), re.DOTALL)
    else:
        with suppress(EngineError):
            for _ in range(10):
                game.step(agent("scripted").act(game))
    assert bystander.digest() == before
