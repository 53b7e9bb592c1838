import csv
import importlib.metadata
import json
import shutil
from dataclasses import replace

import pytest
from arena_kit import HERE, line, record
from markdown_it import MarkdownIt
from matplotlib.figure import Figure
from scipy import stats

from civreader.arena import plots
from civreader.arena.folder import read
from civreader.arena.plan import Plan
from civreader.arena.report import summarise
from civreader.cli import main
from civreader.errors import InputError
from civreader.settings import GameSettings, SearchSettings

NASTY = "=1+1 [bold]|*x* $\\frac$ <b>\x1b[2J"


def report_of(out, lines):
    return summarise(read(record(out, lines)))


def test_a_worked_summary(tmp_path):
    games = [
        line("a", 1, "win", score=80, turns=1),
        line("a", 2, "loss", score=5, turns=3, scores=[[0, 0], [20, 10], [5, 10]]),
        line("a", 3, score=20, turns=2),
        line("a", 4, "failed", error="boom"),
    ]
    report = report_of(tmp_path, games)
    row = report["agents"]["a"]
    assert [row[key] for key in ("games", "wins", "losses", "undecided", "failed")] == [4, 1, 1, 1, 1]
    assert row["win_rate"] == 0.25
    assert row["interval"] == tuple(stats.binomtest(1, 4).proportion_ci(method="wilson"))
    assert row["score_ratio"] == pytest.approx(2)
    assert row["score_ratio_by_turn"] == pytest.approx([16 ** (1 / 3), 32 ** (1 / 3), 2], abs=1e-4)
    assert (row["turns_to_conquest"], row["seconds_per_turn"]) == (1, 0.5)
    assert report["failures"] == [{"agent": "a", "seed": 4, "error": "boom"}]


def test_pairs_use_shared_seeds_and_are_corrected(tmp_path):
    games = [line("a", seed, "win") for seed in range(9)]
    games += [line("b", seed, "loss") for seed in range(8)] + [line("c", seed) for seed in range(6)]
    ab, ac, bc = report_of(tmp_path, games)["pairs"]
    assert [(pair["a"], pair["b"], pair["games"]) for pair in (ab, ac, bc)] == [
        ("a", "b", 8),
        ("a", "c", 6),
        ("b", "c", 6),
    ]
    assert (ab["difference"], bc["difference"]) == (1, 0)
    assert ab["interval"][0] > 0 > bc["interval"][0]
    assert ab["p_uncorrected"] == stats.binomtest(8, 8).pvalue
    assert [ab["p"], ac["p"], bc["p"]] == pytest.approx([3 * 2 / 256, 2 * 2 / 64, 1])
    assert (bc["ahead"], bc["behind"], bc["standing_p"]) == (0, 6, pytest.approx(2 * 2 / 64))


@pytest.mark.parametrize(
    ("a", "b", "ahead"),
    [
        (("win", 1), ("undecided", 99), 1),
        (("undecided", 11), ("undecided", 10), 1),
        (("undecided", 1), ("loss", 99), 1),
        (("undecided", 1), ("failed", 99), 1),
        (("win", 99), ("win", 1), 0),
        (("loss", 99), ("loss", 1), 0),
    ],
)
def test_standing(tmp_path, a, b, ahead):
    games = [line("a", 1, a[0], score=a[1]), line("b", 1, b[0], score=b[1], error="")]
    (pair,) = report_of(tmp_path, games)["pairs"]
    assert (pair["ahead"], pair["behind"]) == (ahead, 0)


def test_the_stored_sample_of_format_1_opens(capsys):
    assert main(["arena", "report", str(HERE / "format-1"), "--json"]) == 0
    agents = json.loads(capsys.readouterr().out)["agents"]
    assert {name: (row["games"], row["failed"]) for name, row in agents.items()} == {
        "random": (2, 0),
        "arena_kit:Unruly": (2, 2),
    }


@pytest.mark.parametrize(("sample", "engine"), [("format-1", "3.0"), ("format-2", "3.2")])
def test_a_folder_names_its_engine_and_one_of_format_1_means_3_0(sample, engine, capsys):
    assert main(["arena", "report", str(HERE / sample), "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["settings"]["engine"], report["agents"]["random"]["games"]) == (engine, 2)


def test_a_duels_report_names_no_variant_manual(capsys):
    assert main(["arena", "report", str(HERE / "format-2"), "--markdown"]) == 0
    text = capsys.readouterr().out
    assert "scenario duel" in text and "variant manual" not in text


def test_piped_tables_keep_each_row_on_one_line(tmp_path, capsys):
    name = "examples.search:AnAgentWithALongName"
    record(tmp_path, [line(name, 1, "win"), line(name, 2, "win")])
    assert main(["arena", "report", str(tmp_path)]) == 0
    rows = [row for row in capsys.readouterr().out.splitlines() if row.startswith(name)]
    assert len(rows) == 2 and all("100% (34% to 100%)" in row for row in rows)


def test_names_and_errors_stay_text_everywhere(tmp_path, capsys):
    record(tmp_path, [line(NASTY, 1, "failed", error=NASTY), line("_b", 1, "win")])
    spelled = NASTY.replace("\x1b", "\\x1b")

    assert main(["arena", "report", str(tmp_path), "--write"]) == 0
    shown = capsys.readouterr().out
    assert "[bold]|*x*" in shown and "\x1b" not in shown
    with (tmp_path / "games.csv").open() as file:
        failed, won = csv.DictReader(file)
    assert (failed["agent"], failed["error"], failed["score"]) == (f"'{spelled}", f"'{spelled}", "")
    assert (won["agent"], won["score"]) == ("_b", "10")
    with (tmp_path / "pairs.csv").open() as file:
        (pair,) = csv.DictReader(file)
    assert (pair["difference"], pair["interval_low"]) == ("-1.0", "-1.0")
    assert json.loads((tmp_path / "report.json").read_text())["agents"]["_b"]["wins"] == 1
    assert [file.read_bytes()[:4] for file in tmp_path.glob("*.png")] == [b"\x89PNG"] * 4

    assert main(["arena", "report", str(tmp_path), "--markdown"]) == 0
    tokens = MarkdownIt().enable("table").parse(capsys.readouterr().out)
    cells = ["".join(part.content for part in token.children) for token in tokens if token.children]
    assert cells[-3:] == [spelled, "1", spelled]


def test_plots_draw_the_reports_numbers(tmp_path):
    games = [line("a", 1, "win", rollouts=100, turns=4), line("a", 2, rollouts=100, turns=6)]
    games += [line("a", 1, "win", score=30), line("a", 2, "win", score=30)]
    results = read(record(tmp_path, games, Plan(agents=["a"], games=2, rollouts=[100, 500])))

    def curves(plot):
        axes = Figure().add_subplot()
        plot(axes, results, summarise(results))
        return [curve.get_xydata().tolist() for curve in axes.lines]

    assert [[0.5, 1], [0.2, 0.5]] in curves(plots.search_time)
    assert [[0, 0], [4, 0.5], [6, 0.5]] in curves(plots.conquests)
    assert [[1, 3], [2, 3]] in curves(plots.score_ratio)
    assert [[0.5, 0]] in curves(plots.win_rates)


def test_first_places_count_failed_games_against_an_agent(tmp_path):
    games = [line("a", 1, score=11), line("a", 2, score=9), line("a", 3, "failed", error="boom")]
    row = report_of(tmp_path, games)["agents"]["a"]
    assert (row["firsts"], row["first_rate"]) == (1, 1 / 3)
    assert row["first_interval"] == tuple(stats.binomtest(1, 3).proportion_ci(method="wilson"))


def test_a_folder_of_format_1_goes_on_with_todays_defaults(tmp_path):
    out = shutil.copytree(HERE / "format-1", tmp_path / "out")
    header = json.loads((out / "arena.json").read_text())
    header["settings"]["civreader"] = importlib.metadata.version("civreader")
    (out / "arena.json").write_text(json.dumps(header))
    plan = Plan(agents=["random"], games=3, game=GameSettings(turns=3), search=SearchSettings(sight="full"))
    with pytest.raises(InputError, match=r'set \[\] there, \["huts=1"\] here'):
        record(out, [], replace(plan, game=GameSettings(turns=3, set=("huts=1",))))
    assert len(read(record(out, [line("random", 100_002)], plan)).games["random"]) == 3


def test_an_agent_is_called_fair_only_if_every_game_of_its_was(tmp_path):
    fair = {"rollouts": 500, "retriever": "learned", "sight": "fair"}
    games = [line("a", 1, settings=fair), line("a", 2), line("b", 1, settings=fair)]
    assert report_of(tmp_path, games)["settings"]["sight"] == "full for a and fair for b"
