"""`civreader manual score`"""

from pathlib import Path

from civreader.cli.manual.options import Encoding
from civreader.cli.manual.report import print_comparison
from civreader.cli.output import JsonFlag, messages, print_json
from civreader.errors import InputError
from civreader.retrieval.comparison import compare
from civreader.retrieval.ids import parts, respelt
from civreader.retrieval.measures import Normalisation
from civreader.retrieval.trec import Judgments, Run, read_judgments, read_run


def score(
    qrels: Path,
    /,
    *runs: Path,
    judge: tuple[Path, ...] = (),
    normalise: Normalisation = "all",
    sqrt: bool = False,
    encoding: Encoding = None,
    json: JsonFlag = False,
) -> None:
    """Score runs against judgments, and test each pair of runs.

    Parameters
    ----------
    qrels
        Judgments as TREC qrels, a table or JSON.
    runs
        One or more runs, in the same formats.
    judge
        Another judge's judgments. Give it once for each.
    normalise
        Measure against all relevant documents, as trec_eval does, or against those returned, as Paredes and
        Gu did.
    sqrt
        Test the square roots of the measures.
    """
    if not runs:
        raise InputError("give at least one run after the judgments")
    judges = [(str(path), read_judgments(path, encoding)) for path in (qrels, *judge)]
    for name, judgments in judges:
        if not judgments:
            raise InputError(f"{name}: empty: it holds no judgments")
    topics = judges[0][1]
    judges = [(name, respelt(name, judgments, topics)) for name, judgments in judges]
    found = [(str(path), respelt(str(path), read_run(path, encoding), topics)) for path in runs]
    for name, run in found:
        if run and not run.keys() & topics.keys():
            raise InputError(f"{name}: no topic id matches: it has {min(run)}, and {qrels} has {min(topics)}")
    comparison = compare(judges, found, normalise=normalise, sqrt=sqrt)
    for name, run in found:
        _warn_of_gaps(name, run, [judgments for _, judgments in judges])
    if json:
        print_json(comparison)
    else:
        print_comparison(comparison, comparison["pairs"])


def _warn_of_gaps(name: str, run: Run, judges: list[Judgments]) -> None:
    judged = set.intersection(*map(set, judges))
    for queries, fate in (
        (run.keys() - judged, "lack judgments, so are left out"),
        (judged - run.keys(), "are judged but have no results, so score 0"),
    ):
        if queries:
            listed = ", ".join(sorted(queries)[:5]) + (", ..." if len(queries) > 5 else "")
            messages.print(f"{name}: {len(queries)} of the queries {fate}: {listed}", soft_wrap=True)
    graded = {document for judgments in judges for grades in judgments.values() for document in grades}
    found = {document for scores in run.values() for document in scores}
    # A spreadsheet turns 007 into 7, and a data frame 7 into 7.0.
    missed = {parts(document): document for document in sorted(graded - found)}
    twins = [
        (document, missed[key]) for document in sorted(found - graded) if (key := parts(document)) in missed
    ]
    if twins or (found and not found & graded):
        ours, theirs = twins[0] if twins else (min(found), min(graded))
        share = "not each" if found & graded else "none"
        messages.print(
            f"{name}: {share} of its documents is judged. Ids are compared as text: "
            f"it has {ours}, and the judgments have {theirs}",
            soft_wrap=True,
        )
