"""`civreader manual run`"""

import sys
from pathlib import Path

from civreader import retrieval
from civreader.cli.manual.options import Depth, Model, Weights, chosen_manual
from civreader.cli.output import JsonFlag, print_json
from civreader.retrieval.base import check_depth
from civreader.retrieval.trec import Corpus, make_run, read_corpus, read_topics, run_lines


def run(
    *,
    topics: Path,
    corpus: Path | None = None,
    retriever: retrieval.Name = retrieval.DEFAULT,
    k: Depth = 1000,
    weights: Weights = None,
    model: Model = None,
    json: JsonFlag = False,
) -> None:
    """Write a TREC run to standard output.

    Parameters
    ----------
    topics
        Queries in TREC's format, as a table of id and text, or as JSON Lines.
    corpus
        Documents in one of those formats, or a manual; else Freeciv's own help.
    retriever
        What ranks the documents.
    """
    check_depth(k)
    queries = read_topics(topics)
    documents = read_corpus(corpus) if corpus else Corpus.of_manual(chosen_manual(None))
    ranker = retrieval.retriever(retriever, documents.sentences, weights=weights, model=model)
    found = make_run(ranker, documents.names, queries, k)
    if json:
        print_json(found)
    else:
        sys.stdout.writelines(run_lines(found, retriever))
