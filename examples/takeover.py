"""Hands an empire that Freeciv's AI has built to `best` for 30 turns, and to the AI itself.

python examples/takeover.py GAMES [FIRST_SEED]
"""

import sys

import numpy as np
from scipy import stats

import civreader
from civreader.engine import tally

TURNS, AHEAD = (50, 150, 250), 30
MEASURES = ("score", "citizens", "techs", "buildings")


def play(game, agent, until):
    while game.turn < until and not game.over:
        game.step(agent.act(game))


def ending(game, name, seed):
    game = game.clone()
    play(game, civreader.agent(name, seed=seed, threads=1), game.turn + AHEAD)
    ours = next(standing for standing in tally.standings(game) if standing.ours)
    return [getattr(ours, measure) for measure in MEASURES]


def main(games, first_seed=100_000):
    endings = {turn: [] for turn in TURNS}
    for seed in range(first_seed, first_seed + games):
        game = civreader.Game.new("standard", seed=seed, ruleset="civ2civ3", opponent="hard")
        for turn in TURNS:
            play(game, civreader.agent("builtin"), turn)
            if not game.over:
                endings[turn].append([ending(game, name, seed) for name in ("best", "builtin")])
    for turn, pairs in endings.items():
        print(f"Turn {turn}, {len(pairs)} games")
        for measure, (best, builtin) in zip(MEASURES, np.transpose(pairs), strict=True):
            low, high = stats.ttest_rel(best, builtin).confidence_interval()
            print(f"  {measure}: {best.mean():.1f} against {builtin.mean():.1f} ({low:+.1f} to {high:+.1f})")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
