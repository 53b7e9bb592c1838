"""Judges advice by the real engine: it and the player's own settings are each played forward."""

from collections.abc import Iterator
from typing import Any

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


def forward(game: Game, orders: Orders, turns: int, dice: int | None = None) -> tuple[int, set[int]]:
    """Our score and our cities, after some orders and then none."""
    game = game.clone(dice)
    for turn in range(turns):
        if not game.over:
            game.step(Orders.new() if turn else orders)
    return game.scores[0], {int(city.id) for city in own_cities(game.world())}


def positions(
    settings: GameSettings, seed: int, every: int, turns: int, rollouts: int | None
) -> Iterator[dict[str, Any]]:
    """A row for every so many turns of a game in which Freeciv's own AI stands in for the player."""
    game, search = start_game(settings, seed=seed), SearchSettings()
    adviser = Adviser(search, seed)
    while not game.over and (not settings.turns or game.turn <= settings.turns):
        if game.turn % every == 0:
            known = game.world("fair")
            advice = adviser.briefing(game, rollouts or rollouts_for(known, search.depth)).advice
            steps = [step for one in advice for step in one.news]
            orders = within_sight(orders_of([step.choice for step in steps]), "fair")
            advised, advised_cities = forward(game, orders, turns)
            alone, alone_cities = forward(game, Orders.new(), turns)
            _, rerolled_cities = forward(game, Orders.new(), turns, dice=seed)
            held = {int(city.id) for city in own_cities(known)}
            yield {
                "seed": seed,
                "turn": game.turn,
                "changes": sum(step.gain is not None for step in steps),
                "score_gain": advised - alone,
                "lost_city": bool(held & alone_cities - advised_cities),
                "saved_city": bool(held & advised_cities - alone_cities),
                "lost_by_chance": bool(held & alone_cities - rerolled_cities),
            }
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
        **{
            name: sum(row[name] for row in rows)
            for name in ("changes", "lost_city", "saved_city", "lost_by_chance")
        },
        "rows": rows,
    }
