"""Retrieval by meaning: the cosine between sentence embeddings, and its fusion with BM25."""

import hashlib
import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np

from civreader.errors import InputError
from civreader.manual import Sentence, words
from civreader.manual.cache import cached
from civreader.manual.extras import needing_extra
from civreader.manual.sentence import digest
from civreader.retrieval.base import Retriever, Scores
from civreader.retrieval.lexical import idf, in_context
from civreader.retrieval.models import MODEL, POOLINGS, ModelFiles

MAX_TOKENS = 256
_BATCH = 16


class Encoder:
    """A sentence-transformer exported to ONNX, from a folder or by its name on the Hugging Face hub."""

    def __init__(self, model: str) -> None:
        with needing_extra("dense"):
            import onnxruntime
            import tokenizers

        files = ModelFiles(model)
        options = onnxruntime.SessionOptions()
        threads = os.environ.get("OMP_NUM_THREADS", "")
        options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0
        # Threads that spin between queries would take cores from the search.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            self._session = onnxruntime.InferenceSession(
                files.network, options, providers=["CPUExecutionProvider"]
            )
            tokenizer = tokenizers.Tokenizer.from_file(files.tokenizer)
        except Exception as error:  # Neither library's errors have a narrower common class.
            raise InputError(f"{model}: the embedding model cannot be loaded: {error}") from error
        tokenizer.truncation = tokenizers.Truncation(MAX_TOKENS)
        tokenizer.padding = tokenizers.Padding()
        self._tokenizer = tokenizer.compile()
        self._model = model
        outputs = {node.name: node for node in self._session.get_outputs()}
        self._output = "sentence_embedding" if "sentence_embedding" in outputs else next(iter(outputs))
        # A network with one vector for each text has pooled for itself.
        self._pooling = [] if len(outputs[self._output].shape) == 2 else files.pooling()
        with files.network.open("rb") as file:
            hashed = hashlib.file_digest(file, "sha256")
        hashed.update(files.tokenizer.read_bytes() + " ".join(self._pooling).encode())
        self.digest = hashed.hexdigest()[:12]

    def encode(self, texts: Sequence[str]) -> Scores:
        """A vector of length 1 for each text, pooled as the model's configuration says."""
        # Batches of like length waste little on padding.
        order = sorted(range(len(texts)), key=lambda index: len(texts[index]))
        batches = (order[start : start + _BATCH] for start in range(0, len(order), _BATCH))
        vectors = np.concatenate([self._batch([texts[index] for index in batch]) for batch in batches])
        return vectors[np.argsort(order)]

    def tokens(self, texts: Sequence[str]) -> list[list[int]]:
        """The ids of each text's tokens."""
        return [text.ids[: sum(text.attention_mask)] for text in self._tokenizer.encode_batch(list(texts))]

    def token_vectors(self, text: str) -> Scores:
        """A vector of length 1 for each of a text's tokens; or just the one of a network that pools."""
        vectors = np.atleast_2d(self._run([text])[0][0])
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)

    def _batch(self, texts: list[str]) -> Scores:
        vectors, mask = self._run(texts)
        if self._pooling:
            vectors = np.hstack([POOLINGS[mode](vectors, mask) for mode in self._pooling])
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)

    def _run(self, texts: list[str]) -> tuple[Scores, Scores]:
        """The network's output, and a mask that is 0 on the padding."""
        encoded = self._tokenizer.encode_batch(texts)
        ids = np.array([text.ids for text in encoded], np.int64)
        mask = np.array([text.attention_mask for text in encoded], np.int64)
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        try:
            feed = {node.name: inputs[node.name] for node in self._session.get_inputs()}
            return self._session.run([self._output], feed)[0], mask.astype(np.float32)
        except Exception as error:  # ONNX Runtime's errors have no narrower common class.
            raise InputError(f"{self._model}: the embedding model cannot be run: {error!r:.300}") from error


class Dense(Retriever):
    """The cosine between the embeddings of the query and of each sentence in context."""

    def __init__(self, sentences: Sequence[Sentence], model: str = MODEL) -> None:
        self.sentences = sentences
        self._encoder = Encoder(model)
        self._vectors = self._cached(sentences, self._embed)

    def _cached(self, sentences: Iterable[Sentence], embed: Callable[[], Scores]) -> Scores:
        key = f"{digest(sentences)}-{self._encoder.digest}"
        return cached("embeddings", key, lambda: {"vectors": embed()})["vectors"]

    def scores(self, query: str) -> Scores:
        if not words(query):
            return np.zeros(len(self.sentences), np.float32)
        # Unlike a BLAS product, einsum rounds the same way on any number of threads.
        return np.asarray(np.einsum("sd,d->s", self._vectors, self._encoder.encode([query])[0]))

    def encode(self, texts: Sequence[str]) -> Scores:
        """The embeddings of any texts."""
        return self._encoder.encode(texts)

    def stored(self, texts: Sequence[str]) -> Scores:
        """The same, kept in the cache."""
        return self._cached((Sentence(1, text) for text in texts), lambda: self.encode(texts))

    def token_matches(self, query: str, texts: Sequence[str]) -> Scores:
        """For some texts: each query token's best cosine with one of theirs, averaged by IDF."""
        asked, [ids] = self._encoder.token_vectors(query), self._encoder.tokens([query])
        # The marks at a text's ends are in every sentence, and so weigh next to nothing.
        rarity = idf(len(self.sentences), np.array([self._frequencies[token] for token in ids[: len(asked)]]))
        own = map(self._encoder.token_vectors, texts)
        best = [np.einsum("qd,sd->qs", asked, vectors).max(axis=1) for vectors in own]
        return np.asarray(np.average(best, axis=1, weights=rarity), np.float32)

    @cached_property
    def _frequencies(self) -> Counter[int]:
        """How many sentences hold each token."""
        texts = self._encoder.tokens([in_context(sentence) for sentence in self.sentences])
        return Counter(token for ids in texts for token in set(ids))

    def _embed(self) -> Scores:
        vectors = self._encoder.encode([in_context(sentence) for sentence in self.sentences])
        vectors[[not sentence.text for sentence in self.sentences]] = 0
        return vectors


class Fused(Retriever):
    """The sum of several retrievers' scores, each scaled so that its mean is 0 and its best is 1."""

    def __init__(self, *parts: Retriever) -> None:
        self.sentences = parts[0].sentences
        self._parts = parts

    def scores(self, query: str) -> Scores:
        total = np.zeros(len(self.sentences), np.float32)
        for part in self._parts:
            scores = part.scores(query)
            centred = scores - scores.mean()
            total += centred / centred.max() if scores.max() > scores.min() else np.sign(scores)
        return total
