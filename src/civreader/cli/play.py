"""`civreader play`: one game against the built-in AI."""

import dataclasses
import sys
import time
from contextlib import ExitStack, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter
from rich.console import Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.text import Text

from civreader import match
from civreader.agents import Agent
from civreader.cli.output import JsonFlag, messages, print_json, results
from civreader.engine import Game
from civreader.errors import InputError
from civreader.replay.recorder import Recorder
from civreader.settings import GameSettings, SearchSettings
from civreader.world import Orders

if TYPE_CHECKING:
    from civreader.search.explaining import Reason

ENDINGS = {"win": "Won by conquest", "loss": "Lost", "undecided": "Undecided"}
OUTPUTS = ("record.jsonl", "final.sav", "relevance.json", "replay.html")


def play(
    *,
    agent: str = "text",
    seed: int = 0,
    game: Annotated[GameSettings, Parameter(name="*")] = GameSettings(),  # noqa: B008
    search: Annotated[SearchSettings, Parameter(name="*")] = SearchSettings(),  # noqa: B008
    out: Path | None = None,
    json: JsonFlag = False,
) -> None:
    """Play one game against Freeciv's built-in AI.

    Parameters
    ----------
    agent
        Who plays. Your own agent is package.module:Name.
    seed
        Decides the map, the dice and the search.
    out
        A folder for the game's record, its final save and a page that replays it.
    """
    if out is not None and (taken := [name for name in OUTPUTS if (out / name).exists()]):
        raise InputError(f"{out} already holds {taken[0]}: choose another folder, or remove that game")
    # A user's agent may print, and standard output is for the result.
    with redirect_stdout(sys.stderr):
        result = play_match(match.Match(agent=agent, seed=seed, game=game, search=search), out)
    if json:
        print_json(dataclasses.asdict(result))
    else:
        results.print(
            f"{ENDINGS[result.outcome]} after {result.turns} turns, "
            f"{result.score} to {result.opponent_score}."
        )
        results.print(
            f"Searched {result.simulated_turns:,} turns in {result.search_seconds:.1f} s. "
            f"Digest {result.digest}."
        )


def play_match(settings: match.Match, out: Path | None) -> match.Result:
    game, player = settings.start()
    with ExitStack() as stack:
        recorder = None
        if out is not None:
            out.mkdir(parents=True, exist_ok=True)
            recorder = Recorder(stack.enter_context((out / "record.jsonl").open("xb")), settings, game)
            stack.callback(game.save, out / "final.sav")
        display = Display(settings, game, player)
        stack.enter_context(display.live)

        def after_turn(orders: Orders) -> None:
            wanted = recorder is not None or display.due()
            reasons = player.reasons() if wanted and hasattr(player, "reasons") else []
            if recorder is not None:
                recorder.turn(orders, reasons)
            display.show(reasons)

        result = match.play(settings, game, player, after_turn=after_turn)
        if out is not None and recorder is not None:
            recorder.finish(result)
            if result.turns and hasattr(player, "relevance"):
                player.relevance().save(out / "relevance.json")
    if out is not None:
        write_page(out)
    return result


def write_page(out: Path) -> None:
    from civreader.replay import page, playback, record

    try:
        page.write(record.read(out / "record.jsonl"), out / "replay.html")
    except (playback.Mismatch, InputError) as error:
        # The game was played all the same, and its result is still to be printed.
        messages.print(
            f"civreader: no replay.html, since the record does not replay: {error}", soft_wrap=True
        )


class Display:
    """Progress on standard error: live on a terminal, and elsewhere a line every ten turns."""

    def __init__(self, settings: match.Match, game: Game, player: Agent) -> None:
        self.settings, self.game, self.player = settings, game, player
        self.first_turn, self.started, self.simulated = game.turn, time.perf_counter(), 0
        self.following: list[Text] = []
        waiting = Text(
            "Starting. The first run after installing compiles the search, which takes a minute or two."
        )
        self.live = Live(
            waiting if messages.is_terminal else None, console=messages, transient=True, redirect_stdout=False
        )

    def due(self) -> bool:
        return messages.is_terminal or (self.game.turn - self.first_turn) % 10 == 0

    def show(self, reasons: "list[Reason]") -> None:
        if not self.due():
            return
        world, limit = self.game.world(), self.settings.game.turns
        owners = world.cities[: world.status.city_count]["owner"]
        ours, played = int((owners == world.status.seat).sum()), self.game.turn - self.first_turn
        simulated, now = getattr(self.player, "simulated_turns", 0), time.perf_counter()
        rate = (simulated - self.simulated) / self.settings.search.depth / (now - self.started)
        self.started, self.simulated = now, simulated
        score, rival = self.game.scores
        turn = f"{played}/{limit}" if limit else played
        status = f"turn {turn}  score {score}:{rival}  cities {ours}:{len(owners) - ours}"
        lines = [Text(status + (f"  {rate:,.0f} roll-outs/s" if rate else ""), style="bold")]
        read = [reason for reason in reasons if reason.sentence is not None]
        if read and (best := max(read, key=lambda reason: reason.value)).sentence is not None:
            self.following = [
                Text(f"{best.actor}: {best.order}"),
                Text(f"“{best.sentence.text}”", style="italic"),
            ]
        lines += self.following
        for line in lines:
            line.plain = "".join(character if character.isprintable() else " " for character in line.plain)
        if messages.is_terminal:
            self.live.update(Group(ProgressBar(limit or None, played), "", *lines))
        else:
            messages.print(Text("  ").join(lines), soft_wrap=True)
