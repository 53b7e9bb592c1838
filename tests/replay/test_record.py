"""Writing and reading records."""

import io
import json
import re
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from replay_kit import SETTLE, Raider, edited, record

from civreader.errors import InputError
from civreader.match import Match
from civreader.replay import playback
from civreader.replay import record as records
from civreader.replay.record import read
from civreader.replay.recorder import Recorder
from civreader.settings import GameSettings, SearchSettings
from civreader.world import Action


def test_the_sample_reads(sample):
    game = read(sample)
    assert (game.agent, game.seed, game.game) == ("replay_kit:Raider", 1, GameSettings(turns=4, engine="3.0"))
    assert [turn.turn for turn in game.turns] == [1, 2, 3, 4]
    assert game.turns[0].orders == [("found", 102, 392, 0), ("found", 107, 392, 0)]
    assert (game.ending.outcome, game.ending.turns) == ("undecided", 4)


def test_a_sentence_is_stored_once_and_the_best_alternatives_are_kept(tmp_path):
    record(tmp_path / "record", turns=3)
    assert (tmp_path / "record").read_text().count("Settle early") == 1
    game = read(tmp_path / "record")
    whys = [why for turn in game.turns for why in turn.reasons if why.actor == "Settlers"]
    assert len(whys) > 2 and {game.sentences[why.sentence].text for why in whys} == {SETTLE.text}
    assert [order for order, _ in whys[0].alternatives] == [f"wait {turns}" for turns in range(1, 8)]
    assert whys[0].others == 2


class Odd(Raider):
    """Gives an order that is none, values that are no numbers, and on every other turn no orders at all."""

    def act(self, game):
        orders = super().act(game)
        orders.given[orders.count] = (999, -5, 2**31 - 1, 0)
        orders.given[orders.count + 1] = (Action.EXPLORE, game.world().units[4].id, 0, 0)
        orders.count += 2
        for reason in self.said:
            reason.value = np.float32("nan")
        return orders if game.turn % 2 else None


def test_odd_orders_and_values_still_make_a_true_record(tmp_path):
    record(tmp_path / "record", Odd(), turns=4)
    game = read(tmp_path / "record")
    assert (999, -5, 2**31 - 1, 0) in game.turns[0].orders
    assert game.turns[0].reasons[0].value is None and game.turns[1].orders is None
    playback.verify(game)


def test_a_record_does_not_say_where_its_files_were(conquest, tmp_path):
    assert read(conquest).header.settings["load"] == "siège.sav"
    match = Match(
        agent="replay_kit:Raider",
        seed=1,
        game=GameSettings(),
        search=SearchSettings(manual=tmp_path / "a.pdf"),
    )
    file = io.BytesIO()
    Recorder(file, match, match.start()[0])
    assert json.loads(file.getvalue())["settings"]["manual"] == "a.pdf"


def test_a_record_cut_anywhere_keeps_its_whole_turns(sample, tmp_path):
    content = sample.read_bytes()
    for length in range(content.index(b"\n"), len(content) - 1, 7):
        (tmp_path / "cut").write_bytes(content[:length])
        game = read(tmp_path / "cut")
        assert game.ending is None
        assert game.turns == read(sample).turns[: content[: length + 1].count(b"\n") - 1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_saved_on_windows_reads_the_same(sample, tmp_path, encoding):
    (tmp_path / "copy").write_bytes(f"{sample.read_text()}\n".replace("\n", "\r\n").encode(encoding))
    assert read(tmp_path / "copy") == read(sample)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda lines: lines[0].update(version=4, novelty=1), "version 4, newer than version 3"),
        (lambda lines: lines[0].update(format="other"), "not a civreader record"),
        (lambda lines: lines.pop(0), "not a civreader record"),
        (lambda lines: lines[0]["settings"].update(seed=-1), "line 1.*seed"),
        (lambda lines: lines[0]["settings"].update(opponent="god"), "line 1.*opponent"),
        (lambda lines: lines[0]["settings"].update(load=__file__), "line 1.*began from a save"),
        (lambda lines: lines[1].update(orders=[["fly", 1, 2, 3]]), "line 2.*unknown action"),
        (lambda lines: lines[1].update(orders=[["go", 2**31, 2, 3]]), "line 2.*orders"),
        (lambda lines: lines[1].pop("sentences"), "line 2.*sentence 0"),
        (lambda lines: lines[2].update(plan=[{"directive": "Buy.", "sentence": 9}]), "line 3.*sentence 9"),
        (lambda lines: lines[2].update(extra=1), "line 3.*extra"),
        (lambda lines: lines[2].pop("scores"), "line 3.*scores"),
        (lambda lines: lines[-1].update(outcome="triumph"), "line 6.*outcome"),
        (lambda lines: lines.append(lines[1]), "line 7.*after the result"),
    ],
)
def test_damage_is_refused_by_name(sample, tmp_path, edit, cause):
    with pytest.raises(InputError, match=cause):
        read(edited(sample, tmp_path / "record", edit))


def test_what_is_no_record_is_refused(sample, tmp_path, monkeypatch):
    header, first, rest = sample.read_bytes().split(b"\n", 2)
    contents = {
        "is empty": b"\n",
        "not text": b"\xfd7zXZ\xff",
        "line 2": b"\n".join([header, first[:40], rest]),
    }
    for cause, content in contents.items():
        (tmp_path / "record").write_bytes(content)
        with pytest.raises(InputError, match=cause):
            read(tmp_path / "record")
    for path, cause in {tmp_path: "not a file", tmp_path / "absent": "No such file"}.items():
        with pytest.raises(InputError, match=cause):
            read(path)
    monkeypatch.setattr(records, "MAX_BYTES", 100)
    with pytest.raises(InputError, match="larger than"):
        read(sample)


@given(st.data())
def test_any_changed_value_reads_or_is_refused(sample, tmp_path, data):
    content = sample.read_bytes()
    token = data.draw(st.sampled_from(list(re.finditer(rb'"\w+"|-?\d+|null', content))))
    values = st.sampled_from([b"null", b"[]", b"{}", b"1e999", b'"\\ud800"', b"true", b"-1", b"[" * 9999])
    other = data.draw(values | st.binary(max_size=4))
    (tmp_path / "record").write_bytes(content[: token.start()] + other + content[token.end() :])
    with suppress(InputError):
        assert len(read(tmp_path / "record").turns) == 4


@given(st.data())
def test_a_damaged_record_reads_or_is_refused(sample, tmp_path, damaged, data):
    (tmp_path / "record").write_bytes(data.draw(damaged(sample.read_bytes())))
    try:
        assert len(read(tmp_path / "record").turns) <= 4
    except InputError as error:
        assert str(tmp_path / "record") in str(error)
