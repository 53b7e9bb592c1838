"""The default manual, its judgments, and each retriever's answers to the needs."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import get_args

from civreader.errors import InputError
from civreader.guide import default_manual
from civreader.manual.sentence import digest
from civreader.retrieval.corpus import Corpus
from civreader.retrieval.named import Name, retriever
from civreader.retrieval.trec import Run, make_run
from civreader.study.needs import Need

JUDGMENTS = Path(__file__).with_name("judgments.qrels")
"""Model-labelled grades for the best `DEPTH` sentences of every retriever."""
WEIGHTS = Path(__file__).with_name("relevance.json")
"""The relevance layer after one game, for `learned`."""
JUDGED_MANUAL = "e8067a4bf896a0fda193669f"
"""The digest of the manual whose ids `JUDGMENTS` use."""
DEPTH = 10


def judged_corpus() -> Corpus:
    """The default manual, provided that its sentences are still those that were judged."""
    sentences = default_manual()
    if digest(sentences) != JUDGED_MANUAL:
        raise InputError(
            "the default manual is not the one that the study judged: "
            "Freeciv's data, or the way it is split into sentences, has changed"
        )
    return Corpus.of_manual(sentences)


def runs(
    corpus: Corpus, needs: Sequence[Need], names: Sequence[str] = (), *, warn: Callable[[str], object]
) -> dict[str, Run]:
    """The best `DEPTH` of the named retrievers; or of all, with a warning for each that cannot run."""
    found = {}
    for name in names or get_args(Name):
        try:
            ranker = retriever(name, corpus.sentences, weights=WEIGHTS)
        except InputError as error:
            if names:
                raise
            warn(f"Leaving out {name}: {error}")
        else:
            found[name] = make_run(ranker, corpus.names, {need.id: need.question for need in needs}, DEPTH)
    return found
