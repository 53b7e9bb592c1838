"""How fast `tfidf` answers beside bm25s, and how indexing grows with the manual. All times are CPU time."""

import multiprocessing
import os
import random
import signal
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import bm25s

from civreader.manual import Sentence, read_manual, words
from civreader.retrieval.lexical import tfidf
from civreader.retrieval.named import retriever

_REPEATS = 5


def queries_a_second(sentences: Sequence[Sentence], queries: list[str]) -> dict[str, dict[str, float]]:
    """From query strings to the top ten on one core, in a batch and singly; the best of five tries."""
    ours, k = tfidf(sentences), min(10, len(sentences))
    systems: dict[str, tuple[Callable[[list[str]], object], Callable[[str], object]]] = {
        "tfidf": (partial(ours.search_many, k=k), partial(ours.search, k=k))
    }
    for backend in ("numba", "numpy"):
        rival = bm25s.BM25(backend=backend)
        rival.index(
            bm25s.tokenize([sentence.text for sentence in sentences], show_progress=False),
            show_progress=False,
        )
        many = partial(_ask_bm25s, rival, k)
        systems[f"bm25s {backend}"] = (many, partial(_ask_one, many))
    rates = {name: {"batch": 0.0, "single": 0.0} for name in systems}
    few = queries[:500]
    # Taking turns spreads other load on the machine over all systems. The first turn also compiles.
    for _ in range(_REPEATS):
        for name, (many_at_once, one) in systems.items():
            started = time.process_time()
            many_at_once(queries)
            between = time.process_time()
            for query in few:
                one(query)
            rates[name]["batch"] = max(rates[name]["batch"], len(queries) / (between - started))
            rates[name]["single"] = max(rates[name]["single"], len(few) / (time.process_time() - between))
    return rates


def indexing_cost(sentences: Sequence[Sentence], size: int, name: str) -> dict[str, float]:
    """Seconds and peak megabytes for a new process to read and index `size` sentences like these."""
    vocabulary = [word for sentence in sentences for word in words(sentence.text)]
    dice = random.Random(0)
    # A rare made-up word in each sentence makes the vocabulary grow, as a real manual's does.
    lines = (
        f"The {' '.join(dice.choices(vocabulary, k=14))} x{dice.randrange(size // 2)}.\n" for _ in range(size)
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "manual.txt"
        path.write_text("".join(lines), encoding="utf-8")
        # Leaving this block ends the worker, so it need not hear Ctrl-C itself.
        deaf = (signal.SIGINT, signal.SIG_IGN)
        with multiprocessing.get_context("spawn").Pool(1, signal.signal, deaf) as worker:
            return worker.apply(_index, (path, name))


def _index(path: Path, name: str) -> dict[str, float]:
    os.environ["CIVREADER_CACHE"] = str(path.parent)
    started = time.process_time()
    retriever(name, read_manual(path))
    # getrusage would report the peak of the parent that this process was spawned from.
    peak = int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024
    return {"seconds": time.process_time() - started, "megabytes": peak / 1e6}


def _ask_bm25s(rival: "bm25s.BM25", k: int, queries: list[str]) -> object:
    tokens = bm25s.tokenize(queries, return_ids=False, show_progress=False)
    return rival.retrieve(tokens, k=k, show_progress=False, n_threads=0)


def _ask_one(many: Callable[[list[str]], object], query: str) -> object:
    return many([query])
