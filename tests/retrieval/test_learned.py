import pytest

from civreader.errors import InputError
from civreader.retrieval import LearnedRelevance, retriever

STORED = """{"format": "civreader-relevance", "version": 1,
"words": {"river": 0.5}, "pairs": {"settler": {"citi": 2, "absent": 9}}, "overlap": 0.25}"""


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
        (STORED.replace('"version": 1', '"version": 2'), "civreader-relevance version 2"),
        (STORED[:-9], "line 2: not JSON"),
        ("[]", "not a file of relevance weights"),
        (STORED.replace("0.5", "NaN"), "'words'"),
        (STORED.replace("9", '"9"'), "'pairs'"),
    ],
)
def test_bad_weights_are_refused(write, text, cause):
    with pytest.raises(InputError, match=cause):
        LearnedRelevance.load(write(text))


def test_the_weights_are_needed(manual):
    with pytest.raises(InputError, match="play --out"):
        retriever("learned", manual("a"))
