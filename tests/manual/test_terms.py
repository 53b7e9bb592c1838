import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from civreader.manual import Sentence, stems, terms, words
from civreader.manual.cache import terms_key
from civreader.retrieval import retriever


def test_words_and_stems():
    assert words("Mech. Inf.'s A_2, CAFÉ 3\xd73 km²") == [
        "mech",
        "inf",
        "s",
        "a",
        "2",
        "cafe",
        "3",
        "3",
        "km²",
    ]
    assert stems(["irrigation", "irrigate", "cities"]) == ["irrig", "irrig", "citi"]


@given(st.text("".join(map(chr, range(128))) + "\u2019\u2014\xa0"))
def test_english_words_are_the_runs_of_letters_and_digits(text):
    assert words(text) == re.findall("[a-z0-9]+", text.lower())


@given(st.text() | st.text("aZ9_ -.éİß²都ก\u0301\xa0\u200d\u093f"))
def test_each_word_is_one_piece_of_the_text(text):
    pieces = terms.pieces(text)
    assert "".join(pieces) == text
    assert [terms.folded(piece) for piece in pieces[1::2]] == words(text)


@pytest.mark.parametrize("name", ["tfidf", "bm25", "clustered"])
@pytest.mark.parametrize(
    ("query", "wrong", "right"),
    [
        ("cafe", "A cave.", "A Café."),
        ("cafe\u0301", "A cave.", "A cafe."),
        ("lodz", "Lod.", "Łódź."),
        ("STRASSE", "Strafe.", "Die Straße."),
        ("πολη", "Πολύ.", "Πόλη."),
        ("еж", "Уж.", "Ёж."),
        ("مدينة", "مدين", "مَدِينَة"),
        ("सेना", "सोना", "सेना"),
        ("士兵", "兵器和战士", "这座城市里有士兵"),
        ("がっこう", "かっこう", "がっこうへいく"),
        ("เมือง", "มือเงา", "สร้างเมืองใหม่"),
        ("성벽", "벽과 성", "성벽은 도시를 지킨다"),
    ],
)
def test_a_word_is_found_in_any_script(tmp_path, monkeypatch, name, query, wrong, right):
    monkeypatch.setenv("CIVREADER_CACHE", str(tmp_path))
    assert retriever(name, [wrong, right, "Ships.", "Roads."]).search(query)[0].sentence.text == right


def test_an_index_is_not_shared_between_stemmers(monkeypatch):
    before = terms_key([Sentence(1, "Go.")])
    monkeypatch.setattr(terms.Stemmer, "version", lambda: "another")
    assert terms_key([Sentence(1, "Go.")]) != before
