"""`civreader host`: a person plays an agent through Freeciv's client."""

import dataclasses
import functools
import ipaddress
import itertools
import signal
import socket
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from civreader import agents
from civreader.cli.display import confirm
from civreader.cli.flags import SearchFlags
from civreader.cli.output import JsonFlag, messages, print_json, results
from civreader.errors import InputError
from civreader.hosting.session import Ending, Session
from civreader.hosting.switchboard import listen
from civreader.settings import EngineName, GameSettings, Sight

DEFAULT_AGENT = "best"
ENDINGS = {"win": "You won by conquest", "loss": "You lost", "undecided": "Undecided"}

tell = functools.partial(messages.print, soft_wrap=True)


@dataclasses.dataclass(frozen=True, kw_only=True)
class HostedSettings(GameSettings):
    player: str | None = None
    """Your seat in a loaded save; else the first human one. The agent takes the next."""
    turns: int = 0
    """Stop after this many turns; 0 plays to the end."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class FairSearch(SearchFlags):
    sight: Sight = "fair"
    """Against a person, only fair is allowed."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.sight != "fair" or self.simulator == "exact":
            option = "--sight full" if self.sight != "fair" else "--simulator exact"
            raise InputError(f"against a person the agent has fair sight, and {option} sees through fog")


def host(
    *,
    port: int = 5556,
    bind: str = "127.0.0.1",
    agent: str = DEFAULT_AGENT,
    humans: int = 1,
    seed: int = 0,
    save: Path | None = None,
    game: Annotated[HostedSettings, Parameter(name="*")] = HostedSettings(),
    search: Annotated[FairSearch, Parameter(name="*")] = FairSearch(),
    json: JsonFlag = False,
) -> None:
    """Start a game that you join with Freeciv's own client, against an agent that sees only what it should.

    Parameters
    ----------
    port
        Where to listen; 0 picks a free port.
    bind
        The address to listen on. There is no password, so open it only to a network that you trust.
    agent
        Who plays against you. Your own agent is package.module:Name.
    humans
        How many people join, each with a client.
    seed
        Decides the map, the dice and the search.
    save
        Where the game is saved, every turn and on Ctrl-C; else hosted-1.sav, or the next number that is free.
    """
    if agents.with_sight(agent, search).sight != "fair":
        raise InputError(f"against a person the agent has fair sight, and {agent} sees through fog")
    path, output = save_path(save, game.load), sys.stdout

    def ended(endings: list[Ending]) -> None:
        with redirect_stdout(output):
            report(endings, path, json=json)
        output.flush()

    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    # A user's agent may print, and standard output is for the result.
    with listen(bind, port) as listener, redirect_stdout(sys.stderr):
        player = agents.agent(agent, seed=seed, **dataclasses.asdict(search))
        session = Session(listener, game, seed=seed, agent=player, save=path, tell=tell, guests=humans)
        confirm(agent, session.game, search.instructions)
        session.run(functools.partial(invite, listener, session.game.engine), ended)


def save_path(save: Path | None, load: Path | None) -> Path:
    if save is None:
        return next(
            path for number in itertools.count(1) if not (path := Path(f"hosted-{number}.sav")).exists()
        )
    if save.exists() and not (load is not None and load.exists() and save.samefile(load)):
        raise InputError(f"{save} already exists: choose another name, or go on with it by --load {save}")
    return save


def invite(listener: socket.socket, engine: EngineName) -> None:
    address, port, *_ = listener.getsockname()
    if not ipaddress.ip_address(address).is_loopback:
        tell("There is no password: anyone who can reach this port can take the seat while it is empty.")
    server = socket.gethostname() if ipaddress.ip_address(address).is_unspecified else address
    tell(f"Listening on {address}, port {port}. Join with Freeciv {engine}, or by")
    tell(f"  freeciv-gtk3.22 --autoconnect --server {server} --port {port}")
    tell("Ctrl-C saves the game and stops.")


def report(endings: list[Ending], save: Path, *, json: bool) -> None:
    rows = [dataclasses.asdict(ending) for ending in endings]
    if json:
        print_json(rows[0] | {"save": str(save)} | ({"humans": rows} if len(rows) > 1 else {}))
        return
    for seat, ending in enumerate(endings, 1):
        who, scores = f"Seat {seat}: " if len(rows) > 1 else "", f"{ending.score} to {ending.opponent_score}"
        results.print(f"{who}{ENDINGS[ending.outcome]} after {ending.turns} turns, {scores}.")
