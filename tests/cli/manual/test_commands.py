import io
import json
import re
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from civreader import Game
from civreader.cli import main
from civreader.guide import default_manual
from civreader.retrieval import answering


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.setenv("CIVREADER_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    Path("m.md").write_text(
        "# Land\nDig [bold]mines[/bold] in hills. Farms need water.\n# Sea\nShips need water."
    )
    Path("topics.tsv").write_text("a\tmining hills\nb\twater for ships\nc\tzebra\n")
    Path("qrels").write_text("a 0 1 1\nb 0 2 1\n")


@pytest.fixture(autouse=True)
def without_embeddings(monkeypatch):
    """Embedding the default manual takes half a minute."""
    monkeypatch.setattr(answering, "MOST_EMBEDDED", 100)


@pytest.fixture
def manual(capsys):
    """Run a `manual` command that must succeed. Gives its output, parsed if it is JSON."""

    def manual(*arguments):
        assert main(["manual", *arguments]) == 0
        output = capsys.readouterr().out
        return json.loads(output) if "--json" in arguments else output

    return manual


def test_sentences(manual):
    last = {"id": 3, "text": "Ships need water.", "section": "Sea", "page": None}
    assert manual("sentences", "m.md", "--json")[-1] == last
    assert manual("sentences", "m.md").endswith("# Sea\n3\tShips need water.\n")
    assert manual("sentences", "--json") != manual("sentences", "--ruleset", "civ2", "--json")


def test_ask_marks_matches_and_keeps_text_as_text(manual):
    shown = manual("ask", "Where do I mine?", "--manual", "m.md")
    assert "1. Land, sentence 1" in shown
    assert "Dig [bold]*mines*[/bold] in hills." in shown
    assert [hit["id"] for hit in manual("ask", "water ships", "--manual", "m.md", "-k", "2", "--json")] == [
        3,
        2,
    ]
    assert manual("ask", "", "--json") == []


def test_the_facts_follow_the_help_and_leave_its_ids_alone(manual):
    help_only = manual("sentences", "--no-facts", "--json")
    assert len(help_only) == len(default_manual())
    whole = manual("sentences", "--json")
    assert whole[: len(help_only)] == help_only
    assert [found["id"] for found in whole] == list(range(1, len(whole) + 1))


def test_ask_answers_from_the_version_of_freeciv_that_wrote_a_save(manual, newest):
    Game.new(seed=1, engine=newest).save("my.sav")
    question = ("ask", "cultivating forest takes turns", "--retriever", "bm25", "-k", "1", "--json")
    [old], [saved], [asked] = (
        manual(*question, *more) for more in ([], ["--save", "my.sav"], ["--engine", newest])
    )
    assert saved == asked != old
    assert saved["text"].startswith("Cultivating")


def test_ask_answers_for_the_ruleset_and_the_settings_of_a_save(manual, capsys):
    Game.new(seed=1, ruleset="civ2civ3").save(save := Path("my.sav"))
    [hit] = manual("ask", "How much is a temple?", "--save", "my.sav", "-k", "1", "--json")
    assert (hit["ruleset"], hit["text"]) == ("civ2civ3", "Temple costs 30 shields to build.")
    save.write_text(re.sub(r'(?m)^"shieldbox",\d+|(?=^"gameseed",)', '"shieldbox",50,50\n', save.read_text()))
    assert main(["manual", "ask", "temple price", "--save", "my.sav", "-k", "1"]) == 0
    shown = capsys.readouterr()
    assert "costs 15 shields" in shown.out
    assert "Ruleset: civ2civ3, from my.sav" in shown.err


def test_ask_says_when_nothing_fits(capsys):
    assert main(["manual", "ask", "How do I knit a scarf for my city?", "--json"]) == 0
    shown = capsys.readouterr()
    assert shown.out == "[]\n"
    assert "never says: knit, scarf" in shown.err
    assert "nothing in the manual fits" in shown.err


def test_the_quiz_gives_the_results_reported(manual):
    reported = json.loads((Path(__file__).parents[3] / "results/retrieval/quiz.json").read_text())["rates"]
    assert manual("quiz", "--json")["rates"] == [row for row in reported if row["by"] == "words"]


def test_ask_loads_no_heavy_library():
    command = "manual ask walls --retriever clustered"
    code = f"import sys, civreader.cli as c; c.main({command.split()}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "Walls" in loaded
    assert not {"numba", "torch", "matplotlib", "onnxruntime"} & set(loaded.split())


def test_a_terminal_without_accents_is_no_crash(monkeypatch):
    Path("m.txt").write_text("Café.", encoding="utf-8")
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    command = [sys.executable, "-m", "civreader", "manual", "sentences", "m.txt"]
    assert subprocess.run(command, capture_output=True, check=True).stdout == b"1\tCaf\\xe9.\n"


def test_training_without_the_extra_says_how_to_install_it():
    code = (
        "import sys, civreader.cli as c; sys.modules['torch'] = None; sys.exit(c.main(['manual', 'train']))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 2
    assert "pip install 'civreader[lm]'" in done.stderr


def test_run_then_score(manual):
    Path("run").write_text(manual("run", "--corpus", "m.md", "--topics", "topics.tsv", "--retriever", "bm25"))
    rows = [line.split() for line in Path("run").read_text().splitlines()]
    assert [" ".join(row[:4]) for row in rows] == ["a Q0 1 1", "b Q0 3 1", "b Q0 2 2"]
    scored = manual("score", "qrels", "run", "run", "--judge", "qrels", "--json")
    assert scored["runs"][0]["map"] == 0.75
    assert {(pair["difference"], pair["p"]) for pair in scored["pairs"]} == {(0, 1)}
    assert scored["agreement"][0]["same_grade"] == 1
    assert "0.7500" in manual("score", "qrels", "run")


def test_ids_that_a_spreadsheet_changed_bring_a_warning(capsys):
    Path("run.csv").write_text("qid,docno,score\na,1.0,2\nb,2.0,1\n")
    assert main(["manual", "score", "qrels", "run.csv"]) == 0
    assert "it has 1.0, and the judgments have 1" in capsys.readouterr().err


def test_topics_are_matched_however_their_numbers_are_written(manual):
    Path("qrels").write_text("51 0 x 1\n2 0 y 1\n100 0 z 1\n")
    Path("run").write_text("051 Q0 x 1 1 t\nMB002 Q0 y 1 1 t\n100 Q0 z 1 1 t\n")
    assert manual("score", "qrels", "run", "--json")["runs"][0]["map"] == 1
    Path("run").write_text("7 Q0 x 1 1 t\n")
    assert main(["manual", "score", "qrels", "run"]) == 2


def test_every_file_is_read_in_the_encoding_given(manual):
    for name, text in {
        "c.tsv": "ż1\tżyto\n",
        "t.tsv": "ś\tżyto\n",
        "q": "ś 0 ż1 1\n",
        "r": "ś ż1 .5",
    }.items():
        Path(name).write_text(text, encoding="cp852")
    given = ("--encoding", "cp852", "--json")
    assert manual("sentences", "c.tsv", *given)[0]["text"] == "ż1 żyto"
    assert manual("ask", "zyto", "--manual", "c.tsv", *given)[0]["text"] == "ż1 żyto"
    assert list(manual("run", "--corpus", "c.tsv", "--topics", "t.tsv", *given)["ś"]) == ["ż1"]
    assert (
        manual("judge", "r", "--corpus", "c.tsv", "--topics", "t.tsv", "--out", "o", *given)[0]["id"] == "ż1"
    )
    assert manual("score", "q", "r", *given)["runs"][0]["map"] == 1


def test_judge_is_blind_saves_as_it_goes_and_resumes(manual, monkeypatch):
    Path("run").write_text("a Q0 1 1 9.5 secret\nb Q0 3 1 2 secret\nb Q0 2 2 1 secret\n")
    command = ("judge", "run", "--topics", "topics.tsv", "--corpus", "m.md", "--out", "mine")
    monkeypatch.setattr(sys, "stdin", io.StringIO("0\nb\n12\n2\ns\n"))
    shown = manual(*command)
    assert "mining hills" in shown
    assert "secret" not in shown
    assert Path("mine").read_text() == "a 0 1 2\n"
    assert [item["topic"] for item in manual(*command, "--json")] == ["b", "b"]
    monkeypatch.setattr(sys, "stdin", io.StringIO("1\n1\n"))
    assert "mining hills" not in manual(*command)
    assert sorted(Path("mine").read_text().splitlines()) == ["a 0 1 2", "b 0 2 1", "b 0 3 1"]


def test_ctrl_c_keeps_the_grades_given(monkeypatch):
    Path("run").write_text("a Q0 1 1 2 x\nb Q0 2 1 1 x\n")
    monkeypatch.setattr(sys, "stdin", Mock(readline=Mock(side_effect=["2\n", KeyboardInterrupt])))
    with pytest.raises(SystemExit, match="130"):
        sys.exit(main(["manual", "judge", "run", "--topics=topics.tsv", "--corpus=m.md", "--out=é b/mine"]))
    assert Path("é b/mine").read_text() == "a 0 1 2\n"


def test_judge_makes_the_questions_saved_game(manual, monkeypatch):
    Path("run").write_text("1 Q0 1 1 1 x\n")
    monkeypatch.setattr(sys, "stdin", io.StringIO("q\n"))
    assert "mine-saves/duel-seed1-turn1.sav" in manual("judge", "run", "--out", "mine")
    assert Path("mine-saves/duel-seed1-turn1.sav").exists()


def test_study(manual):
    result = manual("study", "--retriever", "tfidf", "--retriever", "bm25", "--plot", "study.svg", "--json")
    [gain] = [pair for pair in result["pairs"] if pair["measure"] == "ndcg_cut_10"]
    assert (gain["a"], gain["b"]) == ("bm25", "tfidf")
    assert gain["difference"] > 0
    assert [run["judged"] for run in result["runs"]] == [1, 1]
    assert "<svg" in Path("study.svg").read_text()


def test_train_then_ask(manual):
    pytest.importorskip("torch", reason="the extra lm is not installed")
    Path("m.txt").write_text("".join(f"Send {'a' * count} ship.\n" for count in range(1, 20)))
    trained = manual(
        "train", "--manual", "m.txt", "--epochs", "2", "--hidden", "8", "--plot", "p.png", "--json"
    )
    assert [entry["epoch"] for entry in trained["epochs"]] == [1, 2]
    assert Path("p.png").exists()
    ask = ("ask", "ship", "--manual", "m.txt", "--retriever", "lstm", "-k", "2", "--json")
    assert all(hit["text"].startswith("Send") for hit in manual(*ask))
    assert [hit["generated"] for hit in manual(*ask, "--generate")] == [True, True]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("sentences gone.txt", "gone.txt: no such file"),
        ("sentences m.md --ruleset civ2", "cannot go with another manual"),
        ("ask walls --save m.md", "not a Freeciv save"),
        ("ask walls --save m.md --manual m.md", "cannot go with another manual"),
        ("ask walls -k 0", "k must be at least 1"),
        ("ask walls --retriever grep", "grep"),
        ("ask walls --retriever learned", "needs weights"),
        ("ask walls --generate", "only the lstm"),
        ("run --topics qrels", "qrels, line 1: malformed"),
        ("score qrels", "at least one run"),
        ("score qrels topics.tsv", "topics.tsv, line 1: malformed"),
        ("train --epochs 0", "epochs must be"),
        ("study --plot study.doc", "must end in .png"),
        ("judge --out m.md", "m.md, line 2"),
        ("judge --out mine.jsonl", "choose a name such as mine.qrels"),
        ("judge --out mine --only 999", "no topic has the id '999'"),
    ],
)
def test_bad_input_exits_2_with_its_cause(capsys, arguments, cause):
    assert main(["manual", *arguments.split()]) == 2
    captured = capsys.readouterr()
    assert cause in captured.err
    assert not captured.out
