"""Compiles the environments now, so that an episode starts at once: `python -m civreader.envs.warm`."""

from civreader.envs.single import Duel

if __name__ == "__main__":
    env = Duel(simulator="fast")
    env.reset(seed=0)
    env.step(env.action_space.sample())
