"""Q as a roll-out's policy, and how it learns from a batch."""

from civreader.actions.decision import Decision
from civreader.jit import jit
from civreader.published.network import Network, Scratch, evaluate, freeze, standardise, train
from civreader.published.text.layers import step_text
from civreader.rollout.exploration import random_candidate
from civreader.rollout.records import Batch
from civreader.world.rules import Rules
from civreader.world.state import World


@jit
def score_by_q(rules: Rules, world: World, decision: Decision, network: Network, scratch: Scratch) -> None:
    """Each candidate's note is the latent state that was drawn for it."""
    sample, first = scratch.sample, random_candidate(decision)
    scratch.frozen = decision.version
    sample.actor, sample.id, sample.state = decision.actor, decision.id, decision.state
    for index in range(decision.count):
        sample.order = decision.candidates[index]
        offset = index - first + (decision.count if index < first else 0)
        evaluate(network, scratch, sample, decision.seed + offset + 2)
        decision.scores[index], decision.notes[index] = sample.value, sample.hidden


@jit
def learn(network: Network, scratch: Scratch, batch: Batch) -> None:
    """Regress Q on how far each roll-out's log reward is from its batch's, and freeze the result."""
    baseline, sample = 0.0, scratch.sample
    for index in range(batch.count):
        baseline += batch.traces[index].value / batch.count
    for index in range(batch.count):
        trace = batch.traces[index]
        target = standardise(network, trace.value - baseline)
        for _ in range(network.settings.passes):
            for number in range(trace.count):
                choice = trace.choices[number]
                sample.actor, sample.id, sample.state = choice.actor, choice.id, choice.state
                sample.order, sample.hidden = choice.order, choice.note
                train(network, scratch, sample, target)
    freeze(network, batch.version)
    if network.settings.text:
        step_text(network.text, batch.version)
