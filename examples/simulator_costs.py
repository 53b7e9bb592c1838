"""Measures `Simulator.rollouts` against the search of `best`, and the native vector environment.

python examples/simulator_costs.py
"""

import time

import gymnasium

import civreader
import civreader.envs


def roll_outs():
    """Both on one thread and under fair sight, from turns 10, 20, 30 and 40 of one duel."""
    game, script = civreader.Game.new(seed=2), civreader.agent("scripted")
    best = civreader.agent("best", rollouts=256, threads=1)
    best.act(game)  # loads the compiled code
    totals = {"best's search": [-best.simulated_turns, 0.0], "Simulator.rollouts": [0, 0.0]}
    inside, public = totals.values()
    while game.turn <= 40:
        if game.turn % 10 == 0:
            started = time.process_time()
            orders = best.act(game)
            between = time.process_time()
            simulator = civreader.Simulator(game, sight="fair", threads=1)
            simulator.rollouts(64, [orders] * 3, depth=60)  # as many and as long as best's
            inside[1] += between - started
            public[1] += time.process_time() - between
            public[0] += simulator.simulated_turns
        game.step(script.act(game))
    inside[0] += best.simulated_turns
    for name, (turns, seconds) in totals.items():
        print(f"{name}: {turns / seconds:,.0f} turns a CPU second")


def vector(threads, count=64, steps=300):
    envs = gymnasium.make_vec("civreader/Game-v0", count, simulator="fast", maps=16, threads=threads)
    observations, _ = envs.reset(seed=0)
    envs.action_space.seed(0)
    cpu = wall = 0.0
    for _ in range(steps):
        actions = envs.action_space.sample(observations["action_mask"])
        cpu, wall = cpu - time.process_time(), wall - time.perf_counter()
        observations, *_ = envs.step(actions)
        cpu, wall = cpu + time.process_time(), wall + time.perf_counter()
    total = count * steps
    print(f"vector, threads={threads}: {total / cpu:,.0f} steps a CPU second, {total / wall:,.0f} a second")


if __name__ == "__main__":
    roll_outs()
    vector(1)
    vector(2)
