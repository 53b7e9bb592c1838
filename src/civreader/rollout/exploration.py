"""From a policy's scores to one candidate: epsilon-greedily, or by softmax."""

from civreader.actions.decision import Candidate, Decision, Question, option_key
from civreader.jit import jit
from civreader.jit.callbacks import call
from civreader.nn.softmax import draw
from civreader.rollout.records import Trace, Worker
from civreader.world.hashing import mix
from civreader.world.orders import Action
from civreader.world.rules import Rules


@jit
def decision_seed(decision: Decision, trace: Trace) -> int:
    """The same for the same question to the same actor, in roll-outs with the same `moves`."""
    kind = 0 if decision.question == Question.UNIT else decision.candidates[decision.count - 1].action
    return mix(trace.moves[decision.turn], decision.id * 32 + kind)


@jit
def random_candidate(decision: Decision) -> int:
    return mix(decision.seed, 0) * int(decision.count) >> 32


@jit
def shared_noise(order: Candidate, seed: int) -> float:
    """From -1 to 1, and the same for all actors through a whole roll-out.

    It makes them explore together: the whole army tries one city, or every city tries settlers.
    """
    about = order.target if order.action == Action.ATTACK else order.subject
    return (mix(seed, order.action) + mix(seed + 1 + order.action, about)) / (1 << 32) - 1


@jit
def epsilon_greedy(rules: Rules, worker: Worker, trace: Trace, recorded: bool) -> int:
    """The policy scores only what it must: an order drawn evenly is left as the one candidate."""
    decision, first = worker.decision, random_candidate(worker.decision)
    epsilon = trace.epsilon * (1 if recorded else worker.schedule.late_epsilon)
    exploring = mix(decision.seed, 1) < epsilon * (1 << 32) or decision.count == 1
    if exploring:
        decision.candidates[0], decision.count = decision.candidates[first], 1
    if recorded or not exploring:
        call(worker.score, rules, worker.sandbox.world, decision)
    best, best_appeal = 0, 0.0
    # Starting from a random candidate breaks ties at random.
    for offset in range(0 if exploring else decision.count):
        index = first + offset - (decision.count if first + offset >= decision.count else 0)
        noise = trace.noise * shared_noise(decision.candidates[index], trace.noise_seed) if trace.noise else 0
        if offset == 0 or decision.scores[index] + noise > best_appeal:
            best, best_appeal = index, decision.scores[index] + noise
    return best


@jit
def softmax(rules: Rules, worker: Worker, trace: Trace) -> int:
    decision, logits = worker.decision, worker.logits
    if decision.count == 1:
        decision.scores[0] = decision.notes[0] = 0
        return 0
    call(worker.score, rules, worker.sandbox.world, decision)
    for index in range(decision.count):
        logits.keys[index], logits.scores[index] = (
            option_key(decision.candidates[index]),
            decision.scores[index],
        )
    temperature = trace.temperature if decision.turn == 0 else worker.schedule.late_temperature
    return draw(logits, decision.count, decision.seed, temperature)
