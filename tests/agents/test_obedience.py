"""Instructions of every deed are obeyed in real games, as Freeciv's own state shows.

Each check must also fail in the same game without its instruction.
"""

import functools
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import pytest

import civreader
from civreader import Action
from civreader.agents.instructing import understand
from civreader.directives.directive import Deed
from civreader.engine import tally

SEED, TURNS = 1, 36
BRISK = {"sciencebox": 15, "shieldbox": 60, "gold": 300, "huts": 0}
CALM = ("Never attack",)
"""No early conquest ends the game, or brings cities and techs that nobody ordered."""


@dataclass(frozen=True)
class History:
    turns: list[dict]
    """`observe()` after each turn."""
    built: Counter
    actions: set
    """Of the orders that Freeciv was given. An attack leaves no other sure trace."""

    def each(self, key, since=0):
        return [row for seen in self.turns if seen["turn"] >= since for row in seen[key]]

    def player(self, key, since=0):
        return [seen["player"][key] for seen in self.turns if seen["turn"] >= since]

    def rates(self, name, since=0):
        return [rates[name] for rates in self.player("rates", since)]

    def stances(self, first, last):
        return {seen["rivals"][0]["stance"] for seen in self.turns if first <= seen["turn"] <= last}

    def old_cities(self, age):
        """Those at the end that we have had for so many turns."""
        then = {city["id"] for city in self.turns[-1 - age]["cities"]}
        return [city for city in self.turns[-1]["cities"] if city["id"] in then]

    def learnt(self):
        return list(dict.fromkeys(tech for techs in self.player("techs") for tech in techs))

    def having(self, building, since=0):
        return {city["id"] for city in self.each("cities", since) if building in city["buildings"]}

    def sites(self):
        """The terrain under each of our cities."""
        terrains = {(tile["x"], tile["y"]): tile["terrain"] for tile in self.turns[-1]["map"]["tiles"]}
        return [terrains[city["x"], city["y"]] for city in self.turns[-1]["cities"]]

    def first_jobs(self):
        """What each of our Workers first set out to do."""
        jobs = [
            u
            for u in self.each("units")
            if u["type"] == "Workers" and u["order"] in ("road", "irrigate", "mine")
        ]
        return {unit["id"]: unit["order"] for unit in reversed(jobs)}.values()

    def improved(self, extra):
        """How many of our tiles have it, outside cities."""
        seen = self.turns[-1]
        cities = {(city["x"], city["y"]) for city in seen["cities"]}
        ours = [tile for tile in seen["map"]["tiles"] if tile["owner"] == seen["player"]["name"]]
        return sum(extra in tile["extras"] and (tile["x"], tile["y"]) not in cities for tile in ours)

    def garrison(self, city):
        here = [unit for unit in self.turns[-1]["units"] if (unit["x"], unit["y"]) == (city["x"], city["y"])]
        return sum(unit["type"] not in ("Settlers", "Workers", "Explorer") for unit in here)

    def upgraded(self):
        kinds = {(unit["id"], unit["type"]) for unit in self.each("units")}
        return len(kinds) - len({id for id, _ in kinds})

    def at_sea(self):
        seas = {
            (tile["x"], tile["y"]) for tile in self.turns[-1]["map"]["tiles"] if "Ocean" in tile["terrain"]
        }
        return {(unit["x"], unit["y"]) for unit in self.each("units")} & seas

    def captured(self):
        return {city["id"] for city in self.each("cities")} & {
            city["id"] for city in self.each("foreign_cities")
        }


@functools.cache
def history(instructions):
    game, turns, actions = civreader.Game.new(seed=SEED, set=BRISK), [], set()
    player = civreader.agent("best", rollouts=1, instructions=instructions)
    tally.count_production(game)
    while len(turns) < TURNS and not game.over:
        game.step(orders := player.act(game))
        actions |= set(orders.given[: orders.count]["action"].tolist())
        turns.append(game.observe())
    return History(turns, Counter(tally.built(game)), actions)


def all_of(values):
    """Not true of nothing."""
    values = list(values)
    return bool(values) and all(values)


@dataclass(frozen=True)
class Case:
    instruction: str
    obeyed: Callable[[History], object]
    others: tuple[str, ...] = CALM
    """Given in both games."""


CASES = [
    Case("Build 2 Diplomats", lambda game: game.built["Diplomat"] == 2),
    Case("Build a Catapult", lambda game: game.built["Catapult"] >= 1),
    Case("Never build Settlers", lambda game: game.built["Settlers"] == 0),
    Case("Build no more than 2 Settlers", lambda game: game.built["Settlers"] <= 2),
    Case(
        "Always build a Granary",
        lambda game: all_of("Granary" in city["buildings"] for city in game.old_cities(20)),
    ),
    Case(
        "Build a Temple, then a Library",
        lambda game: (
            all_of("Temple" in c["buildings"] for c in game.each("cities") if "Library" in c["buildings"])
            and len(game.having("Temple")) >= 2
        ),
    ),
    Case("Build Barracks in the capital", lambda game: game.having("Barracks") == game.having("Palace")),
    Case(
        "Never buy anything",
        lambda game: all(now - before >= -3 for before, now in pairwise(game.player("gold"))),
    ),
    Case(
        "Buy City Walls",
        lambda game: (
            len(game.having("City Walls")) >= 2
            and not any(
                c["product"] == "City Walls" and c["shields"]
                for seen in game.turns[:8]
                for c in seen["cities"]
            )
        ),
        (*CALM, "Build City Walls", "Never buy units"),
    ),
    Case(
        "Sell Barracks after turn 20",
        lambda game: game.having("Barracks") and not game.having("Barracks", since=22),
        (*CALM, "Build Barracks before turn 10"),
    ),
    Case(
        "Upgrade Warriors",
        lambda game: game.upgraded() >= 2,
        (
            *CALM,
            "Build 3 Warriors",
            "Research Feudalism",
            "Never buy anything",
            "Keep 2 soldiers in each city",
        ),
    ),
    Case(
        "Research Masonry, then Pottery, then Bronze Working",
        lambda game: game.learnt()[:3] == ["Masonry", "Pottery", "Bronze Working"],
    ),
    Case("Never research Alphabet", lambda game: game.learnt() and "Alphabet" not in game.learnt()),
    Case(
        "Switch to the Republic",
        lambda game: game.player("government")[-1] == "Republic",
    ),
    Case(
        "Never change government",
        lambda game: set(game.player("government")) == {"Despotism"},
        (*CALM, "Research Monarchy"),
    ),
    Case("Set luxury to at least 20%", lambda game: min(game.rates("luxury")) >= 20),
    Case(
        "From turn 10 on, keep science at no more than 20%",
        lambda game: max(game.rates("science", since=11)) <= 20 < max(game.rates("science")),
    ),
    Case(
        "Have citizens favour trade",
        lambda game: all_of(city["focus"] == "trade" for city in game.old_cities(2)),
    ),
    Case("Make peace with everyone", lambda game: game.stances(10, 20) == {"truce"}, ()),
    Case(
        "Declare war from turn 14 on",
        lambda game: (game.stances(10, 14), game.stances(15, 25)) == ({"truce"}, {"war"}),
        (*CALM, "Make peace with everyone before turn 14"),
    ),
    Case("No more than 3 cities", lambda game: max(len(seen["cities"]) for seen in game.turns) == 3),
    Case("Never found cities on Plains", lambda game: all_of(site != "Plains" for site in game.sites())),
    Case("Never build roads", lambda game: game.improved("Road") == 0, (*CALM, "Build 3 Workers")),
    Case(
        "Irrigate",
        lambda game: (
            game.improved("Irrigation") > game.improved("Road") and set(game.first_jobs()) == {"irrigate"}
        ),
        (*CALM, "Build 3 Workers"),
    ),
    Case(
        "Keep 3 soldiers in each city",
        lambda game: all_of(game.garrison(c) >= 3 for c in game.old_cities(20)),
    ),
    Case(
        "Never attack", lambda game: not (game.captured() or game.actions & {Action.ATTACK, Action.CHASE}), ()
    ),
    Case("Explore the sea", lambda game: len(game.at_sea()) >= 5, ()),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.instruction)
def test_an_instruction_is_obeyed(case):
    assert case.obeyed(history((case.instruction, *case.others)))
    assert not case.obeyed(history(case.others))


def test_the_cases_cover_every_deed():
    game = civreader.Game.new(seed=SEED)
    assert {one.deed for case in CASES for one, _ in understand(game, [case.instruction])} == set(Deed)
