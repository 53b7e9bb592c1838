"""Real saves, cut, shuffled and edited, give a game or a clear error."""

import random
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from civreader import agent
from civreader.engine import Game, trial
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
@settings(max_examples=settings().max_examples // 30)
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


def test_a_save_that_crashes_freeciv_after_its_trial_raises_an_error(duel_save, tmp_path, advance):
    script = b"""code=$
        function trap(turn) if turn == 19 then edit.unit_turn(find.player(1):units_iterate()(), nil) end end
        signal.connect("turn_begin", "trap")$\n"""
    (tmp_path / "game.sav").write_bytes(duel_save.read_bytes().replace(b"[script]\n", b"[script]\n" + script))
    game = Game.load(tmp_path / "game.sav")
    before = advance(game, 2)
    with pytest.raises(EngineError, match="crashes Freeciv"):
        game.step()
    assert (game.turn, game.digest()) == (18, before)


def test_a_save_that_freeciv_never_finishes_reading_is_refused(duel_save, tmp_path, monkeypatch):
    monkeypatch.setattr(trial, "SECONDS_A_SAVE", 0.3)
    text = duel_save.read_bytes().replace(b"city_options_size=3", b"city_options_size=2147483647")
    (tmp_path / "game.sav").write_bytes(text)
    with pytest.raises(InputError, match=r"did not get through it in 0\.3 seconds"):
        Game.load(tmp_path / "game.sav")


def with_first_unit(text: bytes, column: str, value: int) -> bytes:
    header, row = re.search(rb"\nu=\{(.*)\n(.*)", text).groups()
    cells = row.split(b",")
    cells[header.split(b",").index(f'"{column}"'.encode())] = b"%d" % value
    return text.replace(row, b",".join(cells))


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda text: with_first_unit(text, "veteran", -1), "veteran level is -1"),
        (lambda text: with_first_unit(text, "hp", 2**31 - 1), "health is 2147483647"),
        (lambda text: text.replace(b"\nturn=16", b"\nturn=2147483647"), "turn is 2147483647"),
    ],
)
def test_numbers_that_would_derail_the_fast_simulator_are_refused(edit, cause, duel_save, tmp_path):
    (tmp_path / "game.sav").write_bytes(edit(duel_save.read_bytes()))
    with pytest.raises(InputError, match=cause):
        Game.load(tmp_path / "game.sav")
