"""Figures of the language model's training and of a comparison of retrievers."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from scipy import special

from civreader.errors import InputError
from civreader.files import replacing

PUBLISHED_PERPLEXITY = 2.5


def checked(path: Path) -> Path:
    """`path`, if a figure can be written in the format that it names."""
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"{path}: a plot's name must end in .png, .svg or .pdf")
    return path


def plot_perplexity(history: Sequence[Mapping[str, Any]], order: int, baseline: float, path: Path) -> None:
    """Training and validation perplexity by epoch, beside the n-gram's and the published one."""
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    epochs = [entry["epoch"] for entry in history]
    for key, label in (("training", "training, with dropout"), ("validation", "validation")):
        axes.plot(epochs, [entry[key] for entry in history], marker=".", markersize=2, label=label)
    axes.axhline(baseline, color="black", linestyle="--", linewidth=1, label=f"Kneser-Ney {order}-gram")
    axes.axhline(PUBLISHED_PERPLEXITY, color="grey", linestyle=":", label="published, on another manual")
    # The first epochs are so much worse that they would flatten the rest.
    axes.set_ylim(top=1.5 * max(baseline, history[-1]["validation"], PUBLISHED_PERPLEXITY))
    axes.set(xlabel="epoch", ylabel="perplexity per character")
    axes.legend(frameon=False)
    _save(figure, path)


def plot_means(values: Mapping[str, NDArray[np.float64]], measure: str, title: str, path: Path) -> None:
    """Each retriever's mean over queries, with its 95% t interval."""
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for name in sorted(values, key=lambda name: values[name].mean()):
        own = values[name]
        error = special.stdtrit(len(own) - 1, 0.975) * own.std(ddof=1) / np.sqrt(len(own))
        bars = axes.barh(name, own.mean(), xerr=error, color="tab:blue", capsize=3)
        axes.bar_label(bars, fmt="%.3f", padding=4)
    axes.set(xlim=(0, 1), xlabel=f"{measure}, with its 95% interval", title=title)
    _save(figure, path)


def _save(figure: Figure, path: Path) -> None:
    with replacing(checked(path)) as scratch:
        figure.savefig(scratch, dpi=110)
