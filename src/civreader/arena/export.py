"""A report as files: JSON, CSV and plots."""

import csv
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from civreader.arena import plots
from civreader.arena.folder import Results
from civreader.arena.records import MEASURES
from civreader.arena.report import Report
from civreader.arena.text import spreadsheet_cell
from civreader.files import replacing

NESTED = ("scores", "score_ratio_by_turn", "standings", "built", "researched", "advice")
"""What fits in no cell."""


def export(results: Results, report: Report, folder: Path) -> None:
    """Write every file of the report into `folder`, in place of any earlier report."""
    with replacing(folder / "report.json") as scratch:
        scratch.write_text(json.dumps(report, allow_nan=False) + "\n")
    names = {played[0].entry: label for label, played in results.games.items()}
    games = [
        {"agent": label, "seed": game.seed, "outcome": game.outcome}
        | {name: None if game.failed else getattr(game, name) for name in MEASURES if name not in NESTED}
        | {"error": game.error}
        | ({"seat": game.seat, "rival": names[game.rival]} if game.rival else {})
        for label, played in results.games.items()
        for game in played
    ]
    _write_csv(folder / "agents.csv", [{"agent": label, **row} for label, row in report["agents"].items()])
    _write_csv(folder / "pairs.csv", report["pairs"])
    _write_csv(folder / "games.csv", games)
    if report["differences"]:
        _write_csv(folder / "differences.csv", report["differences"])
    plots.draw(results, report, folder)


def _write_csv(path: Path, rows: Sequence[Mapping[str, object]]) -> None:
    flat = [_cells(row) for row in rows]
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        if flat:
            csv.writer(file, lineterminator="\n").writerows([flat[0], *(row.values() for row in flat)])


def _cells(row: Mapping[str, object]) -> dict[str, object]:
    """An interval becomes two columns, a curve is left out, and text is kept from being read as a formula."""
    cells: dict[str, object] = {}
    for name, value in row.items():
        if name.endswith("interval"):
            cells[f"{name}_low"], cells[f"{name}_high"] = value if isinstance(value, tuple) else (None, None)
        elif isinstance(value, str):
            cells[name] = spreadsheet_cell(value)
        elif name not in NESTED:
            cells[name] = value
    return cells
