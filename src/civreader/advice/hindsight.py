"""Judges advice by the real engine: it and the player's own settings are each played forward."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from civreader.advice.adviser import Adviser
from civreader.advice.briefing import own_cities
from civreader.advice.budget import rollouts_for
from civreader.agents.builtin import Builtin
from civreader.agents.sight import within_sight
from civreader.engine import Game
from civreader.engine.game import start_game
from civreader.rollout.joint_actions import orders_of
from civreader.settings import GameSettings, SearchSettings
from civreader.world import Orders

COUNTS = ("changes", "lost_city", "saved_city", "lost_by_chance", "always_lost", "always_saved")


class Ending(NamedTuple):
    score: int
    lost: set[int]
    """The ids of the cities that we held at the start and hold no longer."""


def cities_of(game: Game) -> set[int]:
    return {int(city.id) for city in own_cities(game.world())}


def forward(game: Game, orders: Orders, turns: int, dice: int) -> Ending:
    """After some orders and then none."""
    later = game.clone(dice)
    for turn in range(turns):
        if not later.over:
            later.step(Orders.new() if turn else orders)
    return Ending(later.scores[0], cities_of(game) - cities_of(later))


def always_loses(one: Sequence[Ending], other: Sequence[Ending]) -> bool:
    """Whether some city fell in all of one's endings, and in none of the other's."""
    return bool(set.intersection(*(end.lost for end in one)).difference(*(end.lost for end in other)))


def compare(advised: Sequence[Ending], alone: Sequence[Ending]) -> dict[str, Any]:
    """The two have an ending for each throw of the dice."""
    return {
        "score_gain": float(np.mean([end.score for end in advised]) - np.mean([end.score for end in alone])),
        "lost_city": always_loses(advised[:1], alone[:1]),
        "saved_city": always_loses(alone[:1], advised[:1]),
        "lost_by_chance": always_loses(alone[1:2], alone[:1]),
        "always_lost": always_loses(advised, alone),
        "always_saved": always_loses(alone, advised),
    }


def positions(
    settings: GameSettings, seed: int, every: int, turns: int, throws: int, rollouts: int | None
) -> Iterator[dict[str, Any]]:
    """A row for every so many turns of a game in which Freeciv's own AI stands in for the player."""
    game, search = start_game(settings, seed=seed), SearchSettings()
    adviser = Adviser(search, seed)
    while not game.over and (not settings.turns or game.turn <= settings.turns):
        if game.turn % every == 0:
            advice = adviser.briefing(game, rollouts or rollouts_for(game.world("fair"), search.depth)).advice
            steps = [step for one in advice for step in one.news]
            orders = within_sight(orders_of([step.choice for step in steps]), "fair")
            advised, alone = (
                [forward(game, given, turns, dice) for dice in range(throws)]
                for given in (orders, Orders.new())
            )
            changes = sum(step.gain is not None for step in steps)
            yield {"seed": seed, "turn": game.turn, "changes": changes, **compare(advised, alone)}
        game.step(Builtin().act(game))


def summary(rows: list[dict[str, Any]]) -> dict[str, Any]:
    """The interval is a 95% bootstrap over whole games."""
    games = [
        [row["score_gain"] for row in rows if row["seed"] == seed] for seed in {row["seed"] for row in rows}
    ]
    draws = np.random.default_rng(0).integers(max(len(games), 1), size=(2_000, len(games)))
    means = [np.mean([gain for game in draw for gain in games[game]]) for draw in draws if len(games) > 1]
    return {
        "positions": len(rows),
        "score_gain": round(float(np.mean([row["score_gain"] for row in rows])), 2) if rows else None,
        "interval": np.percentile(means, [2.5, 97.5]).round(2).tolist() if means else None,
        **{name: sum(row[name] for row in rows) for name in COUNTS},
        "rows": rows,
    }
