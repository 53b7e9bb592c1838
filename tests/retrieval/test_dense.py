import json
import shutil
import sys
from unittest.mock import Mock

import numpy as np
import pytest

from civreader.errors import InputError
from civreader.retrieval import models, retriever
from civreader.retrieval.dense import Encoder

TEXTS = ("Ships sink in storms.", "", "Wheat and fish feed a growing town.", "Walls stop the xq7 catapult.")


@pytest.fixture(scope="module")
def folder():
    """The default model's folder in the hub's cache."""
    try:
        return str(models.ModelFiles(models.MODEL).tokenizer.parent)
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


@pytest.fixture
def toy(tmp_path, folder):
    """A model whose state for a token is its id and 1,000."""
    onnx = pytest.importorskip("onnx")
    network = onnx.parser.parse_model("""<ir_version: 8, opset_import: ["": 17]>
        toy (int64[b, t] input_ids) => (float[b, t, 2] states) {
            last = Constant<value_ints = [2]>()
            pads = Constant<value_ints = [0, 0, 0, 0, 0, 1]>()
            thousand = Constant<value_float = 1000.0>()
            ids = Cast<to = 1>(input_ids)
            column = Unsqueeze(ids, last)
            states = Pad(column, pads, thousand)
        }""")
    onnx.save(network, tmp_path / "model.onnx")
    shutil.copy(f"{folder}/tokenizer.json", tmp_path)
    (tmp_path / "1_Pooling").mkdir()
    return tmp_path


# The text "a" is the tokens 101, 1037 and 102.
@pytest.mark.parametrize(
    ("config", "pooled"),
    [
        ({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, 101),
        ({"pooling_mode_mean_tokens": True}, 1240 / 3),
        ({"pooling_mode_mean_sqrt_len_tokens": True}, 1240 / 3),
        ({"pooling_mode_max_tokens": True}, 1037),
        ({"pooling_mode_weightedmean_tokens": True}, (101 + 2 * 1037 + 3 * 102) / 6),
        ({"pooling_mode": "lasttoken"}, 102),
    ],
)
def test_a_model_is_pooled_as_its_configuration_says(toy, config, pooled):
    unconfigured = Encoder(str(toy)).digest
    (toy / "1_Pooling/config.json").write_text(json.dumps(config))
    encoder = Encoder(str(toy))
    assert encoder.encode(["a", "a longer text"])[0] == pytest.approx([pooled, 1000] / np.hypot(pooled, 1000))
    assert (encoder.digest == unconfigured) == bool(config.get("pooling_mode_mean_tokens"))


def test_a_layer_after_the_pooling_is_not_silently_dropped(toy):
    (toy / "modules.json").write_text('[{"type": "sentence_transformers.models.Dense", "path": "2_Dense"}]')
    with pytest.raises(InputError, match="asks for Dense"):
        Encoder(str(toy))


def test_a_failed_download_of_the_pinned_revision_names_its_cause(monkeypatch):
    hub = pytest.importorskip("huggingface_hub")
    monkeypatch.setattr(hub, "try_to_load_from_cache", Mock(return_value=None))
    monkeypatch.setattr(hub, "get_hf_file_metadata", Mock())
    monkeypatch.setattr(hub, "hf_hub_download", Mock(side_effect=RuntimeError("the line went dead")))
    with pytest.raises(InputError, match=r"cannot be fetched .*the line went dead"):
        retriever("dense", TEXTS)
    assert hub.hf_hub_download.call_args.kwargs == {"revision": models.REVISION}
