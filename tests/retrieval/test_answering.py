import sys
from unittest.mock import Mock

import pytest

from civreader.errors import InputError
from civreader.manual import Sentence
from civreader.retrieval import answering
from civreader.retrieval.answering import Answerer, Phrasing, embeddings_for

TEXTS = ("Ships sink in a storm.", "Wheat and fish feed a growing town.", "Walls stop the enemy.")


def ids(answerer, question):
    return [hit.sentence.id for hit in answerer.search(question)]


def test_a_fact_counts_when_its_subject_is_named_even_if_misspelt(manual):
    facts = [
        Sentence(4, "Catapult costs 40.", "Units > Catapult"),
        Sentence(5, "Ram costs 9.", "Units > Ram"),
    ]
    answerer = Answerer(manual(*TEXTS), facts, phrasing=Phrasing(synonyms={"costs": "price"}))
    assert ids(answerer, "price of a ram")[0] == 5
    assert ids(answerer, "price of a catapolt")[0] == 4
    assert ids(answerer, "price of a zeppelin") == []
    assert ids(answerer, "ships") == [1]
    assert ids(answerer, "knitting woollen scarves for ships") == ids(answerer, "") == []


def test_the_attribute_asked_for_comes_first_and_the_order_of_words_tells_it(manual):
    texts = ("Sails leads to Maps.", "Sails requires Cloth.", "Sails costs 9.")
    facts = [Sentence(number, text, "Technology > Sails") for number, text in enumerate(texts, start=4)]
    attributes = {
        "leads to": ["What does X lead to?"],
        "requires": ["What leads to X?"],
        "costs": ["How dear is X?"],
    }
    answerer = Answerer(manual(*TEXTS), facts, phrasing=Phrasing(attributes=attributes))
    assert ids(answerer, "What does Sails lead to?")[0] == 4
    assert ids(answerer, "What leads to Sails?")[0] == 5
    assert ids(answerer, "are sails dear")[0] == 6


def test_a_sentence_is_found_by_a_question_that_it_answers_and_shown_without_it(manual):
    questions = {"Walls stop": ["How do I survive a siege?"], "not in this manual": ["What is a dragon?"]}
    answerer = Answerer(manual(*TEXTS), phrasing=Phrasing(questions=questions))
    assert [hit.sentence.text for hit in answerer.search("surviving sieges")] == [TEXTS[2]]
    assert ids(answerer, "dragon") == []


def test_embeddings_find_meaning_and_say_when_nothing_fits(manual):
    if not (dense := embeddings_for(sentences := manual(*TEXTS))):
        pytest.skip("the extra dense, or its model, is missing")
    answerer = Answerer(sentences, dense=dense)
    assert ids(answerer, "Is my boat safe in bad weather?")[0] == 1
    assert ids(answerer, "How do I reset a password?") == ids(answerer, "?") == []


def test_words_alone_serve_another_language_or_a_missing_extra(manual, monkeypatch):
    monkeypatch.setattr(answering, "Dense", pytest.fail)
    assert embeddings_for(manual("Mury chronią miasto.")) is None
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert embeddings_for(manual(*TEXTS)) is None


def test_words_alone_serve_when_the_model_cannot_be_fetched(manual, monkeypatch, caplog):
    pytest.importorskip("onnxruntime")
    monkeypatch.setattr(answering, "Dense", Mock(side_effect=InputError("no network")))
    assert embeddings_for(manual(*TEXTS)) is None
    assert "by words alone: no network" in caplog.text
