"""The published way to pick an order, epsilon-greedily from Q, and how Q learns from a batch."""

from civreader.model.dice import mix
from civreader.search.features import Choice
from civreader.search.network import Network, Scratch, evaluate, freeze, note_reading, standardise, train
from civreader.search.worker import Batch, Trace, Worker, add_order, decision_seed
from civreader.world.jit import jit
from civreader.world.orders import MAX_ORDERS, Action
from civreader.world.rules import Rules


@jit
def leaning(choice: Choice, seed: int) -> float:
    """A random liking for an order, from -1 to 1, that all actors share for a whole roll-out.

    It makes them explore together: the whole army tries one city, or every city tries settlers.
    """
    order = choice.order
    about = order.target if order.action == Action.ATTACK else order.subject
    return (mix(seed, order.action) + mix(seed + 1 + order.action, about)) / (1 << 32) - 1


@jit
def choose_by_q(rules: Rules, network: Network, worker: Worker, trace: Trace) -> bool:
    decision, trial, chosen = worker.decision, worker.trial, worker.chosen
    seed = decision_seed(worker, trace)
    first = mix(seed, 0) * int(decision.count) >> 32
    remembered = worker.turn < network.settings.learning_turns and trace.count < MAX_ORDERS
    epsilon = trace.epsilon * (1 if remembered else network.settings.late_exploration)
    exploring = mix(seed, 1) < epsilon * (1 << 32) or decision.count == 1
    trial.actor, trial.id, trial.state = decision.actor, decision.id, decision.state
    best_appeal = 0.0
    # Starting from a random candidate breaks ties at random.
    for offset in range(1 if exploring else decision.count):
        index = first + offset
        trial.order = decision.candidates[index - decision.count if index >= decision.count else index]
        if remembered or not exploring:
            evaluate(network, worker.scratch, trial, seed + offset + 2)
        appeal = trial.value + (trace.whim * leaning(trial, trace.whim_seed) if trace.whim else 0)
        if offset == 0 or appeal > best_appeal:
            worker.chosen, best_appeal = trial, appeal
    add_order(worker, chosen)
    if remembered:
        if network.settings.text:
            note_reading(network, worker.scratch, chosen, seed - 1)
        trace.choices[trace.count] = chosen
        trace.count += 1
    return True


@jit
def learn(network: Network, scratch: Scratch, batch: Batch, copy: int) -> None:
    """Regress Q on how far each roll-out's log reward is from its batch's, and freeze the result."""
    baseline = 0.0
    for index in range(batch.count):
        baseline += batch.traces[index].value / batch.count
    for index in range(batch.count):
        trace = batch.traces[index]
        target = standardise(network, trace.value - baseline)
        for _ in range(network.settings.passes):
            for choice in range(trace.count):
                train(network, scratch, trace.choices[choice], target)
    freeze(network, copy)
