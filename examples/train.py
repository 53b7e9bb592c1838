"""Trains a linear policy on the fast simulator, and compares it with random play in real Freeciv.

python examples/train.py
"""

import gymnasium
import numpy as np
from scipy import stats

import civreader.envs  # noqa: F401

TURNS, MAPS, TRIES, RATE = 50, 80, 8, 0.15
TEST_SEEDS = range(100_000, 100_030)
SIZE = 1 << 16


def features(observation, rows, columns):
    """For each choice, the weights that it adds up: its action with its actor, subject and present task."""
    question, actor, *_, doing = observation["actors"][rows].T.astype(int)
    action, subject, *_ = observation["choices"][rows, columns].T.astype(int)
    kinds = np.stack([actor, 1000 + subject, 2000 + doing])
    return ((kinds * 32 + action) * 7 + question) % SIZE


def play(env, observation, weights, dice):
    """One game under a softmax policy. Returns the score, and the gradient of the choices' log chance."""
    indices, amounts, done = [], [], False
    while not done:
        mask = observation["action_mask"]
        rows, columns = (mask * mask[:, 1:2]).nonzero()
        used = features(observation, rows, columns)
        logits = weights[used].sum(axis=0)
        noisy = np.full(mask.shape, -np.inf)
        noisy[rows, columns] = logits + dice.gumbel(size=len(rows))
        action = noisy.argmax(axis=1)
        chances = np.exp(logits) / np.bincount(rows, np.exp(logits))[rows]
        indices.append(used.ravel())
        amounts.append(np.tile((action[rows] == columns) - chances, len(used)))
        observation, _, terminated, truncated, info = env.step(action)
        done = terminated or truncated
    return info["score"], np.bincount(np.concatenate(indices), np.concatenate(amounts), SIZE)


def train(dice, maps=MAPS):
    """REINFORCE on the score. Clones play each map several times, and their mean is the baseline."""
    env = gymnasium.make("civreader/Duel-v0", simulator="fast", turns=TURNS).unwrapped
    weights, squares = np.zeros(SIZE), np.zeros(SIZE)
    for seed in range(maps):
        start, _ = env.reset(seed=seed)
        scores, gradients = zip(*(play(env.clone(), start, weights, dice) for _ in range(TRIES)), strict=True)
        step = (np.array(scores) - np.mean(scores)) @ np.array(gradients) / (np.std(scores) + 1)
        squares = 0.9 * squares + 0.1 * step**2
        weights += RATE * step / (np.sqrt(squares) + 1)
    return weights


def main():
    dice = np.random.default_rng(0)
    policies = {"random": np.zeros(SIZE), "trained": train(dice)}
    env = gymnasium.make("civreader/Duel-v0", turns=TURNS)
    scores = {
        name: np.array([play(env, env.reset(seed=seed)[0], weights, dice)[0] for seed in TEST_SEEDS])
        for name, weights in policies.items()
    }
    gains = scores["trained"] - scores["random"]
    low, high = stats.ttest_1samp(gains, 0).confidence_interval()
    for name, results in scores.items():
        print(f"{name}: mean score {results.mean():.1f} after {TURNS} turns")
    print(f"gain {gains.mean():.1f} (95% interval {low:.1f} to {high:.1f})")
    print(f"ahead on {(gains > 0).sum()} of {len(gains)} maps, and behind on {(gains < 0).sum()}")


if __name__ == "__main__":
    main()
