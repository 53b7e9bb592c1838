"""A judge's own file of grades, which grows as they are given."""

import fcntl
import os
from pathlib import Path

from civreader.errors import InputError
from civreader.files import replacing, writing
from civreader.manual.decoding import PACKED_SUFFIXES, read_text
from civreader.retrieval.trec import Judgments, qrels_text, read_judgments


def read_grades(path: Path) -> Judgments:
    """The grades so far. Refuses a file that would lose a header, a column or a comment by being written."""
    if path.suffix.lower() in (".csv", ".tsv", ".json", ".jsonl", ".ndjson", *PACKED_SUFFIXES):
        raise InputError(f"{path}: grades are kept as TREC qrels: choose a name such as {path.stem}.qrels")
    if not path.exists():
        return {}
    grades = read_judgments(path)
    if sorted(read_text(path).split()) != sorted(qrels_text(grades).split()):
        raise InputError(f"{path} holds more than plain TREC qrels, which would be lost: choose another file")
    return grades


def add_grade(path: Path, query: str, document: str, grade: int) -> Judgments:
    """Store a grade, keeping those that another judge has added meanwhile. Returns them all."""
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        # The folder is locked, since the file itself is replaced.
        folder = os.open(path.parent, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        grades = read_grades(path)
        grades.setdefault(query, {})[document] = grade
        with replacing(path) as scratch:
            scratch.write_text(qrels_text(grades), encoding="utf-8")
    finally:
        os.close(folder)
    return grades
