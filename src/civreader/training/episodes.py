"""One game of self-play, and its gradients by generalised advantage estimation."""

import math
from typing import Annotated

from civreader.actions.decision import Candidate, Decision
from civreader.jit import jit
from civreader.jit.callbacks import call
from civreader.model.turn import decided
from civreader.nn.examples import Examples, add_choice_gradient, add_gradient, recall, remember
from civreader.nn.mlp import MLP
from civreader.nn.scaling import HORIZON
from civreader.policy.scoring import describe_decision, score_decision
from civreader.policy.value import DEFEAT, ValueScratch, conquest_value, estimate
from civreader.rollout.loop import decide_turn
from civreader.rollout.records import Trace, Worker
from civreader.rollout.reward import Asset, Tally, count_assets
from civreader.world.hashing import uniform
from civreader.world.orders import FOR_A_CITY, Action
from civreader.world.record import Array, Bits, Record
from civreader.world.rules import Rules
from civreader.world.state import World

GAE_LAMBDA = 0.9
"""How far a later surprise counts for an earlier turn."""
NOISY = (Action.BOARD, *FOR_A_CITY, Action.RESEARCH, Action.REVOLUTION, Action.RATES, Action.DECLARE_WAR)


class Episode(Record):
    """The last game that an actor played, and the gradients of all since the last step."""

    policy_gradient: MLP
    value_gradient: MLP
    scratch: ValueScratch
    entropy_bonus: float
    noise: float
    noise_seed: Bits
    last_turn: int
    rivals: int
    values: Annotated[Array[float], HORIZON + 1]
    advantages: Annotated[Array[float], HORIZON + 1]
    game: Trace
    positions: Examples
    decisions: Examples


@jit
def gumbel_noise(order: Candidate, seed: int) -> float:
    """A random liking, now and then a strong one, for a product, tech, rate or boarding. It lasts a game.

    A dear unit is only ever finished by choosing it several times running, which chance alone would not.
    """
    return -math.log(-math.log(uniform(seed + order.action, order.subject)))


@jit
def score_and_remember(rules: Rules, world: World, decision: Decision, net: MLP, episode: Episode) -> None:
    """The policy in training. A candidate's note is one more than its place among the options kept, or 0."""
    query, kept = episode.scratch.query, episode.decisions
    describe_decision(rules, world, decision, query)
    for index in range(decision.count):
        if decision.candidates[index].action in NOISY:
            query.options[index].bias = episode.noise * gumbel_noise(
                decision.candidates[index], episode.noise_seed
            )
    score_decision(net, query, decision)
    count = kept.count
    remember(kept, query, decision.turn)
    for index in range(decision.count):
        decision.notes[index] = 1 + kept.rows[count].options.first + index if kept.count > count else 0


@jit
def final_value(rules: Rules, world: World, tally: Tally, rivals: int) -> float:
    """An undecided game lies between a conquest and a defeat, by how many citizens each side has.

    A lone rival's count double, since fewer is nearer a conquest. Against many rivals, score counts instead.
    """
    if decided(world):
        return conquest_value(world.status.turn) if world.players[world.status.seat].alive else DEFEAT
    count_assets(rules, world, tally)
    ours, theirs = tally.amounts[0], tally.amounts[1]
    if rivals == 1:
        lead = math.log(1 + ours[Asset.CITIZENS]) - 2 * math.log(1 + theirs[Asset.CITIZENS])
    else:
        average = 1 + theirs[Asset.SCORE] / rivals
        lead = 3 * math.log((1 + ours[Asset.SCORE] + ours[Asset.CITIES]) / average) - 1.2
    return min(max(-0.2 + 0.12 * lead, DEFEAT), conquest_value(HORIZON) - 0.05)


@jit
def play_episode(rules: Rules, worker: Worker, value: MLP, episode: Episode) -> None:
    """Play from the sandbox's start, keeping each decision and position."""
    sandbox, trace = worker.sandbox, episode.game
    call(worker.reset, rules, sandbox, worker.orders)
    episode.decisions.count = episode.positions.count = trace.count = trace.turns = 0
    while sandbox.world.status.turn < episode.last_turn and not decided(sandbox.world):
        episode.values[trace.turns] = estimate(rules, sandbox.world, value, episode.scratch)
        remember(episode.positions, episode.scratch.query, trace.turns)
        decide_turn(rules, worker, trace)
        call(worker.step, rules, sandbox, worker.orders)
        trace.turns += 1
    episode.values[trace.turns] = final_value(rules, sandbox.world, episode.scratch.tally, episode.rivals)
    for index in range(trace.count):
        if trace.choices[index].note:
            episode.decisions.options[trace.choices[index].note - 1].wanted = 1


@jit
def add_gradients(policy: MLP, value: MLP, episode: Episode) -> None:
    query, advantage = episode.scratch.query, 0.0
    for turn in range(episode.game.turns - 1, -1, -1):
        advantage = GAE_LAMBDA * advantage + episode.values[turn + 1] - episode.values[turn]
        episode.advantages[turn] = advantage
        recall(value, query, episode.positions, turn)
        query.options[0].wanted = advantage
        add_gradient(value, episode.value_gradient, query)
    for index in range(episode.decisions.count):
        recall(policy, query, episode.decisions, index)
        advantage = episode.advantages[episode.decisions.rows[index].turn]
        add_choice_gradient(policy, episode.policy_gradient, query, advantage, episode.entropy_bonus)
