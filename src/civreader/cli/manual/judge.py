"""`civreader manual judge`"""

import sys
from collections.abc import Sequence
from pathlib import Path

from civreader.cli.manual.options import Encoding, chosen_corpus
from civreader.cli.output import JsonFlag, messages, print_json, results
from civreader.errors import InputError
from civreader.manual import Sentence
from civreader.manual.decoding import clean
from civreader.retrieval.ids import respelt
from civreader.retrieval.pooling import pool
from civreader.retrieval.trec import read_run
from civreader.study import collection
from civreader.study.grades import add_grade, read_grades
from civreader.study.needs import Need, read_needs

_KEYS = "2 answers it, 1 helps, 0 does not; s skip, b back, q quit"

Item = tuple[Need, str, Sentence]


def judge(
    *runs: Path,
    out: Path,
    topics: Path | None = None,
    corpus: Path | None = None,
    only: tuple[str, ...] = (),
    no_saves: bool = False,
    encoding: Encoding = None,
    json: JsonFlag = False,
) -> None:
    """Grade the ten best results of several runs, shuffled and without their source.

    Each grade is saved at once, and the same command goes on from there. With --json nothing is asked: what
    is left to grade is printed, for grading elsewhere.

    Parameters
    ----------
    runs
        The runs to pool; else those of every retriever that can run.
    out
        The file of your grades, as TREC qrels.
    topics
        The questions; else the study's.
    corpus
        The documents; else Freeciv's own help.
    only
        Give it once for each topic to grade; else all.
    no_saves
        Do not make each question's saved game, which otherwise goes in a folder beside the grades.
    """
    needs = _chosen(read_needs(topics, encoding) if topics else read_needs(), only)
    documents = chosen_corpus(corpus, encoding)
    sentences = dict(zip(documents.names, documents.sentences, strict=True))
    grades = read_grades(out)
    found = [respelt(str(path), read_run(path, encoding), (need.id for need in needs)) for path in runs] or [
        *collection.runs(documents, needs, warn=messages.print).values()
    ]
    left: list[Item] = []
    for need in needs:
        for name in pool(found, need.id, collection.DEPTH):
            if name not in sentences:
                raise InputError(
                    f"a run gives document {name} for topic {need.id}, but the corpus has no such id"
                )
            if name not in grades.get(need.id, {}):
                left.append((need, name, sentences[name]))
    if json:
        print_json([_described(*item) for item in left])
        return
    at = 0
    while at < len(left):
        need, name, _ = left[at]
        _show(left[at], f"{at + 1} of {len(left)}", None if no_saves else out.with_name(f"{out.stem}-saves"))
        answer = _answer()
        if answer == "q":
            break
        if answer.isdigit():
            grades = add_grade(out, need.id, name, int(answer))
        at = max(0, at - 1) if answer == "b" else at + 1
    ungraded = sum(name not in grades.get(need.id, {}) for need, name, _ in left)
    messages.print(f"{sum(map(len, grades.values()))} graded in {out}; {ungraded} left.", soft_wrap=True)


def _chosen(needs: list[Need], only: Sequence[str]) -> list[Need]:
    if unknown := set(only) - {need.id for need in needs}:
        raise InputError(f"no topic has the id {min(unknown)!r}")
    return [need for need in needs if need.id in only or not only]


def _described(need: Need, name: str, sentence: Sentence) -> dict[str, str]:
    asked = {"topic": need.id, "question": need.question, "position": need.position}
    return asked | {"id": name, "section": sentence.section, "text": sentence.text}


def _show(item: Item, progress: str, saves: Path | None) -> None:
    need, _, sentence = item
    results.rule(progress)
    results.print(need.question, style="bold")
    if need.position:
        results.print(need.position, style="dim")
    if saves:
        with messages.status("Playing up to the question's position"):
            save = need.save(saves)
        if save:
            results.print(f"Saved game: {clean(str(save))}", style="dim", soft_wrap=True)
    results.print(f"\n{sentence.section}", style="cyan")
    results.print(sentence.text)


def _answer() -> str:
    while True:
        messages.print(f"{_KEYS}: ", end="")
        line = sys.stdin.readline()
        if (answer := line.strip().lower() if line else "q") in set("012sbq"):
            return answer
