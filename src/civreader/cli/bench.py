"""`civreader bench`: simulated turns a second."""

from rich.table import Table

from civreader.cli.output import JsonFlag, messages, print_json, results
from civreader.settings import SearchSettings

MEANINGS = {
    "stock": "Debian's freeciv-server, the AI on both sides",
    "exact": "our build of the engine, on the same game",
    "fast": "our model, on the same work",
    "search_exact": "the text agent's search on the engine",
    "search_fast": "the text agent's search on the model",
    "restores": "restores of the engine after a turn",
}


def bench(*, rollouts: int = SearchSettings.rollouts, scaling: bool = False, json: JsonFlag = False) -> None:
    """Measure turns a second on one core, over turns 1 to 100 of a duel.

    Parameters
    ----------
    rollouts
        Roll-outs from each of five positions.
    scaling
        Instead, give microseconds a turn with a map ten times larger, and a manual ten times longer.
    """
    SearchSettings(rollouts=rollouts)
    from civreader.measure import speed

    with messages.status("Measuring"):
        figures = speed.scaling(rollouts) if scaling else speed.bench(rollouts)
    if json:
        print_json(figures)
    elif isinstance(figures, list):
        table = Table(*figures[0], caption="microseconds a turn", box=None)
        for row in figures:
            table.add_row(*map(str, row.values()))
        results.print(table)
    else:
        table = Table("", "a second", "x stock", "", box=None)
        for name, meaning in MEANINGS.items():
            rate, stock = figures[name], figures["stock"]
            table.add_row(
                name, f"{rate:,.0f}" if rate else "absent", f"{rate / stock:,.1f}" if stock else "", meaning
            )
        results.print(table)
        results.print(
            f"Two threads search {figures['two_threads']} times as fast as one. "
            f"Signature {figures['signature']}."
        )
