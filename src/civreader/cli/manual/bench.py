"""`civreader manual bench`"""

from civreader.cli.manual.options import Encoding, Manual, chosen_manual
from civreader.cli.manual.report import print_rows
from civreader.cli.output import JsonFlag, print_json
from civreader.manual.outline import MAX_SENTENCES
from civreader.retrieval.speed import indexing_cost, queries_a_second
from civreader.settings import check_range
from civreader.study.needs import read_needs

_REPEATS = 100


def bench(
    *, manual: Manual = None, size: int = 200_000, encoding: Encoding = None, json: JsonFlag = False
) -> None:
    """Time tfidf beside bm25s on the study's questions, and the indexing of a large made-up manual.

    Parameters
    ----------
    size
        Sentences in the made-up manual. A quarter of it is timed too.
    """
    check_range("size", size, 8, MAX_SENTENCES // 2)
    sentences = chosen_manual(manual, encoding=encoding)
    rates = queries_a_second(sentences, [need.question for need in read_needs()] * _REPEATS)
    speeds = [
        {"system": name} | {way: round(value) for way, value in rate.items()} for name, rate in rates.items()
    ]
    costs = [
        {"retriever": name, "sentences": count} | indexing_cost(sentences, count, name)
        for name in ("tfidf", "bm25", "clustered")
        for count in (size // 4, size)
    ]
    if json:
        print_json({"queries_a_second": speeds, "indexing": costs})
    else:
        print_rows("Queries a CPU second", speeds)
        print_rows("Reading and indexing, in CPU seconds and peak memory", costs)
