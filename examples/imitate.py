"""Trains a small neural policy on demonstrations, then plays real duels against the Normal AI.

civreader demonstrations --agent best --rollouts 1 --games 40 --out runs/shown
python examples/imitate.py runs/shown
"""

import argparse
from collections import Counter
from pathlib import Path

import minari
import numpy as np
import torch
from scipy.stats import binomtest
from torch import nn

import civreader.envs  # noqa: F401

WIDTH, NAMES, EPOCHS, BATCH = 64, 1024, 6, 128
FIRST_TEST_SEED = 100_000


def features(observation):
    """For each row with a choice to make: its number, and for each of its columns names, numbers and mask."""
    (rows,) = observation["action_mask"][:, 1].nonzero()
    actors, choices = observation["actors"][rows, None], observation["choices"][rows]
    names = np.broadcast_arrays(
        *(actors[..., field] for field in (0, 1, 6)), choices[..., 0], choices[..., 1]
    )
    steps = np.abs(choices[..., 2:] - actors[..., 2:4]).sum(-1, keepdims=True) * (choices[..., 2:3] >= 0)
    parts = [
        observation["state_labels"][rows, None],
        np.unpackbits(observation["choice_labels"][rows].view(np.uint8), axis=-1),
        np.concatenate([steps, steps == 0], -1),
        actors[..., 4:6],
        observation["empire"][[0, 1, 7, 8]],
    ]
    numbers = np.concatenate(
        [np.broadcast_to(part, (*steps.shape[:2], part.shape[-1])) for part in parts], -1
    )
    names = np.stack(names, -1) + 1 + NAMES * np.arange(len(names))
    mask = observation["action_mask"][rows] > 0
    return rows, names.astype(np.int16), numbers.clip(0, 255).astype(np.uint8), mask


class Policy(nn.Module):
    """Scores each choice from its own description, with the same weights for every row and column."""

    def __init__(self, numbers):
        super().__init__()
        self.names, self.numbers = nn.Embedding(5 * NAMES, WIDTH), nn.Linear(numbers, WIDTH)
        self.rest = nn.Sequential(nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1))
        nn.init.normal_(self.names.weight, std=0.1)

    def forward(self, names, numbers, mask):
        names, numbers, mask = map(torch.as_tensor, (names[mask], numbers[mask], mask))
        scores = self.rest(self.names(names.long()).sum(1) + self.numbers(numbers.float().log1p()))
        return torch.full(mask.shape, -torch.inf).masked_scatter(mask, scores)


def train(dataset):
    examples = []
    for episode in dataset:
        for step, action in enumerate(episode.actions):
            rows, *inputs = features({key: array[step] for key, array in episode.observations.items()})
            examples.append((*inputs, action[rows]))
    *inputs, answers = map(np.concatenate, zip(*examples, strict=True))
    policy, rng = Policy(inputs[1].shape[-1]), np.random.default_rng(0)
    optimiser = torch.optim.Adam(policy.parameters(), 3e-3)
    for _ in range(EPOCHS):
        for batch in np.array_split(rng.permutation(len(answers)), 1 + len(answers) // BATCH):
            scores = policy(*(array[batch] for array in inputs))
            optimiser.zero_grad()
            nn.functional.cross_entropy(scores, torch.as_tensor(answers[batch])).backward()
            optimiser.step()
        optimiser.param_groups[0]["lr"] *= 0.7
    return policy


@torch.no_grad()
def play(env, policy, seed):
    (observation, info), ended = env.reset(seed=seed), False
    while not ended:
        rows, *inputs = features(observation)
        action = np.zeros(env.action_space.shape, int)
        action[rows] = policy(*inputs).argmax(1).numpy()
        observation, _, terminated, truncated, info = env.step(action)
        ended = terminated or truncated
    return info["outcome"]


def main(folder, games):
    torch.manual_seed(0)
    torch.set_num_threads(1)
    dataset = minari.MinariDataset(folder / "data")
    policy, env = train(dataset), dataset.recover_environment()
    outcomes = Counter(play(env, policy, FIRST_TEST_SEED + game) for game in range(games))
    low, high = binomtest(outcomes["win"], games).proportion_ci(method="wilson")
    print(
        f"Won {outcomes['win']} of {games} (95% interval {low:.0%} to {high:.0%}), lost {outcomes['loss']}."
    )
    return policy


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=30)
    main(**vars(parser.parse_args()))
