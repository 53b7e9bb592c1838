"""A collection's documents and topics, as TREC's tagged text, XML, a table or JSON."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from civreader.errors import InputError
from civreader.manual import Sentence, reading
from civreader.manual.decoding import NotTextError, clean, decode, kind_suffix, read_bytes, read_text
from civreader.manual.notices import listed, warn
from civreader.retrieval.formats import sgml
from civreader.retrieval.formats.nested import is_json, json_records
from civreader.retrieval.formats.record import Columns, Record
from civreader.retrieval.formats.tables import is_table, table_records

MAX_RECORDS = 1_000_000
"""Documents in a corpus, or topics in a file."""

_JSON = (".json", ".jsonl", ".ndjson")
_TABLES = (".tsv", ".csv")
_DOCUMENTS = Columns(
    id="docno id (sentence|passage)(id|no)?|pid (doc|document|corpus)(id|no)|did doc(ument)?|corpus",
    text="text contents? body abstract",
    title="title section",
)
_TOPIC_ID = "qid|(query|topic|question)(id|no) id num(ber)? identifier topic"
_TOPIC_TEXT = "query text ([a-z]{2})?title question ([a-z]{2})?desc(ription)? summary"
_NOT_DOCUMENTS = re.compile(
    r"(?i)(?<![a-z])(qrels?|quer(y|ies)|topics|readme|licen[cs]e)(?![a-z])|\.(png|jpe?g|gif|mp[34])$"
)


@dataclass(frozen=True)
class Corpus:
    """Documents as sentences, with the id that each has in runs and judgments."""

    sentences: Sequence[Sentence]
    names: Sequence[str]

    @classmethod
    def of_manual(cls, sentences: Sequence[Sentence]) -> "Corpus":
        return cls(sentences, [str(sentence.id) for sentence in sentences])


def read_corpus(path: Path, encoding: str | None = None) -> Corpus:
    """Documents of id, text and maybe title, from a file or a folder of files; or else any manual."""
    data = None if path.is_dir() else read_bytes(path)
    found = _of_folder(path, encoding) if data is None else _of_file(path, data, encoding)
    if found is None:
        if data is None:
            manual = reading.read_manual(path, encoding=encoding)
        else:
            manual = reading.not_empty(path, reading.parse_file(data, path, encoding))
        warn(f"{path}: no ids found, so it is read as a manual, whose documents are its numbered sentences")
        return Corpus.of_manual(manual)
    named = _by_id(path, found, "document")
    return Corpus([_document(number, record) for number, record in enumerate(named.values(), 1)], list(named))


def read_topics(path: Path, encoding: str | None = None, field: str | None = None) -> dict[str, str]:
    """The query of each topic: the `field` named, else its query, text, title, question or description."""
    found = topic_records(path, encoding=encoding, field=field)
    queries = {name: clean(record.text("text")) for name, record in found.items()}
    if empty := [name for name, query in queries.items() if not query]:
        warn(f"{path}: the query is empty in topic {listed(empty, 5)}")
    return queries


def topic_records(
    path: Path, more: Sequence[str] = (), *, encoding: str | None = None, field: str | None = None
) -> dict[str, Record]:
    """Each topic's `id` and `text`, and those of the fields `more` that the file has."""
    text = read_text(path, encoding)
    wanted = _TOPIC_TEXT if field is None else _field_pattern(field)
    columns = Columns(text=wanted, id=_TOPIC_ID, **{name: name for name in more})
    if re.match(r"(\s*#.*\n)*\s*<", text[:10_000]):
        found = sgml.topics(path, text, columns)
    elif is_json(text) or kind_suffix(path) in _JSON:
        found = json_records(path, text, columns, ("id", "text"))
    else:
        if not re.search(r"(?m)^(?!\w+:|#| *$)|\t", text):
            text = re.sub(r"(?m)^(\w+):", "\\1\t", text)
        found = table_records(path, text, columns, [("id", "text" if field is None else "query")])
    named = _by_id(path, found, "topic")
    for record in named.values():
        if "text" not in record.fields:
            raise record.refusal(f"the {field or 'query, text, title, question or description'} is missing")
    return named


def _field_pattern(field: str) -> str:
    """TREC's own files shorten two names."""
    plain = re.sub(r"[\W_]", "", field.lower())
    return next((both for both in ("desc|description", "narr|narrative") if plain in both.split("|")), plain)


def _of_file(path: Path, data: bytes, encoding: str | None) -> Iterator[Record] | None:
    """A file's documents, or None if it is not laid out as documents with ids."""
    if reading.is_pdf(data, path):
        return None
    text, suffix = decode(data, path, encoding), kind_suffix(path)
    if suffix == ".trec" or sgml.has_documents(text):
        return sgml.documents(path, text)
    if suffix in _JSON or is_json(text):
        return json_records(path, text, _DOCUMENTS, ("id", "text"))
    if suffix in _TABLES or (suffix not in reading.MARKUP and is_table(text, _DOCUMENTS)):
        # By its lines, since finding the records would take a while.
        _check_count(path, text.count("\n") - 1, "document")
        return table_records(path, text, _DOCUMENTS, [("id", "text"), ("id", "title", "text")])
    return None


def _of_folder(folder: Path, encoding: str | None) -> Iterator[Record] | None:
    """The documents of a folder's files, or None if more of them are manuals."""
    files, unread = reading.folder_files(folder)
    parts: list[Iterator[Record]] = []
    manuals = 0
    others = {file for file in files if _NOT_DOCUMENTS.search(file.relative_to(folder).as_posix())}
    for file, data in reading.contents(folder, (file for file in files if file not in others)):
        try:
            part = _of_file(file, data, encoding)
        except NotTextError:
            part = None
        if part is None:
            unread.append(file)
            manuals += reading.is_manual(file)
        else:
            parts.append(part)
    if len(parts) < max(1, manuals):
        return None
    reading.warn_left_out(folder, [*unread, *others], "not documents with ids")
    return (record for part in parts for record in part)


def _document(number: int, record: Record) -> Sentence:
    title = clean(record.fields.get("title", ""))
    text = clean(record.fields.get("text", "") if title else record.text("text"))
    return Sentence(number, text, title) if text else Sentence(number, title)


def _by_id(path: Path, found: Iterable[Record], kind: str) -> dict[str, Record]:
    """Refuses repeated ids, and a file without records."""
    named: dict[str, Record] = {}
    for record in found:
        if (first := named.setdefault(name := record.name("id"), record)) is not record:
            other = "" if first.path == record.path else f" of {first.path}"
            raise record.refusal(f"repeated {kind} id {name}, first on line {first.line}{other}")
        _check_count(path, len(named), kind)
    if not named:
        raise InputError(f"{path}: empty, or in no form that is read: no {kind} was found in it")
    return named


def _check_count(path: Path, count: int, kind: str) -> None:
    if count > MAX_RECORDS:
        raise InputError(f"{path}: longer than the limit of {MAX_RECORDS:,} {kind}s")
