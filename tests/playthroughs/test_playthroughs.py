"""Every named agent gives the orders that are stored here, so no change alters play unnoticed.

After a change that is meant to, `make playthroughs` stores them anew.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import pytest

import civreader
from civreader import Action, Game
from civreader.agents import NAMES
from civreader.engine.game import start_game
from civreader.settings import GameSettings

SEED = 1
CROWDED = {"aifill": 4, "mapsize": "FULLSIZE", "size": 2}


@dataclass(frozen=True)
class Playthrough:
    agent: str
    turns: int = 30
    options: dict = field(default_factory=dict)
    inherited: bool = False
    """It takes over an empire that the built-in AI has played for 50 turns, among several rivals."""
    scenario: str = "duel"

    def start(self) -> Game:
        if not self.inherited:
            return Game.new(self.scenario, seed=SEED)
        settings = GameSettings(scenario="standard", ruleset="civ2civ3")
        game = start_game(settings, seed=SEED, server=CROWDED, autoplay=True)
        for _ in range(50):
            game.step()
        return game

    def lines(self) -> Iterator[str]:
        game = self.start()
        agent = civreader.agent(self.agent, seed=SEED, **{"rollouts": 44, "depth": 14} | self.options)
        for _ in range(self.turns):
            orders = agent.act(game)
            given = orders.given[: orders.count].tolist()
            yield f"{game.turn}: " + ", ".join(
                " ".join([Action(action).name, *map(str, rest)]) for action, *rest in given
            )
            game.step(orders)


PLAYTHROUGHS = {name: Playthrough(name) for name in NAMES} | {
    "best-inherited": Playthrough("best", 6, inherited=True),
    "text-inherited": Playthrough("text", 4, inherited=True),
    "text-fair-bm25": Playthrough("text", 12, {"sight": "fair", "retriever": "bm25"}),
    "text-variant": Playthrough("text", scenario="variant"),
    "text-exact": Playthrough("text", 2, {"simulator": "exact", "rollouts": 10, "depth": 3}),
}


def file_of(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.txt")


@pytest.mark.parametrize("name", PLAYTHROUGHS)
def test_the_agent_gives_the_stored_orders(name):
    assert [line.rstrip() for line in PLAYTHROUGHS[name].lines()] == file_of(name).read_text().splitlines()


if __name__ == "__main__":
    for name, playthrough in PLAYTHROUGHS.items():
        file_of(name).write_text("".join(f"{line.rstrip()}\n" for line in playthrough.lines()))
