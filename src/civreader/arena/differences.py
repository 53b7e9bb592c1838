"""What one agent builds and researches under two variations of a game, such as two rulesets."""

import itertools
from collections import Counter
from collections.abc import Iterator
from typing import TypedDict

from civreader.arena.records import Played
from civreader.arena.statistics import Interval, mean_interval, paired_interval


class Difference(TypedDict):
    """Means a game, on the seeds that both finished: a count if `built`, and a share if `researched`."""

    a: str
    b: str
    kind: str
    name: str
    games: int
    mean_a: float
    mean_b: float
    difference: float
    interval: Interval | None


def differences(games: dict[str, list[Played]]) -> list[Difference]:
    """For each pair of entries that differ only in their game, largest first within each kind."""
    found: list[Difference] = []
    for a, b in itertools.combinations(games, 2):
        if games[a][0].entry._replace(variation=()) == games[b][0].entry._replace(variation=()):
            of_a, of_b = ({_occasion(game): game for game in games[one] if not game.failed} for one in (a, b))
            shared = [(game, of_b[key]) for key, game in of_a.items() if key in of_b]
            for kind in ("built", "researched"):
                found += sorted(_compared(a, b, kind, shared), key=lambda row: -abs(row["difference"]))
    return found


def _occasion(game: Played) -> tuple[object, ...]:
    return game.seed, game.seat, game.rival and game.rival._replace(variation=())


def _compared(a: str, b: str, kind: str, shared: list[tuple[Played, Played]]) -> Iterator[Difference]:
    counts = [(Counter(getattr(x, kind)), Counter(getattr(y, kind))) for x, y in shared]
    for name in sorted({name for x, y in counts for name in x | y}):
        gaps, games = [x[name] - y[name] for x, y in counts], len(counts)
        yield Difference(
            a=a,
            b=b,
            kind=kind,
            name=name,
            games=games,
            mean_a=sum(x[name] for x, _ in counts) / games,
            mean_b=sum(y[name] for _, y in counts) / games,
            difference=sum(gaps) / games,
            interval=mean_interval(gaps)
            if kind == "built"
            else paired_interval(gaps.count(1), gaps.count(-1), games),
        )
