from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from civreader.errors import InputError
from civreader.retrieval import LearnedRelevance, retriever

STORED = (Path(__file__).with_name("format-1") / "relevance.json").read_text()


def test_scores_are_the_layers_logits(manual, write):
    sentences = manual("Settlers found cities, many cities.", "A river helps settlers.", "Ships sail.")
    learned = retriever("learned", sentences, weights=write(STORED))
    assert list(learned.scores("settlers")) == [2 + 0.25, 0.5 + 0.25, 0]
    assert list(learned.scores("ships sail")) == [0, 0.5, 2 * 0.25]
    assert learned.search("") == learned.search("zebra") == []


def test_weights_survive_saving(tmp_path):
    weights = LearnedRelevance(words={"café": -1.5}, pairs={"a": {"b": 0.1}}, overlap=3.0)
    weights.save(tmp_path / "weights.json")
    assert LearnedRelevance.load(tmp_path / "weights.json") == weights


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (STORED.replace('"version": 1', '"version": 2'), "civreader-relevance format version 2"),
        (STORED[:-9], "truncated"),
        ("[]", "not a file of relevance weights"),
        (STORED.replace("0.5", "NaN"), "malformed"),
        (STORED.replace("9", '"9"'), r"\$\.pairs"),
    ],
)
def test_bad_weights_are_refused(write, text, cause):
    with pytest.raises(InputError, match=cause):
        LearnedRelevance.load(write(text))


@given(st.data())
def test_damaged_weights_give_finite_scores_or_a_refusal(manual, tmp_path, damaged, data):
    (path := tmp_path / "relevance.json").write_bytes(data.draw(damaged(STORED.encode())))
    try:
        assert np.isfinite(
            retriever("learned", manual("A river city."), weights=path).scores("settler")
        ).all()
    except InputError as error:
        assert str(path) in str(error)


def test_the_weights_are_needed(manual):
    with pytest.raises(InputError, match="play --out"):
        retriever("learned", manual("a"))
