import gzip
import os
import re

import pytest

from civreader.engine import Game, data_folder, saves
from civreader.engine.access import save_text
from civreader.errors import InputError


@pytest.mark.parametrize(
    ("suffix", "magic"), [("", b"\n["), (".gz", b"\x1f"), (".bz2", b"BZ"), (".xz", b"\xfd"), (".zst", b"(")]
)
def test_a_save_is_packed_as_its_name_says(suffix, magic, duel_save, tmp_path):
    path = tmp_path / f"game.sav{suffix}"
    saves.write(path, duel_save.read_bytes())
    assert path.read_bytes().startswith(magic)
    assert saves.read(path) == duel_save.read_bytes()


def test_a_save_from_windows_reads_the_same(duel_save, tmp_path):
    (tmp_path / "game.sav").write_bytes(b"\xef\xbb\xbf" + duel_save.read_bytes().replace(b"\n", b"\r\n"))
    assert saves.read(tmp_path / "game.sav") == duel_save.read_bytes()


def test_a_save_keeps_its_dice_and_level_unless_told_otherwise(duel_save, tmp_path):
    path = tmp_path / "dossier à part" / "partie; quit.sav.gz"
    saves.write(path, duel_save.read_bytes())
    kept, changed = Game.load(path), Game.load(str(path), seed=1, opponent="hard")
    assert kept.turn == changed.turn == 16
    dice = saves.entry(duel_save.read_bytes(), "random", "table0")
    assert [saves.entry(save_text(game), "random", "table0") == dice for game in (kept, changed)] == [
        True,
        False,
    ]
    assert [saves.entry(save_text(game), "player1", "ai.level") for game in (kept, changed)] == [
        "Normal",
        "Hard",
    ]


def test_a_seat_is_picked_by_name_and_the_rest_go_to_the_ai(duel_save):
    name = saves.entry(duel_save.read_bytes(), "player1", "name")
    text = save_text(Game.load(duel_save, player=name))
    assert [saves.entry(text, f"player{n}", "flags") for n in (0, 1)] == ["ai", None]
    with pytest.raises(InputError, match=f"no living player '.*quit': choose from .*{re.escape(name)}"):
        Game.load(duel_save, player='"; quit')


def test_a_save_cannot_change_its_ruleset(duel_save):
    with pytest.raises(InputError, match="its ruleset is 'classic'"):
        Game.load(duel_save, ruleset="civ2")


def test_the_published_start_loads_with_the_first_seat_ours(published_start, advance):
    game = Game.load(published_start, seed=1)
    advance(game, 10)
    assert game.ruleset == "classic"
    assert saves.entry(save_text(game), "player0", "ncities") == "0"
    assert saves.entry(save_text(game), "player1", "ncities") == "2"


def test_a_scenario_without_players_starts_as_a_new_game(advance):
    game = Game.load(data_folder() / "scenarios" / "earth-small.sav", seed=1)
    advance(game, 2)
    assert game.turn == 3


DAMAGE = {
    "empty": (lambda text: b"", "empty"),
    "junk": (lambda text: b"junk", "not a Freeciv save"),
    "binary": (lambda text: bytes(range(256)), "not a Freeciv save"),
    "cut in half": (lambda text: text[: len(text) // 2], "truncated"),
    "cut near the end": (lambda text: text.partition(b"[research]")[0], "truncated"),
    "cut when packed": (lambda text: gzip.compress(text)[:-50], "truncated"),
    "newer": (lambda text: text.replace(b"version=40", b"version=70"), "newer Freeciv"),
    "bomb": (lambda text: gzip.compress(b" " * (saves.MAX_BYTES + 1), 1), "more than 64 MB"),
    "syntax": (lambda text: text.replace(b"[map]", b"[map"), "line"),
    "unknown unit": (lambda text: text.replace(b'"Explorer"', b'"Dragon"'), "Dragon"),
    "old and bare": (lambda text: b'[savefile]\noptions=""\n', "cannot load"),
    "ruleset path": (lambda text: text.replace(b'dir="classic"', b'dir="../data/classic"'), "its ruleset"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_save_is_refused_with_its_cause(kind, duel_save, tmp_path):
    damage, cause = DAMAGE[kind]
    (tmp_path / "a.sav").write_bytes(damage(duel_save.read_bytes()))
    with pytest.raises(InputError) as refusal:
        Game.load(tmp_path / "a.sav")
    assert cause in str(refusal.value).replace(str(tmp_path), "")


def test_what_is_not_a_file_is_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path, cause in [
        (tmp_path / "none", "No such file"),
        (tmp_path, "not a file"),
        (tmp_path / "pipe", "not a"),
    ]:
        with pytest.raises(InputError, match=cause):
            Game.load(path)


def test_a_save_that_crashes_freeciv_does_so_in_another_process(duel_save, tmp_path):
    (tmp_path / "game.sav").write_bytes(re.sub(rb'\nt0005="[^"]*"', b'\nt0005=""', duel_save.read_bytes()))
    with pytest.raises(InputError, match="crashes Freeciv"):
        Game.load(tmp_path / "game.sav")


def with_cell(text: bytes, table: str, column: str, value: str) -> bytes:
    """Change one cell in the first row of the first player's table."""
    before, opening, rest = text.decode().partition(f"\n{table}={{")
    header, row, rest = rest.split("\n", 2)
    cells = row.split(",")
    cells[header.split(",").index(f'"{column}"')] = value
    return f"{before}{opening}{header}\n{','.join(cells)}\n{rest}".encode()


def test_a_save_cannot_overrun_a_worklist_or_invent_an_activity(duel_save, tmp_path):
    """The two faults that Freeciv 3.2.6 mends."""
    entries = "".join(f'c0.wl_kind{n}="UnitType"\nc0.wl_value{n}="Warriors"\n' for n in range(200))
    text = re.sub(rb'"wl_(kind|value)(\d)', rb'"unused_\1\2', duel_save.read_bytes())
    text = with_cell(with_cell(text, "c", "wl_length", "200"), "u", "activity", "100000")
    (tmp_path / "game.sav").write_bytes(text.replace(b"[player0]\n", f"[player0]\n{entries}".encode()))
    saved = save_text(Game.load(tmp_path / "game.sav"))
    assert with_cell(with_cell(saved, "c", "wl_length", "64"), "u", "activity", "0") == saved
