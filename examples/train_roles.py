"""Train the classifier of secret units' roles again, on the passages of the variants that are for training.

python examples/train_roles.py    # a minute; needs the extra `dense`, for its word vectors
"""

import random
import re
from collections import Counter

import numpy as np
from scipy import optimize, sparse, special

from civreader.directives.language.mentions import CHANNELS, mentions
from civreader.directives.language.roles import ATTACKER, DUD, HOLDER, NOTHING, WEIGHTS
from civreader.manual import Sentence
from civreader.training.word_vectors import stem_vectors
from civreader.variants.manual import expand, grammar

PASSAGES = 9_000
DECAY = 25.0
VECTOR_SCALE = 2.0
"""Lets a word's vector, which it shares with words like it, carry more than its own weight."""
STEP = 1 / 32
CLASSES = {"attacker": ATTACKER, "defender": HOLDER, "dud": DUD, "aside": NOTHING}
NAMES = {key: f"{key}unit" for key in "UADXY"}
TECHS = {name: [f"{key}tech"] for key, name in NAMES.items()}


def examples(rng):
    """Mentions, each with its class. Sentences about nothing stand beside some, as in a manual."""
    rules = grammar(held_out=False) | {key: [name] for key, name in NAMES.items()} | {"T": ["Utech"]}
    for symbol in rng.choices(list(CLASSES), (3, 2, 3, 2), k=PASSAGES):
        parts = ["{filler}"] * (rng.random() < 0.2) + [f"{{{symbol}}}"] + ["{filler}"] * (rng.random() < 0.2)
        text = expand(" ".join(parts), rules, rng)
        sentences = [Sentence(0, one) for one in re.split(r"(?<=[.?!]) ", text)]
        roles = {"U": CLASSES[symbol], "A": ATTACKER, "D": HOLDER, "X": DUD, "Y": DUD}
        for mention in mentions(TECHS, sentences):
            yield mention, NOTHING if symbol == "aside" else roles[mention.unit[0]]


def indicators(rows, columns):
    cells = [(at, columns[key]) for at, row in enumerate(rows) for key in set(row) if key in columns]
    return sparse.csr_array((np.ones(len(cells)), np.transpose(cells)), (len(rows), len(columns)))


def main():
    found, labels = zip(*examples(random.Random(0)), strict=True)
    seen = sorted({stem for mention in found for _, stem in mention.words})
    known, vectors = stem_vectors({stem for stem in seen if stem.isalpha()})
    stems = [*known, *sorted(set(seen) - set(known))]
    vectors = np.pad(vectors * VECTOR_SCALE, ((0, len(stems) - len(known)), (0, 0)))
    counts = Counter(feature for mention in found for feature in mention.features)
    features = sorted(feature for feature, count in counts.items() if count >= 5)
    places = [(channel, stem) for stem in stems for channel in CHANNELS]
    words = indicators([one.words for one in found], {key: at for at, key in enumerate(places)})
    others = indicators([one.features for one in found], {key: at for at, key in enumerate(features)})
    wanted, width = np.eye(len(CLASSES))[list(labels)], len(CHANNELS) * len(CLASSES)
    cuts = np.cumsum([len(stems) * width, vectors.shape[1] * width, len(features) * len(CLASSES)])

    def tables(weights):
        own, shared, by_feature = np.split(weights, cuts[:-1])
        by_stem = own.reshape(-1, width) + vectors @ shared.reshape(-1, width).astype(np.float32)
        return by_stem.reshape(-1, len(CLASSES)), by_feature.reshape(-1, len(CLASSES))

    def loss(weights):
        by_stem, by_feature = tables(weights)
        logs = special.log_softmax(words @ by_stem + others @ by_feature, axis=1)
        errors = np.exp(logs) - wanted
        own = (words.T @ errors).reshape(-1, width)
        parts = (own, vectors.T @ own.astype(np.float32), others.T @ errors)
        gradient = np.concatenate([part.ravel() for part in parts]) + DECAY * weights
        return DECAY / 2 * weights @ weights - (logs * wanted).sum(), gradient

    fitted = optimize.minimize(
        loss, np.zeros(cuts[-1]), jac=True, method="L-BFGS-B", options={"maxiter": 100}
    )
    by_stem, by_feature = (
        np.round(table / STEP).clip(-127, 127).astype(np.int8) for table in tables(fitted.x)
    )
    np.savez_compressed(
        WEIGHTS,
        stems=np.frombuffer("\n".join(stems).encode(), np.uint8),
        features=np.frombuffer("\n".join(features).encode(), np.uint8),
        by_stem=by_stem.reshape(len(stems), len(CHANNELS), -1),
        by_feature=by_feature,
        step=np.float32(STEP),
    )
    print(f"Wrote {WEIGHTS}: {len(found):,} mentions, {len(stems):,} stems and {len(features):,} features.")


if __name__ == "__main__":
    main()
