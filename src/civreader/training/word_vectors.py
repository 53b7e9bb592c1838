"""Fixed word vectors, through which what is learnt of one word reaches the words like it."""

import json
import re
from collections import defaultdict
from collections.abc import Set
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from civreader.errors import InputError
from civreader.manual import STOP_WORDS, stems
from civreader.manual.extras import needing_extra

MODEL, REVISION = "distilbert/distilgpt2", "2290a62682d06624634c1f46a6ad5be0f47f38aa"
"""Only its table of input embeddings is used."""
DIMENSIONS = 384


def stem_vectors(usual: Set[str]) -> tuple[list[str], NDArray[np.float32]]:
    """The stems of the model's whole words and of the usual ones, with vectors centred on the latter."""
    with needing_extra("dense"):
        from huggingface_hub import hf_hub_download
        from safetensors import safe_open
        from tokenizers import Tokenizer
    try:
        vocabulary, weights = (
            hf_hub_download(MODEL, name, revision=REVISION)
            for name in ("tokenizer.json", "model.safetensors")
        )
    except OSError as error:
        raise InputError(f"cannot download the word vectors of {MODEL}: {error}") from error
    with safe_open(weights, "numpy") as file:
        table = file.get_tensor("transformer.wte.weight")
    # A token that begins a word has this mark for the space before it.
    tokens = json.loads(Path(vocabulary).read_bytes())["model"]["vocab"]
    whole = [token[1:] for token in tokens if re.fullmatch("\u0120[a-z]{2,}", token)]
    tokenizer, found = Tokenizer.from_file(vocabulary).compile(), defaultdict(list)
    chosen = sorted({*whole, *usual} - STOP_WORDS)
    for word, stem in zip(chosen, stems(chosen), strict=True):
        found[stem].append(table[np.array(tokenizer.encode(f" {word}").ids)].mean(axis=0))
    vectors = np.array([np.mean(own, axis=0) for own in found.values()])
    vectors -= vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    axes = np.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -DIMENSIONS:]
    centre = vectors[np.isin(list(found), stems(sorted(usual)))].mean(axis=0)
    return list(found), (vectors - centre) @ axes
