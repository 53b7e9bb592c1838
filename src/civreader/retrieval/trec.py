"""Corpora, topics, judgments and runs: in TREC's formats, as tables, or as JSON Lines."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from civreader.errors import InputError
from civreader.manual import Sentence, read_manual
from civreader.manual.decoding import clean, read_bytes, read_text
from civreader.retrieval.base import Retriever, check_depth
from civreader.retrieval.sgml import elements
from civreader.retrieval.tables import Record, records, spaced_records

Judgments = dict[str, dict[str, int]]
"""For each query, the grade of each judged document. Above 0 is relevant."""
Run = dict[str, dict[str, float]]
"""For each query, the score of each document found."""

MAX_GRADE = 1_000
MAX_RECORDS = 1_000_000
"""Documents in a corpus, or topics in a file."""

_QUERY = "q|qid|query(id|no)?|topic(id|no)?"
_DOCUMENT = "(doc|document|corpus|sentence|passage)(id|no)?|p?id|did"
_RESULTS_AT_ONCE = 200_000
_TABLES = (".tsv", ".csv", ".jsonl", ".ndjson")
_TREC_ROW = re.compile(r"^[ \t]*[^\s#]+[ \t]+(?:Q0|\d+)[ \t]+\S+[ \t]+-?\d.*", re.MULTILINE)


@dataclass(frozen=True)
class Corpus:
    """Documents as sentences, with the id that each has in runs and judgments."""

    sentences: Sequence[Sentence]
    names: Sequence[str]

    @classmethod
    def of_manual(cls, sentences: Sequence[Sentence]) -> "Corpus":
        return cls(sentences, [str(sentence.id) for sentence in sentences])


def read_corpus(path: Path) -> Corpus:
    """TREC documents, a table or JSON Lines of id, text and maybe title, or else any manual."""
    if path.suffix.lower() in _TABLES:
        columns = {"id": _DOCUMENT, "text": "text|contents?|body", "title": "title|section"}
        text = read_text(path)
        # By its lines, since finding the records would take a while.
        _check_count(path, text.count("\n") - 1, "document")
        found = records(path, text, columns, [("id", "text"), ("id", "title", "text")])
    elif path.suffix.lower() == ".trec" or (path.is_file() and _starts_with_document(path)):
        found = elements(path, read_text(path), "doc", {"id": "docno"})
    else:
        return Corpus.of_manual(read_manual(path))
    named = _by_id(path, found, "document")
    sentences = [
        Sentence(number, clean(record.text("text")), clean(record.fields.get("title", "")))
        for number, record in enumerate(named.values(), start=1)
    ]
    return Corpus(sentences, list(named))


def read_topics(path: Path) -> dict[str, str]:
    """The query of each topic: its title in TREC's format, else its text."""
    return {name: clean(record.text("text")) for name, record in topic_records(path).items()}


def topic_records(path: Path, more: Sequence[str] = ()) -> dict[str, Record]:
    """Each topic's `id` and `text`, and those of the fields `more` that the file has."""
    text = read_text(path)
    if text.lstrip().startswith("<"):
        return _by_id(path, elements(path, text, "top", {"id": "num", "text": "title"}), "topic")
    columns = {"id": "q?id|(query|topic)(id|no)|num(ber)?|topic", "text": "text|query|question|title"}
    return _by_id(
        path, records(path, text, columns | {name: name for name in more}, [("id", "text")]), "topic"
    )


def read_judgments(path: Path) -> Judgments:
    """TREC qrels, or a table or JSON Lines of query, document and grade."""
    columns = {"query": _QUERY, "document": _DOCUMENT, "grade": "grade|rel(evance)?|label|score|judge?ment"}
    layouts = [("query", "iteration", "document", "grade"), ("query", "document", "grade")]
    judgments: Judgments = {}
    for query, document, record in _pairs(path, columns, layouts):
        judgments.setdefault(query, {})[document] = record.whole_number("grade", MAX_GRADE)
    return judgments


def qrels_text(judgments: Judgments) -> str:
    """Judgments in TREC's format."""
    return "".join(
        f"{query} 0 {name} {grade}\n" for query, grades in judgments.items() for name, grade in grades.items()
    )


def read_run(path: Path) -> Run:
    """A TREC run, or a table or JSON Lines of query, document and score. Ranks are ignored."""
    columns = {"query": _QUERY, "document": _DOCUMENT, "score": "score|sim(ilarity)?"}
    layouts = [("query", "Q0", "document", "rank", "score", "tag"), ("query", "document", "score")]
    run: Run = {}
    for query, document, record in _pairs(path, columns, layouts):
        run.setdefault(query, {})[document] = record.number("score")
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


def _by_id(path: Path, found: Iterable[Record], kind: str) -> dict[str, Record]:
    """Refuses repeated ids, and a file without records."""
    named: dict[str, Record] = {}
    for record in found:
        if (first := named.setdefault(name := record.name("id"), record)) is not record:
            raise record.refusal(f"repeated {kind} id {name}, first on line {first.line}")
        _check_count(path, len(named), kind)
    if not named:
        raise InputError(f"{path}: empty: it holds no {kind}")
    return named


def _check_count(path: Path, count: int, kind: str) -> None:
    if count > MAX_RECORDS:
        raise InputError(f"{path}: longer than the limit of {MAX_RECORDS:,} {kind}s")


def _starts_with_document(path: Path) -> bool:
    return bool(re.match(rb"(?i)[^<\w]*<doc>", read_bytes(path)[:200].replace(b"\0", b"")))


def _pairs(
    path: Path, columns: dict[str, str], layouts: Sequence[Sequence[str]]
) -> Iterator[tuple[str, str, Record]]:
    text = read_text(path)
    if not text.strip():
        return
    if _TREC_ROW.match(text):
        # Its ids may hold commas, or be words that would make a header.
        found = spaced_records(path, text, layouts)
    else:
        # TREC's own files mix tabs and spaces freely.
        mixed = any(" " in row for row in _TREC_ROW.findall(text[:10_000]))
        found = records(path, text.replace("\t", " ") if mixed else text, columns, layouts)
    lines: dict[str, dict[str, int]] = {}
    for record in found:
        query, document = record.name("query"), record.name("document")
        if (first := lines.setdefault(query, {}).setdefault(document, record.line)) != record.line:
            raise record.refusal(f"repeated document id {document} for query {query}, first on line {first}")
        yield query, document, record
