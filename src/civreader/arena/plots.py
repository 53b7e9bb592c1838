"""A report as pictures. An entry has the same colour in all of them."""

import textwrap
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullFormatter, PercentFormatter

from civreader.arena.folder import Results
from civreader.arena.plan import labels
from civreader.arena.report import Report, Summary
from civreader.arena.tables import conditions
from civreader.arena.text import printable
from civreader.files import replacing

DASHES = ("-", "--", ":", "-.")


def draw(results: Results, report: Report, folder: Path) -> None:
    """Write a PNG file for each plot."""
    for plot in (win_rates, conquests, score_ratio, search_time):
        # Dollar signs in a name are not mathematics.
        with matplotlib.rc_context({"text.parse_math": False, "text.usetex": False}):
            figure = Figure(figsize=(8, max(4.8, 1.5 + 0.25 * len(results.games))), layout="constrained")
            axes = figure.add_subplot()
            axes.spines[["top", "right"]].set_visible(False)
            axes.grid(alpha=0.25)
            plot(axes, results, report)
            figure.supxlabel(textwrap.fill(conditions(report), 130), fontsize=7, color="dimgrey")
            with replacing(folder / f"{plot.__name__}.png") as scratch:
                figure.savefig(scratch, dpi=110)


def win_rates(axes: Axes, results: Results, report: Report) -> None:
    styles = _styles(results)
    for place, (label, row) in enumerate(report["agents"].items()):
        color = styles[label]["color"]
        axes.errorbar(row["win_rate"], place, xerr=_error_bars([row]), fmt="o", capsize=3, color=color)
    names = [f"{printable(label)}  {row['wins']}/{row['games']}" for label, row in report["agents"].items()]
    axes.set_yticks(range(len(names)), names)
    axes.set(title="Win rate, with 95% intervals", xlim=(-0.02, 1.02), ylim=(max(len(names), 1) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))


def conquests(axes: Axes, results: Results, report: Report) -> None:
    last = max((game.turns for games in results.games.values() for game in games), default=0)
    lines: dict[str, Artist] = {}
    for label, style in _styles(results).items():
        games = results.games[label]
        turns = sorted(game.turns for game in games if game.won)
        shares = np.array([*range(len(turns) + 1), len(turns)]) / len(games)
        (lines[label],) = axes.step([0, *turns, last], shares, where="post", **style)
    axes.set(title="Turns to conquest", xlabel="turn", ylabel="games won by this turn", ylim=(-0.02, 1.02))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    _legend(axes, lines)


def score_ratio(axes: Axes, results: Results, report: Report) -> None:
    axes.axhline(1, color="black", linewidth=0.8)
    lines: dict[str, Artist] = {}
    for label, style in _styles(results).items():
        ratios = report["agents"][label]["score_ratio_by_turn"]
        (lines[label],) = axes.plot(range(1, len(ratios) + 1), ratios, **style)
    axes.set(title="Score ratio", xlabel="turn", ylabel="our score / the opponent's (geometric mean)")
    axes.set_yscale("log")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.yaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_minor_formatter(NullFormatter())
    _legend(axes, lines)


def search_time(axes: Axes, results: Results, report: Report) -> None:
    """A line joins an agent's budgets."""
    styles, lines = _styles(results), {}
    for name, members in _families(results).items():
        rows = [report["agents"][label] for label in members]
        timed = [row for row in rows if row["seconds_per_turn"] is not None]
        seconds = [row["seconds_per_turn"] or 0 for row in timed]
        rates, color = [row["win_rate"] for row in timed], styles[members[0]]["color"]
        axes.errorbar(seconds, rates, yerr=_error_bars(timed), fmt="none", capsize=3, color=color, alpha=0.4)
        (lines[name],) = axes.plot(seconds, rates, "o-", color=color)
    axes.set(
        title="Win rate against search time", xlabel="seconds a turn", ylabel="win rate", ylim=(-0.02, 1.02)
    )
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    _legend(axes, lines)


def _families(results: Results) -> dict[str, list[str]]:
    """The labels of entries that differ only in budget, largest first, under the name that they share."""
    entries = {label: games[0].entry for label, games in results.games.items()}
    names = labels([entry._replace(rollouts=0) for entry in entries.values()])
    families = defaultdict(list)
    for label, entry in entries.items():
        families[names[entry._replace(rollouts=0)]].append(label)
    return {
        name: sorted(members, key=lambda label: -entries[label].rollouts)
        for name, members in families.items()
    }


def _styles(results: Results) -> dict[str, dict[str, Any]]:
    """By label: a colour for each family, and a kind of dash for each budget."""
    return {
        label: {"color": f"C{colour}", "linestyle": DASHES[(budget + colour // 10) % len(DASHES)]}
        for colour, members in enumerate(_families(results).values())
        for budget, label in enumerate(members)
    }


def _error_bars(rows: Iterable[Summary]) -> Any:
    return np.abs([np.subtract(row["interval"], row["win_rate"]) for row in rows]).reshape(-1, 2).T


def _legend(axes: Axes, lines: dict[str, Any]) -> None:
    # The space keeps Matplotlib from hiding a name that begins with an underscore.
    names = [f" {printable(name)}" for name in lines]
    axes.legend(lines.values(), names, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
