"""Parts of speech and dependencies, from spaCy, for predicate labelling."""

import hashlib
import importlib.metadata
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from civreader.errors import InputError
from civreader.manual.cache import Arrays, cached, pack, terms_key, unpack
from civreader.manual.extras import needing_extra
from civreader.manual.sentence import Sentence
from civreader.manual.terms import WORD, words

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc


@dataclass(frozen=True, slots=True)
class Token:
    """One word's place in the parse of its sentence."""

    pos: str
    """The universal part of speech, such as NOUN."""
    dependency: str
    """The relation to the parent, such as dobj."""
    parent: int
    """The parent's index among the sentence's words, or -1 for a root."""
    is_leaf: bool


def parse(sentences: Sequence[Sentence], model: str) -> list[list[Token]]:
    """A token for each of `words(sentence.text)`, for each sentence. Cached for each manual and model.

    `model` is the name of an installed spaCy model, or its folder.
    """
    stored = cached("parse", f"{terms_key(sentences)}-{_identity(model)}", lambda: _run(sentences, model))
    rows = zip(unpack(stored["pos"]), unpack(stored["dependency"]), stored["parent"].tolist(), strict=True)
    parses = []
    for sentence in sentences:
        own = list(itertools.islice(rows, len(words(sentence.text))))
        parents = {parent for _, _, parent in own}
        parses.append([Token(*row, is_leaf=index not in parents) for index, row in enumerate(own)])
    return parses


def _identity(model: str) -> str:
    """A hash of the model's description, found without importing spaCy."""
    try:
        meta = Path(model) / "meta.json"
        description = meta.read_bytes() if meta.is_file() else importlib.metadata.version(model).encode()
    except (importlib.metadata.PackageNotFoundError, ValueError):
        description = b""
    return hashlib.sha256(model.encode() + description).hexdigest()[:12]


def _load(model: str) -> "Language":
    with needing_extra("parse"):
        import spacy
    try:
        pipeline = spacy.load(model, exclude=["ner", "lemmatizer"])
    except (OSError, ValueError, AttributeError, TypeError) as error:
        raise InputError(
            f"{model!r} is neither an installed spaCy model nor a model's folder: "
            "get one with python -m spacy download en_core_web_sm"
        ) from error
    if not pipeline.has_pipe("parser"):
        raise InputError(f"the spaCy model {model!r} has no dependency parser")
    return pipeline


def _run(sentences: Sequence[Sentence], model: str) -> Arrays:
    pipeline = _load(model)
    if (longest := max((len(sentence.text) for sentence in sentences), default=0)) > pipeline.max_length:
        raise InputError(f"a sentence of {longest:,} characters is too long to parse")
    documents = pipeline.pipe((sentence.text for sentence in sentences), batch_size=64)
    rows = [row for document in documents for row in _align(document)]
    return {
        "pos": pack(pos for pos, _, _ in rows),
        "dependency": pack(dependency for _, dependency, _ in rows),
        "parent": np.array([parent for _, _, parent in rows], np.int32),
    }


def _align(document: "Doc") -> list[tuple[str, str, int]]:
    """Give each of our words the parse of the spaCy token in which it starts."""
    starts = [token.idx for token in document]
    offsets = [word.start() for word in WORD.finditer(document.text)]
    owners = (np.searchsorted(starts, offsets, side="right") - 1).tolist()
    first_word = {owner: index for index, owner in reversed(list(enumerate(owners)))}
    rows = []
    for owner in owners:
        token = document[owner]
        # Punctuation has no word of its own, so its children hang from the next word above it.
        parent = next((first_word[above.i] for above in token.ancestors if above.i in first_word), -1)
        rows.append((token.pos_, token.dep_, parent))
    return rows
