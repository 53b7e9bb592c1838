import random
from math import log

import bm25s
import numpy as np
import pytest

from civreader.errors import InputError
from civreader.manual import Sentence
from civreader.manual.terms import keywords
from civreader.retrieval import retriever
from civreader.retrieval.corpus import read_corpus, read_topics
from civreader.retrieval.measures import evaluate
from civreader.retrieval.postings import Postings
from civreader.retrieval.trec import make_run, read_judgments

NAMES = ["tfidf", "bim", "bm25", "clustered"]
TEXTS = ("town river river", "town hill", "town river mine", "town sea", "town hill")


def ids(hits):
    return [hit.sentence.id for hit in hits]


def random_texts(count, seed):
    dice = random.Random(seed)
    return [
        " ".join(f"w{int(dice.paretovariate(0.7))}" for _ in range(dice.randrange(12))) for _ in range(count)
    ]


def test_tfidf_and_bim_are_the_published_formulas(manual):
    query = "River river MINE town"
    expected = [(1 + log(2)) * log(5 / 2), 0, log(5 / 2) + log(5), 0, 0]
    assert retriever("tfidf", manual(*TEXTS)).scores(query) == pytest.approx(expected)
    assert retriever("bim", manual(*TEXTS)).scores(query) == pytest.approx(
        [log(1.5), 0, log(1.5) + log(4), 0, 0]
    )


def test_bm25_agrees_with_bm25s(manual):
    texts = random_texts(200, seed=1)
    rival = bm25s.BM25(k1=1.2, b=0.75)
    rival.index([keywords(text) for text in texts], show_progress=False)
    ours = retriever("bm25", manual(*texts))
    for query in (["w1"], ["w2", "w5", "w9"]):
        assert ours.scores(" ".join(query)) == pytest.approx(rival.get_scores(query), rel=1e-5)


def test_bm25_reads_stems_and_the_nearest_heading():
    sentences = [Sentence(1, "Stores grain.", "Buildings > Silo"), Sentence(2, "The walls.")]
    bm25 = retriever("bm25", sentences)
    assert ids(bm25.search("the silos")) == [1]
    assert ids(bm25.search("buildings")) == []


def test_clustered_finds_a_sentence_by_its_neighbours_words(manual):
    ships = [f"ships sail sea harbour s{index}" for index in range(7)] + ["ships sail sea storm"]
    farms = [f"farms grow wheat field f{index}" for index in range(8)]
    # Mixed, so that the clusters have to be found, and not just taken from the order.
    texts = ships[:5] + farms[:3] + ships[5:] + farms[3:]
    found = [hit.sentence.text for hit in retriever("clustered", manual(*texts)).search("storm", 16)]
    assert found[0] == ships[-1]
    assert sorted(found) == sorted(ships)


@pytest.mark.parametrize("name", NAMES)
def test_edges(manual, name):
    found = retriever(name, manual(*TEXTS))
    assert found.search("") == found.search("zebra") == found.search("?!") == []
    assert sorted(ids(found.search("town", 10**12))) == [1, 2, 3, 4, 5]
    assert np.isfinite(found.scores("town")).all()
    assert ids(found.search("hill", 2)) == [2, 5]
    assert ids(found.search("hill", 1)) == [2]
    assert found.scores_many([]).shape == (0, 5)
    with pytest.raises(InputError, match="k must be at least 1"):
        found.search("hill", 0)


@pytest.mark.parametrize("name", NAMES)
def test_empty_documents(manual, name):
    assert ids(retriever(name, manual("", "river", "")).search("river", 1)) == [2]
    assert retriever(name, manual("", "")).search("river") == []


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("k", [1, 7, 500])
def test_a_batch_gives_what_single_queries_give(manual, monkeypatch, name, k):
    monkeypatch.setattr("civreader.retrieval.lexical.FEWEST_COMPILED", 1)
    monkeypatch.setattr("civreader.retrieval.batch._SCORES_A_CALL", 1_000)
    found, queries = retriever(name, manual(*random_texts(150, seed=2))), random_texts(40, seed=3)
    for query, indices, scores in zip(queries, *found.search_many(queries, k), strict=True):
        batch = [(index + 1, score) for index, score in zip(indices, scores, strict=True) if index >= 0]
        assert batch == [(hit.sentence.id, hit.score) for hit in found.search(query, k)]


def test_a_run_made_a_few_topics_at_a_time_is_the_same(manual, monkeypatch):
    bm25, topics = retriever("bm25", manual(*TEXTS)), {"a": "river", "b": "zebra", "c": "sea"}
    monkeypatch.setattr("civreader.retrieval.trec._RESULTS_AT_ONCE", 5)
    run = make_run(bm25, "12345", topics, 5)
    assert {topic: list(found) for topic, found in run.items()} == {"a": ["1", "3"], "b": [], "c": ["4"]}


def test_an_index_is_cached_by_content(manual, monkeypatch):
    expected = retriever("bm25", manual(*TEXTS)).search("river")
    assert ids(retriever("bm25", manual("sea", *TEXTS[1:])).search("river")) == [3]
    monkeypatch.delattr(Postings, "count")
    assert retriever("bm25", manual(*TEXTS)).search("river") == expected


def test_a_damaged_or_unwritable_cache_changes_nothing(manual, cache, write, monkeypatch):
    expected = retriever("bm25", manual(*TEXTS)).search("river")
    [file] = cache.rglob("*.npz")
    whole = file.read_bytes()
    for damaged in (b"", whole[:300], whole[:200] + bytes(40) + whole[240:], b"junk" * 50):
        file.write_bytes(damaged)
        assert retriever("bm25", manual(*TEXTS)).search("river") == expected
    monkeypatch.setenv("CIVREADER_CACHE", str(write("a file, not a folder")))
    assert retriever("bm25", manual(*TEXTS)).search("river") == expected


def test_an_unknown_name_is_refused(manual):
    with pytest.raises(InputError, match="unknown retriever 'grep': choose from tfidf"):
        retriever("grep", manual(*TEXTS))


def test_vaswani(outside_data):
    folder = outside_data / "vaswani"
    corpus, topics = read_corpus(folder / "doc-text.trec"), read_topics(folder / "query-text.trec")
    judgments = read_judgments(folder / "qrels")

    def measured(name):
        values = evaluate(judgments, make_run(retriever(name, corpus.sentences), corpus.names, topics, 1000))
        return values["map"].mean(), values["ndcg_cut_10"].mean()

    assert measured("tfidf") == pytest.approx((0.1864, 0.3210), abs=0.0005)
    assert measured("bim") == pytest.approx((0.1926, 0.3355), abs=0.0005)
    assert measured("bm25")[0] > 0.28


def test_plain_strings_are_sentences():
    [hit] = retriever("bm25", (text for text in ["Walls hold.", "Farms feed."])).search("feeding")
    assert (hit.sentence.id, hit.sentence.text) == (2, "Farms feed.")


@pytest.mark.parametrize("sentences", ["Walls hold.", None, [b"Walls"], {"id": "text"}])
def test_what_is_no_list_of_sentences_is_refused(sentences):
    with pytest.raises(InputError, match="not a"):
        retriever("bm25", sentences)


def test_one_query_is_not_taken_for_many():
    with pytest.raises(InputError, match="list of queries"):
        retriever("bm25", ["Walls hold."]).search_many("walls")
