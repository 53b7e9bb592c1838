"""The command line. Each command is a file, imported only when it is needed."""

import os
import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError, Parameter

from civreader.errors import EngineError, InputError

app = App(
    name="civreader",
    help="Play real Freeciv by Monte-Carlo search that reads the manual.",
    default_parameter=Parameter(negative=()),
    result_action="return_value",
)
app.command("civreader.cli.play:play", name="play", help="Play one game against the built-in AI.")
app.command("civreader.cli.host:host", name="host", help="Play against an agent with the Freeciv client.")
app.command("civreader.cli.replay:replay", name="replay", help="Watch or verify a recorded game.")
app.command("civreader.cli.arena:arena", name="arena", help="Compare agents over many games.")
app.command("civreader.cli.bench:bench", name="bench", help="Measure simulated turns a second.")
app.command("civreader.cli.fidelity:fidelity", name="fidelity", help="Check the fast simulator on Freeciv.")
app.command("civreader.cli.fit:fit", name="fit", help="Fit the model of the opponent again.")
app.command("civreader.cli.train:train", name="train", help="Train the networks of the agent best again.")
app.command("civreader.cli.language:language", name="language", help="Analyse how the text agent reads.")
app.command("civreader.cli.manual:app", name="manual", help="Read, ask and score manuals.")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. Returns 0 on success, 1 on a failure, 2 on bad input and 130 on Ctrl-C."""
    try:
        return app(arguments, exit_on_error=False, print_error=False) or 0
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has what it wanted, as with `| head`; keep Python's last flush quiet too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (CycloptsError, InputError, OSError, EngineError) as error:
        print(f"civreader: {error}", file=sys.stderr)
        return 1 if isinstance(error, EngineError) else 2
