"""What the games say about the agents. The `Report` is the JSON that `civreader arena --json` prints."""

import itertools
from collections import Counter
from typing import Any, NotRequired, TypedDict

import numpy as np
from numpy.typing import NDArray

from civreader.arena.differences import Difference, differences
from civreader.arena.folder import Results
from civreader.arena.ratings import ratings
from civreader.arena.records import VERSION, Played, log_ratio
from civreader.arena.statistics import Interval, geometric_mean, holm, paired_interval, sign_test, wilson


class Summary(TypedDict):
    """One entry's games. A failed game counts among `games`, so crashing never raises a win rate."""

    games: int
    wins: int
    losses: int
    undecided: int
    failed: int
    win_rate: float
    interval: Interval
    firsts: int
    first_rate: float
    first_interval: Interval
    score_ratio: float | None
    score_ratio_interval: Interval | None
    turns_to_conquest: float | None
    seconds_per_turn: float | None
    score_ratio_by_turn: list[float]
    rating: NotRequired[float | None]
    rating_interval: NotRequired[Interval | None]


class Pair(TypedDict):
    """Entry `a` against entry `b`, on the seeds that both played, or in their games against each other.

    `p` and `standing_p` are corrected.
    """

    a: str
    b: str
    games: int
    only_a: int
    only_b: int
    difference: float
    interval: Interval
    p: float
    p_uncorrected: float
    ahead: int
    behind: int
    standing_p: float
    standing_p_uncorrected: float


class Failed(TypedDict):
    agent: str
    seed: int
    error: str


class Report(TypedDict):
    version: int
    settings: dict[str, Any]
    agents: dict[str, Summary]
    pairs: list[Pair]
    differences: list[Difference]
    failures: list[Failed]


def summarise(results: Results) -> Report:
    """The report on a folder's games. It does not depend on the order in which they ended."""
    games = results.games
    pairs = [pair for a, b in itertools.combinations(games, 2) if (pair := _pair(a, b, games))]
    for pair, p in zip(pairs, holm([pair["p"] for pair in pairs]), strict=True):
        pair["p"] = p
    for pair, p in zip(pairs, holm([pair["standing_p"] for pair in pairs]), strict=True):
        pair["standing_p"] = p
    entries = [played[0].entry for played in games.values()]
    listed: dict[str, list[str]] = {}
    swept = {
        "rollouts": sorted({entry.rollouts for entry in entries}),
        "retriever": sorted({entry.retriever for entry in entries}),
    }
    for field, name in dict.fromkeys(value for entry in entries for value in entry.variation):
        listed.setdefault(field, []).append(name)
    forfeited = {game.fixture for played in games.values() for game in played if game.at_fault}
    agents = {label: _summary(played) for label, played in games.items()}
    if any(played[0].rival for played in games.values()):
        for row, rated in zip(agents.values(), ratings(_games_won(games)), strict=True):
            row["rating"], row["rating_interval"] = rated or (None, None)
    return Report(
        version=VERSION,
        settings=results.settings | listed | swept | {"sight": _sights(games)},
        agents=agents,
        pairs=pairs,
        # Each variant has its own names for units and techs, so their means would say nothing.
        differences=[] if results.settings.get("scenario") == "variant" else differences(games),
        failures=[
            Failed(agent=label, seed=game.seed, error=game.error)
            for label, played in games.items()
            for game in played
            if game.failed and (game.at_fault or game.fixture not in forfeited)
        ],
    )


def _summary(games: list[Played]) -> Summary:
    outcomes = Counter(game.outcome for game in games)
    finished = [game for game in games if not game.failed]
    conquests = [game.turns for game in games if game.won]
    firsts = sum(game.rank == 1 for game in games)
    turns = sum(game.turns for game in finished)
    ratio, ratio_interval = geometric_mean([game.log_ratio for game in finished])
    return Summary(
        games=len(games),
        wins=outcomes["win"],
        losses=outcomes["loss"],
        undecided=outcomes["undecided"],
        failed=outcomes["failed"],
        win_rate=outcomes["win"] / len(games),
        interval=wilson(outcomes["win"], len(games)),
        firsts=firsts,
        first_rate=firsts / len(games),
        first_interval=wilson(firsts, len(games)),
        score_ratio=ratio,
        score_ratio_interval=ratio_interval,
        turns_to_conquest=float(np.median(conquests)) if conquests else None,
        seconds_per_turn=sum(game.search_seconds for game in finished) / turns if turns else None,
        score_ratio_by_turn=_ratio_by_turn(finished),
    )


def _ratio_by_turn(games: list[Played]) -> list[float]:
    """The geometric mean after each turn. An ended game keeps its last ratio, lest only survivors count."""
    curves = [[log_ratio(*scores) for scores in game.scores] for game in games if game.scores]
    if not curves:
        return []
    turns = max(map(len, curves))
    padded = [curve + curve[-1:] * (turns - len(curve)) for curve in curves]
    return [round(float(ratio), 4) for ratio in np.exp(np.mean(padded, axis=0))]


def _shared(of_a: list[Played], of_b: list[Played]) -> list[tuple[Played, Played]]:
    """The two sides of each game between two entries, or else their games on each seed."""
    others = {game.fixture if game.rival else game.seed: game for game in of_b}
    return [
        (game, others[key]) for game in of_a if (key := game.fixture if game.rival else game.seed) in others
    ]


def _games_won(games: dict[str, list[Played]]) -> NDArray[np.float64]:
    """By each entry against each other, going by standing. A failed game counts only if it was forfeited."""
    won = np.zeros((len(games), len(games)))
    for (a, of_a), (b, of_b) in itertools.permutations(enumerate(games.values()), 2):
        for x, y in _shared(of_a, of_b):
            won[a, b] += (
                y.at_fault if x.failed else (x.standing > y.standing) + (x.standing == y.standing) / 2
            )
    return won


def _pair(a: str, b: str, games: dict[str, list[Played]]) -> Pair | None:
    shared = _shared(games[a], games[b])
    if not shared:
        return None
    only_a = sum(x.won > y.won for x, y in shared)
    only_b = sum(x.won < y.won for x, y in shared)
    ahead = sum(x.standing > y.standing for x, y in shared)
    behind = sum(x.standing < y.standing for x, y in shared)
    p, standing_p = sign_test(only_a, only_b), sign_test(ahead, behind)
    return Pair(
        a=a,
        b=b,
        games=len(shared),
        only_a=only_a,
        only_b=only_b,
        difference=(only_a - only_b) / len(shared),
        interval=paired_interval(only_a, only_b, len(shared)),
        p=p,
        p_uncorrected=p,
        ahead=ahead,
        behind=behind,
        standing_p=standing_p,
        standing_p_uncorrected=standing_p,
    )


def _sights(games: dict[str, list[Played]]) -> str:
    """The sight of all, or where they differ, who had which. It is fair only if it was so in every game."""
    fair: dict[str, bool] = {}
    for game in itertools.chain(*games.values()):
        fair[game.entry.agent] = fair.get(game.entry.agent, True) and game.sight == "fair"
    sights = {name: "fair" if kept else "full" for name, kept in fair.items()}
    if len(set(sights.values())) > 1:
        return " and ".join(f"{sight} for {name}" for name, sight in sights.items())
    return next(iter(sights.values()), "")
