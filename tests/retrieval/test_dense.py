import sys

import pytest

from civreader.errors import InputError
from civreader.retrieval import dense, retriever

TEXTS = ("Ships sink in storms.", "", "Wheat and fish feed a growing town.", "Walls stop the xq7 catapult.")


@pytest.fixture(scope="module")
def folder():
    """The default model's folder in the hub's cache."""
    try:
        return str(dense._model_files(dense.MODEL)[1].parent)
    except InputError as error:
        pytest.skip(str(error))


def test_dense_finds_meaning_without_shared_words(manual, folder):
    found = retriever("dense", manual(*TEXTS), model=folder)
    assert found.search("my people are hungry")[0].sentence.id == 3
    assert found.search("is my boat safe?")[0].sentence.id == 1
    assert len(found.search("boat " * 2000, k=99)) == 3
    assert found.search(" ?") == []


def test_padding_does_not_change_an_embedding(manual, folder):
    assert retriever("dense", manual(*TEXTS)).scores(TEXTS[0])[0] == pytest.approx(1, abs=1e-5)


def test_hybrid_uses_words_and_meaning(manual, folder):
    hybrid = retriever("hybrid", manual(*TEXTS))
    assert hybrid.search("my people are hungry")[0].sentence.id == 3
    assert hybrid.search("xq7 boat")[0].sentence.id == 4
    assert hybrid.search("") == []
    assert len(retriever("hybrid", manual("Ships sink.")).search("ships")) == 1


def test_a_folder_without_a_model_is_refused(manual, tmp_path):
    pytest.importorskip("onnxruntime")
    with pytest.raises(InputError, match=r"needs model\.onnx and tokenizer\.json"):
        retriever("dense", manual(*TEXTS), model=str(tmp_path))
    for name in ("model.onnx", "tokenizer.json"):
        (tmp_path / name).write_text("junk")
    with pytest.raises(InputError, match="cannot be loaded"):
        retriever("dense", manual(*TEXTS), model=str(tmp_path))


def test_a_missing_extra_says_how_to_install_it(manual, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(InputError, match=r"pip install 'civreader\[dense\]'"):
        retriever("dense", manual(*TEXTS))
