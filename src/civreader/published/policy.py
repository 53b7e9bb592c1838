"""Q as a roll-out's policy, and how it learns from a batch."""

from civreader.actions.decision import Decision
from civreader.jit import jit
from civreader.published.network import Network, Scratch, evaluate, freeze, note_reading, standardise, train
from civreader.rollout.exploration import random_candidate
from civreader.rollout.records import Batch
from civreader.world.rules import Rules
from civreader.world.state import World


@jit
def use_version(scratch: Scratch, version: int) -> None:
    scratch.frozen, scratch.reading = version & 1, version >> 1


@jit
def score_by_q(rules: Rules, world: World, decision: Decision, network: Network, scratch: Scratch) -> None:
    """Each candidate's note is the sentence, or the hidden state, that was drawn for it."""
    sample, first = scratch.sample, random_candidate(decision)
    use_version(scratch, decision.version)
    sample.actor, sample.id, sample.state = decision.actor, decision.id, decision.state
    for index in range(decision.count):
        sample.order = decision.candidates[index]
        offset = index - first + (decision.count if index < first else 0)
        evaluate(network, scratch, sample, decision.seed + offset + 2)
        decision.scores[index], decision.notes[index] = sample.value, sample.entry


@jit
def learn(network: Network, scratch: Scratch, batch: Batch) -> None:
    """Regress Q on how far each roll-out's log reward is from its batch's, and freeze the result."""
    baseline, sample = 0.0, scratch.sample
    use_version(scratch, batch.version)
    for index in range(batch.count):
        baseline += batch.traces[index].value / batch.count
    for index in range(batch.count):
        trace = batch.traces[index]
        target = standardise(network, trace.value - baseline)
        for _ in range(network.settings.passes):
            for number in range(trace.count):
                choice = trace.choices[number]
                sample.actor, sample.id, sample.state = choice.actor, choice.id, choice.state
                sample.order, sample.entry = choice.order, choice.note
                if network.settings.text:
                    note_reading(network, scratch, sample, choice.seed - 1)
                train(network, scratch, sample, target)
    freeze(network, scratch.frozen)
