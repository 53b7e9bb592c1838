"""Playing records again, true ones and false ones."""

import base64
import lzma
import shutil
from pathlib import Path

import pytest
from replay_kit import edited, record

from civreader import Action
from civreader.engine import data_folder, saves
from civreader.errors import InputError
from civreader.replay.playback import Mismatch, verify
from civreader.replay.record import read


def test_the_sample_verifies(sample):
    verify(read(sample))


def test_a_record_names_its_engine_and_one_of_version_1_means_3_0(sample, newest, tmp_path):
    later = read(sample.parents[1] / "format-2" / "record.jsonl")
    verify(later)
    assert (read(sample).game.engine, later.game.engine) == ("3.0", "3.2")
    record(
        tmp_path / "record", load=Path(__file__).parents[1] / "engine/samples/freeciv-3.1.4.sav.xz", turns=2
    )
    assert read(tmp_path / "record").game.engine == newest
    verify(read(tmp_path / "record"))


def test_a_record_of_version_3_has_the_later_actions(sample):
    later = read(sample.parents[1] / "format-3" / "record.jsonl")
    verify(later)
    assert {"disband", "ceasefire"} <= {order[0] for turn in later.turns for order in turn.orders}


def test_a_record_of_version_3_has_the_plan(sample):
    planned = read(sample.parents[1] / "format-3" / "plan.jsonl")
    verify(planned)
    assert planned.turns[0].plan[0].instructed
    assert {why.influence for turn in planned.turns for why in turn.reasons} >= {"followed", "related"}


def test_a_number_that_was_ignored_stays_ignored_though_an_action_now_has_it(sample, tmp_path):
    def add(action):
        def edit(lines):
            unit = next(order[1] for order in lines[1]["orders"] if order[0] == "found")
            lines[1]["orders"].insert(0, [action, unit, 0, 0])

        return read(edited(sample, tmp_path / "record", edit))

    verify(add(int(Action.DISBAND)))
    with pytest.raises(Mismatch):
        verify(add("disband"))


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda lines: lines[-1].update(outcome="win"), "outcome the record has 'win'"),
        (lambda lines: lines[-1].update(digest="0" * 32), "digest"),
        (lambda lines: lines[-1].update(score=99), "final scores"),
        (lambda lines: lines[-1].update(turns=3), "number of turns"),
        (lambda lines: lines[2].update(scores=[9, 0]), "scores after turn 2"),
        (lambda lines: lines[1].update(orders=[]), "scores after turn 1"),
        (lambda lines: lines[4]["orders"].append(["rates", 0, 60, 0]), "digest"),
        (lambda lines: lines[0]["settings"].update(opponent="hard"), "record has"),
        (lambda lines: lines[0]["settings"].update(seed=2), "record has"),
        (lambda lines: lines[0]["settings"].update(turns=3), "ends after 3 turns"),
        (lambda lines: lines.pop(2), "the turn after 1 played"),
        (lambda lines: lines.pop(), "no result"),
    ],
)
def test_a_false_claim_is_found(sample, tmp_path, edit, cause):
    with pytest.raises(Mismatch, match=cause):
        verify(read(edited(sample, tmp_path / "record", edit)))


def test_a_changed_ruleset_travels_in_the_record(tmp_path):
    folder = shutil.copytree(data_folder() / "classic", tmp_path / "my rules")
    units = folder / "units.ruleset"
    units.write_text(units.read_text().replace("pop_cost      = 1", "pop_cost      = 2"))
    (folder / "diary.txt").write_text("private")
    record(tmp_path / "record", ruleset=str(folder), turns=2)
    expected = units.read_bytes()
    shutil.rmtree(folder)
    game = read(tmp_path / "record")
    assert game.game.ruleset == "my rules" and "diary.txt" not in game.header.ruleset
    assert lzma.decompress(game.header.ruleset["units.ruleset"]) == expected
    verify(game)


def packed(content):
    return base64.b64encode(lzma.compress(content)).decode()


@pytest.mark.parametrize(
    ("name", "files", "cause"),
    [
        ("mine", {"../game.ruleset": packed(b"")}, "cannot name one of its files"),
        ("..", {"game.ruleset": packed(b"")}, "cannot name one of its files"),
        ("mine", {"game.ruleset": base64.b64encode(b"not packed at all").decode()}, "cannot unpack"),
        ("mine", {"game.ruleset": packed(bytes(2**21))}, "larger than 1 MB"),
        (str(data_folder() / "classic"), None, "lacks its ruleset"),
    ],
)
def test_a_ruleset_comes_from_the_record_alone(sample, tmp_path, monkeypatch, name, files, cause):
    def edit(lines):
        lines[0]["settings"]["ruleset"], lines[0]["ruleset"] = name, files

    monkeypatch.setattr(saves, "MAX_BYTES", 2**20)
    with pytest.raises(InputError, match=cause):
        verify(read(edited(sample, tmp_path / "record", edit)))


def test_a_damaged_save_is_refused_as_the_records(conquest, tmp_path):
    damaged = edited(conquest, tmp_path / "record", lambda lines: lines[0].update(save=packed(b"nonsense")))
    with pytest.raises(InputError, match="cannot load the record's save: it is not a Freeciv save"):
        verify(read(damaged))
