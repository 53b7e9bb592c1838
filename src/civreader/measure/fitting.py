"""Fits the model of the opponent by counting what the built-in AI does in real games."""

from collections import Counter
from collections.abc import Callable
from typing import Any, get_args

import numpy as np

from civreader.engine import Game
from civreader.measure.games import Step, steps
from civreader.model.cities import nearest_city
from civreader.model.habits import VERSION, named
from civreader.model.opponent import defenders, project_of, situation
from civreader.model.production import suits_city
from civreader.model.research import may_research
from civreader.model.sandbox import SITUATIONS, Project
from civreader.settings import Level
from civreader.world import Rules
from civreader.world.geometry import distance
from civreader.world.record import NONE

PRIOR = 3
"""A situation's counts start with this many observations, spread as over all situations."""


class Rate:
    """How often something happened, of the times it could have, for each key."""

    def __init__(self) -> None:
        self.chances: Counter[Any] = Counter()
        self.hits: Counter[Any] = Counter()

    def add(self, key: Any, happened: bool) -> None:
        self.chances[key] += 1
        self.hits[key] += int(happened)

    def __getitem__(self, key: Any) -> float:
        overall = self.hits.total() / max(self.chances.total(), 1)
        return (self.hits[key] + PRIOR * overall) / (self.chances[key] + PRIOR)

    def table(self) -> dict[str, float]:
        return {key: round(max(self[key], 1e-4), 4) for key in sorted(self.chances)}


class Counts:
    def __init__(self) -> None:
        self.projects = np.zeros((SITUATIONS, len(Project)))
        self.city_turns = np.zeros((SITUATIONS, 1))
        self.marching = Rate()
        self.products, self.techs, self.governments = Rate(), Rate(), Rate()
        self.taxes: list[int] = []

    def watch(self, rules: Rules, step: Step, names: dict[str, dict[int, str]]) -> None:
        status = step.before.status
        for player in range(status.player_count):
            if (
                player != status.seat
                and step.before.players[player].alive
                and not step.before.players[player].barbarian
            ):
                self.watch_empire(rules, step, player, names)
                self.watch_soldiers(rules, step, player)
                for city in range(status.city_count):
                    if step.before.cities[city].owner == player:
                        self.watch_city(rules, step, city, names["products"])

    def watch_empire(self, rules: Rules, step: Step, player: int, names: dict[str, dict[int, str]]) -> None:
        before, after = step.before.players[player], step.after.players[player]
        self.taxes.append(int(before.tax))
        open_to_it = {
            government: name
            for government, name in names["governments"].items()
            if before.may_govern[government] and government != rules.anarchy
        }
        if len(open_to_it) > 1:
            for government, name in open_to_it.items():
                self.governments.add(name, before.government == government)
        if after.researching not in (NONE, before.researching):
            for tech, name in names["techs"].items():
                if may_research(rules, after, tech):
                    self.techs.add(name, after.researching == tech)

    def watch_city(self, rules: Rules, step: Step, city: int, names: dict[int, str]) -> None:
        world, before = step.before, step.before.cities[city]
        later = [
            other for other in step.after.cities[: step.after.status.city_count] if other.id == before.id
        ]
        if not later or later[0].owner != before.owner or later[0].last_product == NONE:
            return
        row, product = situation(rules, world, city), later[0].last_product
        self.city_turns[row] += 1
        if later[0].last_built == world.status.turn:
            project, owner = project_of(rules, product), world.players[before.owner]
            self.projects[row, project] += 1
            for other in owner.products[: owner.product_count]:
                if project_of(rules, other) == project and suits_city(rules, world, city, other):
                    self.products.add(names[other], other == product)

    def watch_soldiers(self, rules: Rules, step: Step, player: int) -> None:
        world = step.before
        tiles = {int(unit.id): unit.tile for unit in step.after.units[: step.after.status.unit_count]}
        for index, unit in enumerate(world.units[: world.status.unit_count]):
            square = world.tiles[unit.tile]
            if unit.owner != player or square.city == NONE or not rules.unit_types[unit.type].conquers:
                continue
            target = nearest_city(rules, world, unit.tile, world.players[player].enemies, square.continent)
            if target != NONE and unit.id in tiles and defenders(rules, world, unit.tile, index) > 0:
                goal = world.cities[target].tile
                self.marching.add(
                    0, distance(rules.map, tiles[unit.id], goal) < distance(rules.map, unit.tile, goal)
                )

    def habits(self) -> dict[str, Any]:
        overall = self.projects.sum(0) / max(self.city_turns.sum(), 1)
        return {
            "projects": ((self.projects + PRIOR * overall) / (self.city_turns + PRIOR)).round(3).tolist(),
            "marching": round(self.marching[0], 4),
            "tax": round(float(np.mean(self.taxes)), 1),
            "products": self.products.table(),
            "techs": self.techs.table(),
            "governments": self.governments.table(),
        }


def fit(seeds: range, turns: int, *, after_game: Callable[[], None] = lambda: None) -> dict[str, Any]:
    """The content of `habits.json`, from a duel for each seed on the classic rules at each level."""
    levels = {}
    for level in get_args(Level):
        counts = Counts()
        for seed in seeds:
            game = Game.new(seed=seed, opponent=level)
            names = named(game.rules())
            for step in steps(game, seed, turns, whim=0.0):
                counts.watch(game.rules(), step, names)
            after_game()
        levels[level] = counts.habits()
    return {
        "version": VERSION,
        "games": len(seeds),
        "first_seed": seeds.start,
        "turns": turns,
        "levels": levels,
    }
