"""The command line. Each command is a file, imported only when it is needed.

This file imports next to nothing, since Ctrl-C is only handled once `main` runs.
"""

import errno
import os
import select
import sys
from collections.abc import Sequence

from civreader import interrupts
from civreader.errors import EngineError, InputError

STANDARD_OUTPUT = 1
COMMANDS = {
    "play": ("play:play", "Play one game against the built-in AI."),
    "advise": ("advise:advise", "Say what to do in your own saved game."),
    "host": ("host:host", "Play against an agent with the Freeciv client."),
    "replay": ("replay:replay", "Watch or verify a recorded game."),
    "arena": ("arena:arena", "Compare agents over many games."),
    "mcp": ("mcp:mcp", "Serve a game to a language model."),
    "demonstrations": ("demonstrations:demonstrations", "Write an agent's games as a data set."),
    "bench": ("bench:bench", "Measure simulated turns a second."),
    "fidelity": ("fidelity:fidelity", "Check the fast simulator on Freeciv."),
    "hindsight": ("hindsight:hindsight", "Check advice on Freeciv."),
    "soak": ("soak:soak", "Play many games, to find crashes and leaks."),
    "fit": ("fit:fit", "Fit the model of the opponent again."),
    "train": ("train:train", "Tune the numbers in the policy of the agent best."),
    "variant": ("variant:variant", "Write a variant's rules and manual."),
    "pretrain": ("pretrain:pretrain", "Train the text weights of the agent text again."),
    "language": ("language:language", "Analyse how the text agent reads."),
    "directives": ("directives:directives", "Show what a manual is understood to advise."),
    "manual": ("manual:app", "Read, ask and score manuals."),
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. Returns 0 on success, 1 on a failure, 2 on bad input, and 128 plus a signal's number.

    Without `arguments` it is the program, and takes charge of the process.
    """
    try:
        if arguments is None:
            from civreader.cli.address_space import economise

            economise()
            interrupts.insist_on_signals()
        return _run(arguments)
    except KeyboardInterrupt:
        return interrupts.exit_status()
    except Exception as error:
        if isinstance(error, BrokenPipeError) and _reader_has_left():
            # It has what it wanted, as with `| head`; keep Python's last flush quiet too.
            os.dup2(os.open(os.devnull, os.O_WRONLY), STANDARD_OUTPUT)
            return 0
        if interrupts.was_interrupted() and not isinstance(error, OSError):
            return interrupts.exit_status()
        if isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.ENOMEM):
            print("civreader: out of memory", file=sys.stderr)
            return 1
        if not isinstance(error, InputError | OSError | EngineError):
            raise
        print(f"civreader: {error}", file=sys.stderr)
        return 1 if isinstance(error, EngineError) else 2


def _reader_has_left() -> bool:
    output = select.poll()
    output.register(STANDARD_OUTPUT, select.POLLERR | select.POLLHUP)
    return bool(output.poll(0))


def _run(arguments: Sequence[str] | None) -> int:
    from cyclopts import App, CycloptsError, Parameter

    from civreader.agents.conduct import AgentError

    app = App(
        name="civreader",
        help="Play real Freeciv by Monte-Carlo search that reads the manual.",
        default_parameter=Parameter(negative=()),
        result_action="return_value",
        suppress_keyboard_interrupt=False,
    )
    for name, (place, summary) in COMMANDS.items():
        app.command(f"{__name__}.{place}", name=name, help=summary)
    try:
        return app(arguments, exit_on_error=False, print_error=False) or 0
    except CycloptsError as error:
        raise InputError(str(error)) from error
    except AgentError as error:
        print(f"civreader: {error}", file=sys.stderr)
        return 1
