"""`civreader bench`: simulated turns a second."""

from rich.table import Table

from civreader.cli.output import JsonFlag, messages, print_json, results
from civreader.settings import SearchSettings, check_range

MEANINGS = {
    "stock": "Debian's freeciv-server, the AI on both sides of a duel",
    "exact": "our build of the engine, on the same game",
    "fast": "our model, on the same work",
    "search_exact": "the text agent's search on the engine",
    "search_fast": "the text agent's search on the model",
    "search_best": "best's search on the model",
    "restores": "restores of the engine after a turn",
    "stock_standard": "Debian's server, on a six-player game",
    "exact_standard": "our build of the engine, on that game",
    "fast_standard": "our model, on that game",
    "search_best_standard": "best's search, in that game",
}


def bench(
    *,
    rollouts: int = SearchSettings.rollouts,
    turns: int = 100,
    scaling: bool = False,
    json: JsonFlag = False,
) -> None:
    """Measure turns a second on one core, in a duel and in the middle of a six-player game.

    Parameters
    ----------
    rollouts
        Roll-outs from each position.
    turns
        The duel's length. The six-player game is timed from that turn on, for half as long.
    scaling
        Instead, give microseconds a turn with ten times the manual, the map and the players, and in a
        game five times as long.
    """
    SearchSettings(rollouts=rollouts)
    check_range("turns", turns, 20, 200)
    from civreader.measure import speed

    with messages.status("Measuring"):
        figures = speed.scaling(rollouts, turns) if scaling else speed.bench(rollouts, turns)
    if json:
        print_json(figures)
    elif isinstance(figures, list):
        table = Table(
            *(name.replace("_", " ") for name in figures[0]), caption="microseconds a turn", box=None
        )
        for row in figures:
            table.add_row(*map(str, row.values()))
        results.print(table)
    else:
        table = Table("", "a second", "x stock", "", box=None)
        for name, meaning in MEANINGS.items():
            rate, stock = figures[name], figures["stock_standard" if name.endswith("_standard") else "stock"]
            table.add_row(
                name, f"{rate:,.0f}" if rate else "absent", f"{rate / stock:,.1f}" if stock else "", meaning
            )
        results.print(table)
        results.print(
            f"The same search runs {figures['search_fast_to_exact']:,.0f} times as fast on the model as on "
            f"the engine. Two threads search {figures['two_threads']} times as fast as one. "
            f"Signature {figures['signature']}."
        )
