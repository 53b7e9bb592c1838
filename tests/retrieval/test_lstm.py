import itertools
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

torch = pytest.importorskip("torch", reason="the extra lm is not installed")

from civreader.errors import InputError  # noqa: E402
from civreader.retrieval import retriever  # noqa: E402
from civreader.retrieval.lstm.alphabet import ALPHABET, encode, spell, streams  # noqa: E402
from civreader.retrieval.lstm.checkpoint import Checkpoint, checkpoint_path  # noqa: E402
from civreader.retrieval.lstm.ngram import KneserNey  # noqa: E402
from civreader.retrieval.lstm.ranking import LEAST_CHANCE, expected_words  # noqa: E402
from civreader.retrieval.lstm.sampling import samples  # noqa: E402
from civreader.retrieval.lstm.training import Trainer  # noqa: E402

SAMPLE = Path(__file__).with_name("format-1") / "lstm.pt"
"""Two cells, after one epoch on `sentences`."""


@pytest.fixture
def sentences(manual):
    parts = (
        ["Red", "Old", "Big", "New"],
        ["ships", "mines", "farms"],
        ["sail west", "dig deep", "feed towns"],
    )
    return manual(*(f"{' '.join(chosen)}." for chosen in itertools.product(*parts)))


def train(sentences, epochs, **options):
    trainer = Trainer(sentences, **{"hidden": 24, "seed": 1} | options)
    list(trainer.run(epochs, "red"))
    return trainer.checkpoint


def test_training_keeps_to_one_thread(sentences):
    threads = set()
    with torch.nn.modules.module.register_module_forward_hook(
        lambda *_: threads.add(torch.get_num_threads())
    ):
        train(sentences, 1)
    assert threads == {1}


def test_the_alphabet():
    assert len(set(ALPHABET)) == 32
    assert spell("Café's 25% (off); go!\n") == "cafes 00- off, go."


def test_no_sentence_is_both_trained_on_and_held_out(sentences):
    training, held_out = (text.split("\n")[1:-1] for text in streams(sentences * 2))
    assert held_out
    assert sorted(training + held_out) == sorted(spell(sentence.text) for sentence in sentences)


def test_the_ngram_is_a_distribution_that_gains_from_context(sentences):
    training, held_out = streams(sentences)
    model = KneserNey(training, 4)
    for history in ("", "shi", "zzz", "red m"):
        assert sum(model.probability(history, symbol) for symbol in ALPHABET) == pytest.approx(1)
    assert model.perplexity(held_out) < 2 < KneserNey(training, 1).perplexity(held_out)


def test_training_learns_and_a_resumed_run_equals_an_unbroken_one(sentences):
    train(sentences, 3)
    resumed, unbroken = train(sentences, 6), train(sentences, 6, restart=True)
    curve = [entry["validation"] for entry in unbroken.history]
    assert curve == pytest.approx([entry["validation"] for entry in resumed.history], rel=1e-5)
    assert curve[-1] < curve[0] / 2
    with pytest.raises(InputError, match="hidden 24"):
        train(sentences, 7, hidden=8)


def test_sentences_are_ranked_by_what_the_model_expects_in_them(sentences):
    checkpoint = train(sentences, 20)
    network = checkpoint.network(checkpoint.best)

    def chance(before, text):
        symbols = torch.tensor(encode(before + text))
        predicted = network(symbols[:-1, None])[0][:, 0]
        return float(predicted[torch.arange(len(predicted)), symbols[1:]][-len(text) :].sum().exp())

    chances = [chance(before, "ship") for before in ("\n", "\nred ", "\nred mines ")]
    expected = expected_words(network, ["", "red mines dig", "old"])
    assert expected[1]["ship"] == pytest.approx(
        sum(one for one in chances if one >= LEAST_CHANCE) / 3, rel=1e-3
    )
    assert expected[1]["ship"] > 0.02
    assert not expected[0]
    lstm = retriever("lstm", sentences)
    assert all("dig deep" in hit.sentence.text for hit in lstm.search("how deep?", 12))
    assert lstm.search("") == lstm.search("zebra") == []


def test_samples_repeat_with_their_seed(sentences):
    train(sentences, 2)
    made = samples(sentences, "red ships", 4)
    assert len({sample.text for sample in made}) == 4
    assert made == samples(sentences, "red ships", 4) != samples(sentences, "red ships", 4, seed=9)


def test_a_missing_damaged_or_newer_model_is_refused(sentences):
    with pytest.raises(InputError, match="run civreader manual train"):
        retriever("lstm", sentences)
    path = checkpoint_path(sentences)
    Checkpoint(hidden=4, seed=0).save(path)
    for damaged in (path.read_bytes()[:-99], b"junk", b""):
        path.write_bytes(damaged)
        with pytest.raises(InputError, match=r"damaged.*--restart"):
            retriever("lstm", sentences)
    torch.save({"version": 2}, path)
    with pytest.raises(InputError, match="civreader-lstm format version 2"):
        retriever("lstm", sentences)


@pytest.fixture
def stored(sentences):
    checkpoint_path(sentences).parent.mkdir(parents=True)
    return shutil.copy(SAMPLE, checkpoint_path(sentences))


def test_the_stored_sample_of_format_1_predicts_and_trains_on(sentences, stored):
    checkpoint = Checkpoint.load(stored)
    perplexity = checkpoint.network(checkpoint.best).perplexity(streams(sentences)[1])
    assert perplexity == pytest.approx(checkpoint.history[0]["validation"], rel=1e-4)
    assert train(sentences, 2, hidden=2).history[1]["validation"] < perplexity


def test_a_full_disk_keeps_the_last_epoch(stored, full_disk):
    with pytest.raises(OSError, match=stored.name), full_disk(1_000):
        Checkpoint.load(stored).save(stored)
    assert stored.read_bytes() == SAMPLE.read_bytes()


@given(st.data())
def test_a_damaged_model_is_refused_unless_its_weights_are_whole(stored, damaged, data):
    stored.write_bytes(data.draw(damaged(SAMPLE.read_bytes())))
    try:
        found = Checkpoint.load(stored)
    except InputError:
        return
    torch.testing.assert_close(found.best, Checkpoint.load(SAMPLE).best, rtol=0, atol=0)


def test_a_tiny_manual_is_refused(manual):
    with pytest.raises(InputError, match="different sentences"):
        train(manual("One.", "Two."), 1)
