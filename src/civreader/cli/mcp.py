"""`civreader mcp`: one game, served to a language model's client."""

import functools
import inspect
import os
import signal
import threading
from collections.abc import Callable
from typing import Annotated, Any

from cyclopts import Parameter

from civreader.cli.flags import SearchFlags
from civreader.errors import EngineError, InputError
from civreader.settings import GameSettings


def mcp(
    *,
    seed: int = 0,
    game: Annotated[GameSettings, Parameter(name="*")] = GameSettings(),  # noqa: B008
    search: Annotated[SearchFlags, Parameter(name="*")] = SearchFlags(),  # noqa: B008
) -> None:
    """Serve one game by the Model Context Protocol, on standard input and output.

    Parameters
    ----------
    seed
        Decides the map, the dice and the search.
    """
    try:
        from mcp.server.mcpserver import MCPServer
        from mcp.server.mcpserver.exceptions import ToolError
    except ModuleNotFoundError as error:
        raise InputError("this command needs an extra: pip install 'civreader[mcp]'") from error
    from civreader.engine.game import start_game
    from civreader.interface.tools import INSTRUCTIONS, Tools

    tools = Tools(start_game(game, seed=seed), turns=game.turns, seed=seed, search=search)
    server, one_at_a_time = (
        MCPServer("civreader", instructions=INSTRUCTIONS, log_level="WARNING"),
        threading.Lock(),
    )

    def served(tool: Callable[..., str]) -> Callable[..., str]:
        @functools.wraps(tool)
        def call(**arguments: Any) -> str:
            try:
                with one_at_a_time:
                    return tool(**arguments)
            except (InputError, EngineError) as error:
                raise ToolError(str(error)) from error

        return call

    for name in Tools.NAMES:
        tool = getattr(tools, name)
        server.add_tool(served(tool), description=inspect.getdoc(tool), structured_output=False)
    # The SDK would wait for a line of input before it stopped, and there is no work to keep.
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if callable(signal.getsignal(stop)):
            signal.signal(stop, lambda number, _: os._exit(128 + number))
    server.run()
