import pytest

from civreader.engine import Game
from civreader.errors import InputError
from civreader.retrieval.trec import read_judgments
from civreader.study import collection
from civreader.study.needs import Moment, read_needs


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CIVREADER_CACHE", str(tmp_path))


def test_the_judgments_still_fit_the_default_manual():
    corpus, needs = collection.judged_corpus(), read_needs()
    judgments = read_judgments(collection.JUDGMENTS)
    assert len(needs) >= 60
    assert list(judgments) == [need.id for need in needs]
    assert {name for grades in judgments.values() for name in grades} <= set(corpus.names)
    runs = collection.runs(corpus, needs, ["tfidf", "bim", "bm25", "clustered"], warn=pytest.fail)
    for name, run in runs.items():
        unjudged = [(query, found) for query in run for found in run[query] if found not in judgments[query]]
        assert not unjudged, f"{name} has changed: grade its new results with manual judge"


def test_another_manual_is_refused(monkeypatch):
    sentences = collection.default_manual()
    monkeypatch.setattr(collection, "default_manual", lambda: sentences[1:])
    with pytest.raises(InputError, match="not the one that the study judged"):
        collection.judged_corpus()


def test_a_needs_position_is_saved_and_is_the_one_described(tmp_path):
    needs = read_needs()
    assert all(isinstance(need.game, Moment) and need.position for need in needs)
    need = next(
        need for need in needs if need.position.startswith("Five small cities under Despotism with 47 gold")
    )
    save = need.save(tmp_path)
    ours = save.read_text().partition("[player0]")[2].partition("[player1]")[0].splitlines()
    assert {"ncities=5", 'government_name="Despotism"', "gold=47"} <= set(ours)
    assert Game.load(save).turn == 30


def test_ones_own_needs_may_name_a_save(tmp_path):
    (tmp_path / "needs.csv").write_text("id,question,save\na,Where next?,mine.sav\nb,Why?,\n")
    assert [need.save(tmp_path) for need in read_needs(tmp_path / "needs.csv")] == [
        tmp_path / "mine.sav",
        None,
    ]
    (tmp_path / "needs.csv").write_text("id,question,scenario,seed,turn\na,Why?,moon,1,1\n")
    with pytest.raises(InputError, match="line 2: unknown scenario 'moon'"):
        read_needs(tmp_path / "needs.csv")
