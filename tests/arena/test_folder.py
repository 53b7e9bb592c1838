import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from arena_kit import line, record, recorded
from hypothesis import given
from hypothesis import strategies as st

from civreader.arena import records
from civreader.arena.folder import Folder, Results, read
from civreader.arena.plan import Plan
from civreader.arena.records import parse
from civreader.arena.report import summarise
from civreader.errors import InputError
from civreader.settings import GameSettings, SearchSettings

PLAN = Plan(agents=["a"], games=2)


@pytest.fixture
def out(tmp_path):
    return record(tmp_path / "my résults", [line("a", 1), line("a", 2)])


def test_a_cut_anywhere_in_the_last_line_loses_that_game_alone(out):
    whole = (out / "games.jsonl").read_bytes()
    for cut in [*range(whole.index(b"\n"), len(whole) - 1, 13), len(whole) - 2]:
        (out / "games.jsonl").write_bytes(whole[:cut])
        with Folder(out, PLAN) as folder:
            assert [game.seed for game in folder.games] == [1]
            folder.append(line("a", 2))
        assert (out / "games.jsonl").read_bytes() == whole


def test_a_last_line_that_lacks_only_its_newline_is_kept(out):
    (out / "games.jsonl").write_bytes((out / "games.jsonl").read_bytes()[:-1])
    record(out, [line("a", 3)])
    assert [game["seed"] for game in recorded(out)] == [1, 2, 3]


def test_reading_passes_over_a_torn_line_and_changes_nothing(out):
    torn = (out / "games.jsonl").read_bytes() + b'{"vers\0\0\0'
    (out / "games.jsonl").write_bytes(torn)
    assert len(read(out).games["a"]) == 2
    assert (out / "games.jsonl").read_bytes() == torn


def test_files_saved_on_windows_read_the_same(out):
    before = read(out)
    for file in out.iterdir():
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert read(out) == before


@pytest.mark.parametrize(
    ("file", "old", "new", "reason"),
    [
        ("games.jsonl", '"seed":1', '"seed', "line 1, is not JSON"),
        ("games.jsonl", '"seed":2', '"seed', "line 2, is not JSON"),
        ("arena.json", '"turns": 100', '"turns": NaN', "arena.json is damaged"),
        ("games.jsonl", '"seed":2', '"seed":1', "line 2, repeats seed 1"),
        ("games.jsonl", '"seed":2', '"seed":"2"', "line 2, is not a game"),
        ("games.jsonl", '"version":2', '"version":3', "arena format version 3"),
        ("arena.json", '"version": 2', '"version": 7', "arena format version 7"),
        ("arena.json", '"entries"', '"entr', "arena.json is damaged"),
    ],
)
def test_damage_and_newer_formats_are_refused_and_left_alone(out, file, old, new, reason):
    text = (out / file).read_text().replace(old, new)
    (out / file).write_text(text)
    with pytest.raises(InputError, match=reason):
        read(out)
    with pytest.raises(InputError, match=reason):
        record(out, [line("a", 3)])
    assert (out / file).read_text() == text


def test_games_saved_as_utf_16_are_refused_and_left_alone(out):
    (out / "games.jsonl").write_text((out / "games.jsonl").read_text(), encoding="utf-16")
    with pytest.raises(InputError, match="not UTF-8"):
        record(out, [line("a", 3)])
    assert (out / "games.jsonl").read_text(encoding="utf-16").count("\n") == 2


def test_a_full_disk_costs_one_game(out, full_disk):
    room = (out / "games.jsonl").stat().st_size + 20
    with pytest.raises(OSError, match=r"games\.jsonl"), Folder(out, PLAN) as folder, full_disk(room):
        folder.append(line("a", 3))
    record(out, [line("a", 3)])
    assert [game["seed"] for game in recorded(out)] == [1, 2, 3]


def test_a_folder_never_outgrows_what_can_be_read(out, monkeypatch):
    monkeypatch.setattr(records, "MAX_BYTES", (out / "games.jsonl").stat().st_size)
    with pytest.raises(InputError, match="past the limit"):
        record(out, [line("a", 3)])
    assert len(read(out).games["a"]) == 2


@given(st.sampled_from(["arena.json", "games.jsonl"]), st.data())
def test_a_damaged_folder_gives_a_report_or_a_refusal(out, damaged, name, data):
    whole = (out / name).read_bytes()
    try:
        (out / name).write_bytes(data.draw(damaged(whole)))
        report = json.loads(json.dumps(summarise(read(out)), allow_nan=False))
        assert sum(row["games"] for row in report["agents"].values()) <= 2
    except InputError as error:
        assert name in str(error)
    finally:
        (out / name).write_bytes(whole)


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=4,
)


@given(st.sampled_from(["version", *line("a", 1)]), ANY_JSON)
def test_any_edited_line_gives_a_report_or_a_refusal(key, value):
    lines = [{"version": 1, **line("a", 1)}, {"version": 1, **line("a", 2), key: value}]
    with suppress(InputError):
        games, _ = parse("\n".join(map(json.dumps, lines)).encode(), Path("games.jsonl"))
        json.dumps(summarise(Results({}, {"a": games})), allow_nan=False)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"game": GameSettings(turns=5)}, "turns 100 there, 5 here"),
        ({"game": GameSettings(opponent="hard")}, 'opponent null there, "hard" here'),
        ({"search": SearchSettings(depth=3)}, "depth 20 there, 3 here"),
        ({"rollouts": [100]}, r"rollouts \[500\] there, \[100\] here"),
        ({"retrievers": ["bm25"]}, "retriever .*learned.* there, .*bm25.* here"),
        ({"first_seed": 0}, "first_seed 100000 there, 0 here"),
    ],
)
def test_other_settings_are_refused_by_name(out, change, reason):
    with pytest.raises(InputError, match=reason):
        record(out, [], replace(PLAN, **change))


def test_a_run_may_gain_agents_games_budgets_and_threads(out):
    wider = Plan(agents=["b"], games=9, rollouts=[100, 500], search=SearchSettings(threads=3))
    record(out, [line("b", 1), line("b", 1, rollouts=100)], wider)
    assert list(read(out).games) == ["a@500", "b@100", "b@500"]


def test_a_manual_is_known_by_its_content(tmp_path):
    def resume(manual, seed):
        record(tmp_path / "out", [line("a", seed)], replace(PLAN, search=SearchSettings(manual=manual)))

    manual = tmp_path / "manual.txt"
    manual.write_text("Build cities.")
    resume(manual, 1)
    manual = manual.rename(tmp_path / "moved.txt")
    resume(manual, 2)
    manual.write_text("Build roads.")
    with pytest.raises(InputError, match='manual "content:'):
        resume(manual, 3)


def test_a_second_writer_is_refused_until_the_first_has_gone(tmp_path):
    with Folder(tmp_path, PLAN) as first:
        with pytest.raises(InputError, match="another arena is writing"):
            record(tmp_path, [line("a", 2)])
        first.begin()
        first.append(line("a", 1))
    record(tmp_path, [line("a", 2)])
    assert len(recorded(tmp_path)) == 2


@pytest.mark.parametrize("name", ["record.jsonl", "games.jsonl"])
def test_a_folder_of_other_results_is_refused(tmp_path, name):
    (tmp_path / name).write_text("precious")
    with pytest.raises(InputError, match=f"holds {name} but no arena.json"):
        record(tmp_path, [line("a", 1)])
    assert [file.read_text() for file in tmp_path.iterdir()] == ["precious"]
