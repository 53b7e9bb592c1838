"""Compiles the environments now, so that an episode starts at once: `python -m civreader.envs.warm`."""

from civreader.envs.single import Duel
from civreader.envs.vector import FastGames

if __name__ == "__main__":
    env = Duel(simulator="fast")
    env.reset(seed=0)
    env.step(env.action_space.sample())
    FastGames(1, simulator="fast", maps=1).reset(seed=0)
