"""Fidelity over many turns of a large game: do the model's rivals grow as the real ones go on to?"""

from collections import defaultdict
from typing import Any

import numpy as np

from civreader.model.opponent.features import new_opponent
from civreader.model.paths import forget_paths
from civreader.model.rng import seed_rng
from civreader.model.sandbox import Sandbox
from civreader.model.score import rivals_of
from civreader.model.step import play_turn
from civreader.model.turn import copy_world
from civreader.world import Orders, Rules, World

SAMPLES = 4


def holdings(rules: Rules, world: World, players: Any) -> dict[str, float]:
    """What some players have, on average."""
    cities, units = world.cities[: world.status.city_count], world.units[: world.status.unit_count]
    cities = cities[np.isin(cities["owner"], players)]
    kinds = units["type"][np.isin(units["owner"], players)]
    military = rules.unit_types[:]["military"][kinds]
    totals = {
        "cities": len(cities),
        "citizens": cities["citizens"].sum(),
        "buildings": cities["buildings"].sum(),
        "techs": world.players[:]["tech_count"][players].sum(),
        "soldiers": military.sum(),
        "civilians": (~military).sum(),
    }
    return {name: float(total) / max(len(players), 1) for name, total in totals.items()}


class RivalComparison:
    """Sums up what a rival gains between two positions of a real game, and in `fast` from the first."""

    def __init__(self) -> None:
        self.sandbox = Sandbox.new()
        self.gains: dict[str, dict[str, list[float]]] = defaultdict(lambda: {"fast": [], "exact": []})

    def add(self, rules: Rules, before: World, after: World) -> None:
        """Both worlds are prepared. In `fast`, our seat gives no orders."""
        players = np.flatnonzero(rivals_of(before))
        start, opponent, sandbox = holdings(rules, before, players), new_opponent(rules), self.sandbox
        for name, amount in holdings(rules, after, players).items():
            self.gains[name]["exact"].append(amount - start[name])
        copy_world(rules, sandbox.start, before)
        forget_paths(sandbox.paths)
        for seed in range(SAMPLES):
            copy_world(rules, sandbox.world, before)
            seed_rng(sandbox.world, seed)
            for _ in range(after.status.turn - before.status.turn):
                play_turn(rules, sandbox, Orders.new(), opponent)
            for name, amount in holdings(rules, sandbox.world, players).items():
                self.gains[name]["fast"].append(amount - start[name])

    def report(self) -> dict[str, dict[str, float]]:
        return {
            name: {side: round(float(np.mean(gains)), 2) for side, gains in sides.items()}
            for name, sides in self.gains.items()
        }
