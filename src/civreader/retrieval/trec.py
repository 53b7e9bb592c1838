"""Judgments and runs: in TREC's formats, as tables, or as JSON."""

import itertools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from civreader.errors import InputError
from civreader.manual.decoding import kind_suffix, read_text
from civreader.manual.notices import warn
from civreader.retrieval.base import Retriever, check_depth
from civreader.retrieval.formats.nested import is_json, json_records
from civreader.retrieval.formats.record import Columns, Record
from civreader.retrieval.formats.tables import Layouts, table_records

Judgments = dict[str, dict[str, int]]
"""For each query, the grade of each judged document. Above 0 is relevant."""
Run = dict[str, dict[str, float]]
"""For each query, the score of each document found."""

MAX_GRADE = 1_000

_QUERY = "qid|(query|topic|question)(id|no) topic q|query"
# PyTerrier writes both: docno is the id, and docid a number of its own.
_DOCUMENT = (
    "docno (sentence|passage)(id|no)|pid (doc|document|corpus)(id|no)|did "
    "id doc|document|corpus|sentence|passage"
)
_JUDGMENTS = Columns(query=_QUERY, document=_DOCUMENT, grade="grade|rel(evance)?|label|judge?ment score")
_RESULTS = Columns(
    query=_QUERY, document=_DOCUMENT, score="score sim(ilarity)?", rank="rank(ing)?|pos(ition)?"
)
_EITHER = "rank or score"
_RESULTS_AT_ONCE = 200_000
_TREC_ROW = re.compile(r"^[ \t]*[^\s#]+[ \t]+(?:Q0|\d+)[ \t]+\S+[ \t]+-?\d.*", re.MULTILINE)
_COMMENT = re.compile(r"(?m)^[ \t]*#.*|[ \t]#(?: .*)?$")


def read_judgments(path: Path, encoding: str | None = None) -> Judgments:
    """TREC qrels, or a table or JSON of query, document and grade. A document only listed has grade 1."""
    layouts = [("query", "iteration", "document", "grade"), ("query", "document", "grade")]
    judgments: Judgments = {}
    for query, document, record in _pairs(path, encoding, _JUDGMENTS, layouts, "grade"):
        grade = 1 if "position" in record.fields else record.whole_number("grade", MAX_GRADE)
        judgments.setdefault(query, {})[document] = grade
    return judgments


def qrels_text(judgments: Judgments) -> str:
    """Judgments in TREC's format."""
    return "".join(
        f"{query} 0 {name} {grade}\n" for query, grades in judgments.items() for name, grade in grades.items()
    )


def read_run(path: Path, encoding: str | None = None) -> Run:
    """A TREC run, or a table or JSON of query, document, and score or rank.

    As in trec_eval, scores decide the order where there are any. Else the score is minus the rank.
    """
    layouts = [
        ("query", "Q0", "document", "rank", "score", "tag", "..."),
        ("query", "Q0", "document", "rank", "score"),
        ("query", "document", "rank", "score"),
        ("query", "document", _EITHER),
    ]
    run: Run = {}
    fields: set[str] = set()
    for query, document, record in _pairs(path, encoding, _RESULTS, layouts, "score"):
        if tuple(record.fields) == layouts[2]:
            _check_four_columns(record)
        field = next(
            (name for name in ("score", _EITHER, "position", "rank") if name in record.fields), "score"
        )
        fields.add(field)
        run.setdefault(query, {})[document] = record.number(field)
    if len(fields) > 1:
        raise InputError(f"{path}: some results have a score and some have none")
    if fields <= {"position", "rank"} or (fields == {_EITHER} and _are_ranks(path, run)):
        return {query: {name: -rank for name, rank in ranks.items()} for query, ranks in run.items()}
    if _rise(run):
        warn(
            f"{path}: the scores rise down the file, as ranks or distances would. The highest counts as best"
        )
    return run


def make_run(retriever: Retriever, names: Sequence[str], topics: dict[str, str], k: int) -> Run:
    """The best `k` documents for each topic, best first."""
    return dict(answers(retriever, names, topics, k))


def answers(
    retriever: Retriever, names: Sequence[str], topics: dict[str, str], k: int
) -> Iterator[tuple[str, dict[str, float]]]:
    """The items of `make_run`, found a few at a time, so that a run need not fit in memory."""
    check_depth(k)
    waiting = iter(topics)
    while some := list(itertools.islice(waiting, 1 + _RESULTS_AT_ONCE // min(k, len(names)))):
        indices, scores = retriever.search_many([topics[topic] for topic in some], k)
        for topic, row, values in zip(some, indices.tolist(), scores.tolist(), strict=True):
            yield topic, {names[index]: score for index, score in zip(row, values, strict=True) if index >= 0}


def run_lines(topic: str, scores: dict[str, float], tag: str) -> str:
    """One of `answers` in TREC's format."""
    ranked = enumerate(scores.items(), start=1)
    return "".join(f"{topic} Q0 {name} {rank} {score:.9g} {tag}\n" for rank, (name, score) in ranked)


def _check_four_columns(record: Record) -> None:
    """Judgments have four columns too, with 0 or Q0 in the second."""
    if record.text("document") == "Q0" or not re.fullmatch(r"\d+(\.0*)?", record.text("rank")):
        raise record.refusal("malformed: a run's four columns are query, document, rank and score")


def _rise(run: Run) -> bool:
    """Whether, in the order in which they are listed, a query's numbers sometimes rise and never fall."""
    steps = {b > a for numbers in run.values() for a, b in itertools.pairwise(numbers.values()) if a != b}
    return steps == {True}


def _are_ranks(path: Path, run: Run) -> bool:
    """Whether a third column without a name holds ranks. Refuses one that could as well hold scores."""
    lists = [list(numbers.values()) for numbers in run.values()]
    if not all(number.is_integer() and number >= 0 for numbers in lists for number in numbers):
        return False
    several = [numbers for numbers in lists if len(numbers) > 1]
    from_the_top = all(min(numbers) <= 1 and len(set(numbers)) == len(numbers) for numbers in lists)
    if _rise(run) and from_the_top:
        warn(f"{path}: the third column is read as ranks, with the lowest best. A header can name it score")
        return True
    counted = all(max(numbers) - min(numbers) == len(numbers) - 1 for numbers in lists)
    falling = all(numbers == sorted(numbers, reverse=True) for numbers in several)
    if several and from_the_top and falling and counted:
        warn(f"{path}: the third column is read as scores, with the highest best. A header can name it rank")
    elif _rise(run) or (from_the_top and not falling):
        raise InputError(
            f"{path}: the third column looks like ranks, but could be scores: "
            "add a header line of qid, docno, and rank or score"
        )
    return False


def _pairs(
    path: Path, encoding: str | None, columns: Columns, layouts: Layouts, value: str
) -> Iterator[tuple[str, str, Record]]:
    lines: dict[str, dict[str, int]] = {}
    for record in _records(path, read_text(path, encoding), columns, layouts, value):
        query, document = record.name("query"), record.name("document")
        if first := lines.setdefault(query, {}).get(document):
            raise record.refusal(f"repeated document id {document} for query {query}, first on line {first}")
        lines[query][document] = record.line
        yield query, document, record


def _records(path: Path, text: str, columns: Columns, layouts: Layouts, value: str) -> Iterator[Record]:
    if is_json(text) or kind_suffix(path) in (".json", ".jsonl", ".ndjson"):
        return json_records(path, text, columns, ("query", "document", value))
    if _TREC_ROW.match((bare := _COMMENT.sub("", text) if "#" in text else text).lstrip()):
        # Its ids may hold commas, or be words that would make a header.
        return table_records(path, bare, Columns(), layouts, " ")
    text = _COMMENT.sub(lambda comment: _header_in(comment[0], columns), text)
    # TREC's own files mix tabs and spaces freely.
    mixed = any(" " in row for row in _TREC_ROW.findall(text[:10_000]))
    return table_records(path, text.replace("\t", " ") if mixed else text, columns, layouts)


def _header_in(comment: str, columns: Columns) -> str:
    """The header that a line such as "#qid,docno,rank" is; nothing for any other comment."""
    names = re.split("[\t,;]", header := comment.strip().lstrip("# "))
    return (
        header
        if " " not in header
        and len({meaning[0] for name in names if (meaning := columns.meaning(name))}) >= 3
        else ""
    )
