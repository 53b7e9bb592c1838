"""What `play` shows while a game goes on."""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.console import Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.text import Text

from civreader import match
from civreader.agents import Agent, is_best
from civreader.agents.conduct import simulated_turns
from civreader.agents.instructing import understand
from civreader.cli.output import messages
from civreader.engine import Game
from civreader.replay.plans import Part, plan_of

if TYPE_CHECKING:
    from civreader.explain.reasons import Reason


def confirm(agent: str, game: Game, instructions: Sequence[str]) -> None:
    """Say how `best` takes its instructions, so that a misreading shows before the game."""
    if is_best(agent) and (found := understand(game, instructions)):
        from civreader.directives.language import say

        messages.print(
            Text(f"Understood: {' '.join(say(directive) for directive, _ in found)}"), soft_wrap=True
        )


def _worded(part: Part) -> str:
    return part.directive if part.gain is None else f"{part.directive.removesuffix('.')} ({part.gain:+.1f}%)."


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
        simulated, now = simulated_turns(self.player), time.perf_counter()
        rate = (simulated - self.simulated) / self.settings.search.depth / (now - self.started)
        self.started, self.simulated = now, simulated
        score, rival = self.game.scores
        turn = f"{played}/{limit}" if limit else played
        status = f"turn {turn}  score {score}:{rival}  cities {ours}:{len(owners) - ours}"
        lines = [Text(status + (f"  {rate:,.0f} roll-outs/s" if rate else ""), style="bold")]
        if (plan := plan_of(self.settings.agent, self.player)) is not None:
            lines.append(Text(f"Plan: {' '.join(map(_worded, plan)) or 'the policy alone.'}"))
        read = [reason for reason in reasons if reason.sentence is not None]
        best = max(read, key=lambda reason: (reason.influence == "followed", reason.value), default=None)
        if best is not None and best.sentence is not None:
            label = f"{best.influence.capitalize()}: " if best.influence else ""
            self.following = [
                Text(f"{best.actor}: {best.order}"),
                Text(f"{label}“{best.sentence.text}”", style="italic"),
            ]
        lines += self.following
        for line in lines:
            line.plain = "".join(character if character.isprintable() else " " for character in line.plain)
        if messages.is_terminal:
            self.live.update(Group(ProgressBar(limit or None, played), "", *lines))
        else:
            messages.print(Text("  ").join(lines), soft_wrap=True)
