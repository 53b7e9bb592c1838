"""Measures what `civreader/Duel-v0` costs: CPU time over the bare engine, and memory over many resets.

python examples/env_costs.py [GAMES [RESETS]]
"""

import resource
import sys
import time
from pathlib import Path

import gymnasium

import civreader.envs  # noqa: F401
from civreader import Game, Orders


def timed(function, *arguments):
    started = time.process_time()
    result = function(*arguments)
    return time.process_time() - started, result


def random_game(env, seed):
    """The CPU seconds of a game's steps, and the orders that they gave."""
    observation, _ = env.reset(seed=seed)
    env.action_space.seed(seed)
    total, given, done = 0.0, [], False
    while not done:
        action = env.action_space.sample(observation["action_mask"])
        given.append(orders := Orders.new())
        picked = env.unwrapped._orders(0, action)
        orders.count, orders.given[: picked.count] = picked.count, picked.given[: picked.count]
        seconds, (observation, _, terminated, truncated, _) = timed(env.step, action)
        total, done = total + seconds, terminated or truncated
    return total, given


def step_costs(games):
    """Plays the same games through the environment and through `Game.step`."""
    exact, fast = (gymnasium.make("civreader/Duel-v0", simulator=name) for name in ("exact", "fast"))
    for env in (exact, fast):
        random_game(env, games)  # Loads the compiled code.
    wrapped, bare, turns = 0.0, 0.0, 0
    for seed in range(games):
        seconds, given = random_game(exact, seed)
        game = Game.new(seed=seed)
        bare += sum(timed(game.step, orders)[0] for orders in given)
        wrapped, turns = wrapped + seconds, turns + len(given)
        assert game.digest() == exact.unwrapped._simulation.game.digest()
    print(f"{turns} turns: Game.step {1000 * bare / turns:.2f} ms, env.step {1000 * wrapped / turns:.2f} ms")
    print(f"the environment adds {wrapped / bare - 1:.1%}")
    seconds, given = zip(*(random_game(fast, seed) for seed in range(games)), strict=True)
    print(f"on fast, env.step {1000 * sum(seconds) / sum(map(len, given)):.2f} ms")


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
