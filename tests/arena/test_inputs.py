from pathlib import Path

import pytest

from civreader.arena.inputs import Archive, delivered, fingerprint, paths
from civreader.errors import InputError
from civreader.settings import GameSettings


@pytest.fixture
def ruleset(tmp_path, monkeypatch):
    monkeypatch.setenv("CIVREADER_CACHE", str(tmp_path / "cache"))
    folder = tmp_path / "my règles"
    (folder / "nations").mkdir(parents=True)
    (folder / "game.ruleset").write_text("game")
    (folder / "nations" / "a.ruleset").write_text("nation")
    return folder


def test_a_fingerprint_follows_content_and_inner_names_but_not_place_or_hidden_files(ruleset):
    before = fingerprint(ruleset)
    moved = ruleset.rename(ruleset.with_name("elsewhere"))
    (moved / ".DS_Store").write_text("noise")
    assert fingerprint(moved) == before
    (moved / "nations" / "a.ruleset").write_text("edited")
    edited = fingerprint(moved)
    (moved / "game.ruleset").rename(moved / "main.ruleset")
    assert len({before, edited, fingerprint(moved)}) == 3


def test_files_and_folders_arrive_whole_under_their_own_names(ruleset, tmp_path):
    save = tmp_path / "mine.sav.xz"
    save.write_bytes(b"\0\xff")
    settings = GameSettings(load=save, ruleset=str(ruleset))
    packed = {field: Archive.pack(path) for field, path in paths(settings).items()}
    there = delivered(settings, packed)
    assert there.load.is_relative_to(tmp_path / "cache")
    assert (there.load.name, there.load.read_bytes()) == ("mine.sav.xz", b"\0\xff")
    assert there.ruleset.endswith("my règles") and there.ruleset != settings.ruleset
    assert fingerprint(Path(there.ruleset)) == fingerprint(ruleset)
    there.load.write_bytes(b"damaged")
    assert delivered(settings, packed).load.read_bytes() == b"\0\xff"


def test_a_rulesets_name_wins_over_a_folder_of_that_name(ruleset, monkeypatch):
    monkeypatch.chdir(ruleset.rename(ruleset.with_name("civ2")).parent)
    assert paths(GameSettings(ruleset="civ2")) == {}


@pytest.mark.parametrize(
    ("limit", "reason"),
    [("files.MAX_FILES", "more than 1 files"), ("arena.inputs.MAX_BYTES", "larger than")],
)
def test_a_folder_past_the_limits_is_refused(ruleset, monkeypatch, limit, reason):
    monkeypatch.setattr(f"civreader.{limit}", 1)
    with pytest.raises(InputError, match=reason):
        fingerprint(ruleset)
