"""Compiles the search now, so that the first game starts at once: `python -m civreader.warm`."""

from civreader.agents import agent
from civreader.engine import Game


def warm() -> None:
    game = Game.new()
    for name in ("best", "text"):
        player = agent(name, rollouts=16, depth=2)
        player.act(game)
        getattr(player, "reasons")()  # noqa: B009
    game.choices()


if __name__ == "__main__":
    warm()
