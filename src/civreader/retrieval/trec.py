"""Corpora, topics, judgments and runs: in TREC's formats, as tables, or as JSON Lines."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from civreader.errors import InputError
from civreader.files import replacing
from civreader.manual import Sentence, read_manual
from civreader.manual.decoding import clean, read_bytes, read_text
from civreader.retrieval.base import Retriever
from civreader.retrieval.tables import Record, records

Judgments = dict[str, dict[str, int]]
"""For each query, the grade of each judged document. Above 0 is relevant."""
Run = dict[str, dict[str, float]]
"""For each query, the score of each document found."""

MAX_GRADE = 1_000

_QUERY = "q|qid|query(id|no)?|topic(id|no)?"
_DOCUMENT = "(doc|document|corpus|sentence|passage)(id|no)?|p?id|did"
_TABLES = (".tsv", ".csv", ".jsonl", ".ndjson")
_TREC_ROW = re.compile(r"^[ \t]*[^\s#]+[ \t]+(?:Q0|\d+)[ \t]+\S+[ \t]+-?\d.*", re.MULTILINE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")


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
        found = records(path, read_text(path), columns, [("id", "text"), ("id", "title", "text")])
    elif path.suffix.lower() == ".trec" or (path.is_file() and _starts_with_document(path)):
        found = _elements(path, read_text(path), "doc", {"id": "docno"})
    else:
        return Corpus.of_manual(read_manual(path))
    named = by_id(path, found, "document")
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
        return by_id(path, _elements(path, text, "top", {"id": "num", "text": "title"}), "topic")
    columns = {"id": "q?id|(query|topic)(id|no)|num(ber)?|topic", "text": "text|query|question|title"}
    return by_id(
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


def write_judgments(path: Path, judgments: Judgments) -> None:
    """Replace `path` by TREC qrels."""
    lines = (
        f"{query} 0 {name} {grade}\n" for query, grades in judgments.items() for name, grade in grades.items()
    )
    with replacing(path) as scratch:
        scratch.write_text("".join(lines), encoding="utf-8")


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
    indices, scores = retriever.search_many(list(topics.values()), k)
    return {
        topic: {
            names[index]: score
            for index, score in zip(row.tolist(), values.tolist(), strict=True)
            if index >= 0
        }
        for topic, row, values in zip(topics, indices, scores, strict=True)
    }


def run_lines(run: Run, tag: str) -> Iterator[str]:
    """A run that `make_run` made, in TREC's format."""
    for topic, scores in run.items():
        for rank, (name, score) in enumerate(scores.items(), start=1):
            yield f"{topic} Q0 {name} {rank} {score:.9g} {tag}\n"


def by_id(path: Path, found: Iterable[Record], kind: str) -> dict[str, Record]:
    """Refuses repeated ids, and a file without records."""
    named: dict[str, Record] = {}
    for record in found:
        if (first := named.setdefault(name := record.name("id"), record)) is not record:
            raise record.refusal(f"repeated {kind} id {name}, first on line {first.line}")
    if not named:
        raise InputError(f"{path}: empty: it holds no {kind}")
    return named


def _starts_with_document(path: Path) -> bool:
    return bool(re.match(rb"(?i)[^<\w]*<doc>", read_bytes(path)[:200].replace(b"\0", b"")))


def _pairs(
    path: Path, columns: dict[str, str], layouts: Sequence[Sequence[str]]
) -> Iterator[tuple[str, str, Record]]:
    text = read_text(path)
    if not text.strip():
        return
    # TREC's own files mix tabs and spaces freely.
    if any(" " in row for row in _TREC_ROW.findall(text[:10_000])):
        text = text.replace("\t", " ")
    lines: dict[tuple[str, str], int] = {}
    for record in records(path, text, columns, layouts):
        query, document = record.name("query"), record.name("document")
        if (first := lines.setdefault((query, document), record.line)) != record.line:
            raise record.refusal(f"repeated document id {document} for query {query}, first on line {first}")
        yield query, document, record


def _elements(path: Path, text: str, element: str, tags: dict[str, str]) -> Iterator[Record]:
    """TREC's loose SGML, in which an inner tag need not be closed. By default `text` is all that is left."""
    line, counted = 1, 0
    opened: tuple[Record, int] | None = None
    for edge in re.finditer(rf"<(/?){element}(?:\s[^<>]*)?>", text, re.IGNORECASE):
        line, counted = line + text.count("\n", counted, edge.start()), edge.start()
        if opened and edge[1]:
            _fill(opened[0], text[opened[1] : edge.start()], tags)
            yield opened[0]
            opened = None
        elif edge[1]:
            raise Record(path, line, {}).refusal(f"malformed: </{element}> closes nothing")
        elif opened:
            break
        else:
            opened = Record(path, line, {}), edge.end()
    if opened:
        raise opened[0].refusal(f"malformed: this <{element}> is never closed")


def _fill(record: Record, body: str, tags: dict[str, str]) -> None:
    for field, tag in tags.items():
        found = re.search(rf"<{tag}>\s*(?:Number:|Topic:)?((?:[^<]|<(?![A-Za-z/]))*)", body, re.IGNORECASE)
        if not found:
            raise record.refusal(f"malformed: <{tag}> is missing")
        record.fields[field] = html.unescape(found[1])
        body = body[: found.start()] + body[found.end() :]
    record.fields.setdefault("text", html.unescape(_TAG.sub(" ", body)))
