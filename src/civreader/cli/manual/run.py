"""`civreader manual run`"""

import sys
from pathlib import Path

from civreader import retrieval
from civreader.cli.manual.options import Depth, Encoding, Model, Weights, chosen_corpus
from civreader.cli.output import JsonFlag, print_json
from civreader.retrieval.base import check_depth
from civreader.retrieval.corpus import read_topics
from civreader.retrieval.named import DEFAULT, Name
from civreader.retrieval.trec import answers, run_lines


def run(
    *,
    topics: Path,
    corpus: Path | None = None,
    field: str | None = None,
    retriever: Name = DEFAULT,
    k: Depth = 1000,
    weights: Weights = None,
    model: Model = None,
    encoding: Encoding = None,
    json: JsonFlag = False,
) -> None:
    """Write a TREC run to standard output.

    Parameters
    ----------
    topics
        Queries in TREC's format, as XML, as a table of id and text, or as JSON.
    corpus
        Documents in one of those formats, a folder of such files, or a manual; else Freeciv's own help.
    field
        The topics' field to search for, such as description; else their query, text or title.
    retriever
        What ranks the documents.
    """
    check_depth(k)
    queries = read_topics(topics, encoding, field)
    documents = chosen_corpus(corpus, encoding)
    ranker = retrieval.retriever(retriever, documents.sentences, weights=weights, model=model)
    found = answers(ranker, documents.names, queries, k)
    if json:
        print_json(dict(found))
    else:
        sys.stdout.writelines(run_lines(topic, scores, retriever) for topic, scores in found)
