"""`civreader manual score`"""

from pathlib import Path

from civreader.cli.manual.report import print_comparison
from civreader.cli.output import JsonFlag, messages, print_json
from civreader.errors import InputError
from civreader.retrieval.comparison import compare
from civreader.retrieval.measures import Normalisation
from civreader.retrieval.trec import Judgments, Run, read_judgments, read_run


def score(
    qrels: Path,
    /,
    *runs: Path,
    judge: tuple[Path, ...] = (),
    normalise: Normalisation = "all",
    sqrt: bool = False,
    json: JsonFlag = False,
) -> None:
    """Score runs against judgments, and test each pair of runs.

    Parameters
    ----------
    qrels
        Judgments as TREC qrels, a table or JSON Lines.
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
    judges = [(str(path), read_judgments(path)) for path in (qrels, *judge)]
    found = [(str(path), read_run(path)) for path in runs]
    for name, judgments in judges:
        if not judgments:
            raise InputError(f"{name}: empty: it holds no judgments")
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
    found = {document for scores in run.values() for document in scores}
    graded = {document for judgments in judges for grades in judgments.values() for document in grades}
    if found and not found & graded:
        # A spreadsheet turns 007 into 7, and a data frame 7 into 7.0.
        messages.print(
            f"{name}: none of its documents is judged. Ids are compared as text: "
            f"it has {min(found)}, and the judgments have {min(graded)}",
            soft_wrap=True,
        )
