import importlib.util
import os
import sys

import pytest

from civreader.errors import InputError
from civreader.manual import Sentence, words
from civreader.manual.parse import parse

MODEL = os.environ.get("CIVREADER_TEST_PARSER") or "en_core_web_sm"
SENTENCES = [
    Sentence(1, "Build your city on a river."),
    Sentence(2, "Don't send sea-going Mech. Inf. (3/4 of them) to J.S. Bach's!"),
]


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CIVREADER_CACHE", str(tmp_path))


@pytest.mark.skipif(
    "CIVREADER_TEST_PARSER" not in os.environ and not importlib.util.find_spec(MODEL),
    reason="no spaCy model: install en_core_web_sm, or set CIVREADER_TEST_PARSER",
)
def test_a_parse_lines_up_with_the_words_and_is_cached(monkeypatch):
    parses = parse(SENTENCES, MODEL)
    assert [len(tokens) for tokens in parses] == [len(words(sentence.text)) for sentence in SENTENCES]
    build, your, city = parses[0][:3]
    assert (build.pos, build.parent, build.is_leaf) == ("VERB", -1, False)
    assert (your.parent, your.is_leaf) == (2, True)
    assert (city.pos, city.dependency, city.parent) == ("NOUN", "dobj", 0)
    assert all(
        -1 <= token.parent < len(parses[1]) and token.parent != at for at, token in enumerate(parses[1])
    )
    monkeypatch.setitem(sys.modules, "spacy", None)
    assert parse(SENTENCES, MODEL) == parses


def test_an_unknown_model_is_refused():
    pytest.importorskip("spacy")
    with pytest.raises(InputError, match="'no_such_model' is neither"):
        parse(SENTENCES, "no_such_model")


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(InputError, match=r"pip install 'civreader\[parse\]'"):
        parse(SENTENCES, MODEL)
