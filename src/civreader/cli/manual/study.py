"""`civreader manual study`"""

from pathlib import Path

from civreader.cli.manual.options import Encoding
from civreader.cli.manual.report import print_comparison
from civreader.cli.output import JsonFlag, messages, print_json
from civreader.files import cache_folder
from civreader.retrieval import plots
from civreader.retrieval.comparison import agreements, compare
from civreader.retrieval.ids import respelt
from civreader.retrieval.measures import Normalisation, evaluate
from civreader.retrieval.named import Name
from civreader.retrieval.trec import Judgments, Run, read_judgments
from civreader.study import collection
from civreader.study.needs import read_needs

_MEASURE = "ndcg_cut_10"


def study(
    *,
    retriever: tuple[Name, ...] = (),
    judge: tuple[Path, ...] = (),
    normalise: Normalisation = "all",
    sqrt: bool = False,
    plot: Path | None = None,
    encoding: Encoding = None,
    json: JsonFlag = False,
) -> None:
    """Compare the retrievers on questions about the default manual. The grades are model-labelled.

    Parameters
    ----------
    retriever
        Give it once for each retriever to compare; else all that can run.
    judge
        A file that manual judge wrote, to measure its agreement with the study's grades.
    normalise
        Measure against all relevant sentences, or against those returned, as Paredes and Gu did.
    sqrt
        Test the square roots of the measures, as they did.
    plot
        The PNG, SVG or PDF file for the plot; else one in the cache.
    """
    plot = plots.checked(plot or cache_folder("study") / "study.png")
    judgments = read_judgments(collection.JUDGMENTS)
    judges = [("study", judgments)]
    judges += [(str(path), respelt(str(path), read_judgments(path, encoding), judgments)) for path in judge]
    runs = collection.runs(collection.judged_corpus(), read_needs(), retriever, warn=messages.print)
    # The baseline goes last, so that each difference from it reads as a gain.
    ordered = sorted(runs.items(), key=lambda item: item[0] == "tfidf")
    comparison = compare(judges[:1], ordered, normalise=normalise, sqrt=sqrt)
    comparison |= {"labels": "model-labelled", "agreement": agreements(judges)}
    for row in comparison["runs"]:
        row["judged"] = _share_judged(runs[row["name"]], judgments)
    values = {name: evaluate(judgments, run, normalise)[_MEASURE] for name, run in runs.items()}
    plots.plot_means(values, "NDCG@10", f"{len(judgments)} questions, model-labelled", plot)
    if json:
        print_json(comparison)
    else:
        shown = [
            pair
            for pair in comparison["pairs"]
            if pair["measure"] == _MEASURE and pair["b"] == ordered[-1][0]
        ]
        print_comparison(comparison, shown)
    messages.print(f"The grades are model-labelled. Plot: {plot}", soft_wrap=True)


def _share_judged(run: Run, judgments: Judgments) -> float:
    """Below 1, the run's measures are too low, since a sentence without a grade counts as irrelevant."""
    graded = [name in judgments[query] for query, found in run.items() for name in found]
    return sum(graded) / len(graded) if graded else 1.0
