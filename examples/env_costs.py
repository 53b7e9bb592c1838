"""Measures what `civreader/Duel-v0` costs: CPU time over the bare engine, and memory over many resets.

python examples/env_costs.py [GAMES [RESETS]]
"""

import resource
import sys
import time
from pathlib import Path

import gymnasium
import numpy as np

import civreader.envs  # noqa: F401
from civreader import Game, Orders

REPEATS = 3


def timed(function, *arguments):
    started = time.process_time()
    result = function(*arguments)
    return time.process_time() - started, result


def random_game(env, seed):
    """The CPU seconds of each of a game's steps, and the orders that they gave."""
    observation, _ = env.reset(seed=seed)
    env.action_space.seed(seed)
    times, given, done = [], [], False
    while not done:
        action = env.action_space.sample(observation["action_mask"])
        given.append(orders := Orders.new())
        seconds, (observation, _, terminated, truncated, _) = timed(env.step, action)
        times.append(seconds)
        picked = env.unwrapped._observers[0]._orders
        orders.count, orders.given[: picked.count] = picked.count, picked.given[: picked.count]
        done = terminated or truncated
    return times, given


def compare(exact, fast, seed):
    """The seconds of each turn of one game through the environment, through `Game.step`, and on `fast`."""
    wrapped, given = random_game(exact, seed)
    game = Game.new(seed=seed)
    bare = [timed(game.step, orders)[0] for orders in given]
    assert game.digest() == exact.unwrapped._simulation.game.digest()
    return wrapped, bare, random_game(fast, seed)[0]


def step_costs(games):
    """Each turn counts at its quickest of a few repeats, since other programs disturb the timing."""
    envs = [gymnasium.make("civreader/Duel-v0", simulator=name) for name in ("exact", "fast")]
    turns = [], [], []
    for seed in range(games):
        repeats = zip(*(compare(*envs, seed) for _ in range(REPEATS)), strict=True)
        for kept, times in zip(turns, repeats, strict=True):
            kept.extend(np.min(times, axis=0))
    wrapped, bare, fast = (1000 * np.mean(times) for times in turns)
    print(f"{len(turns[0])} turns: Game.step {bare:.2f} ms, env.step {wrapped:.2f} ms")
    print(f"the environment adds {wrapped / bare - 1:.1%}")
    print(f"on fast, env.step {fast:.2f} ms")


def memory(resets):
    env, started = gymnasium.make("civreader/Duel-v0"), time.process_time()
    for number in range(1, resets + 1):
        observation, _ = env.reset(seed=number)
        env.step(env.action_space.sample(observation["action_mask"]))
        if number % max(resets // 5, 1) == 0:
            resident = int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()
            print(f"{number} resets: {resident / 2**20:.1f} MB resident", flush=True)
    print(f"a reset takes {(time.process_time() - started) / resets:.3f} s")


def main(games=10, resets=1000):
    if games:
        step_costs(games)
    if resets:
        memory(resets)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
