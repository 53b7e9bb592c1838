"""Games on a Ray cluster.

Each Ray worker keeps a `Pool` of one process, so a game that crashes or hangs fails just as it does on one
machine. The loss of a Ray worker or a node is no fault of the game, and Ray starts that game again.
"""

import dataclasses
import functools
import itertools
import logging
import os
import signal
import socket
from collections.abc import Iterable, Iterator
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

from civreader.arena.inputs import Archive, delivered, paths
from civreader.arena.pool import TURN_TIMEOUT, Failure, Pool, Task, Value
from civreader.errors import InputError
from civreader.match import Match

CONNECT_SECONDS = 3
RETRIES = 3
RIVAL = "rival_"
"""Before the fields of a rival's files."""
MAX_QUEUED = 1_000
HTTP2_GREETING = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
HTTP2_SETTINGS = b"\x04"


class Cluster:
    """A connection to a running cluster at `HOST:PORT` or `auto`, for the length of a `with` block.

    At most `jobs` games run at once; else as many as fit. A game reserves a CPU for each search thread.
    """

    def __init__(self, address: str, jobs: int | None = None, turn_timeout: float = TURN_TIMEOUT) -> None:
        self._address = address
        self._jobs = jobs or MAX_QUEUED
        self._turn_timeout = turn_timeout
        self._stored: dict[Path, Any] = {}

    def __enter__(self) -> Self:
        if self._address != "auto" and _reach(self._address).is_loopback:
            # Despite its name, this keeps Ray from probing a public address to replace the loopback one.
            os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        # Ray reads these as it is imported. By default it tries a wrong address for many minutes.
        os.environ.setdefault("RAY_NUM_REDIS_GET_RETRIES", "1")
        os.environ.setdefault("RAY_py_gcs_connect_timeout_s", str(CONNECT_SECONDS))
        try:
            import ray
        except ImportError:
            raise InputError("playing on a cluster needs Ray: install civreader[ray]") from None
        on_sigterm = signal.getsignal(signal.SIGTERM)
        try:
            ray.init(self._address, log_to_driver=False, logging_level=logging.ERROR)
        except (ConnectionError, RuntimeError, ValueError) as error:
            raise InputError(f"cannot join the Ray cluster at {self._address}: {error}") from None
        if signal.getsignal(signal.SIGTERM) is not on_sigterm:  # Ray puts in a handler of its own.
            signal.signal(signal.SIGTERM, on_sigterm)
        return self

    def __exit__(self, *exception: object) -> None:
        import ray

        # The cluster then ends this driver's workers, and their pools die with them.
        ray.shutdown()
        self._stored.clear()

    def map(
        self, task: Task[Match, Value], items: Iterable[Match]
    ) -> Iterator[tuple[Match, Value | Failure]]:
        """Start the matches in order, and yield each with its result as it ends."""
        import ray

        remote: Any = ray.remote(max_retries=RETRIES)(play_on_node)
        nodes = ray.nodes()  # type: ignore[no-untyped-call]
        widest = max(node["Resources"].get("CPU", 0) for node in nodes)
        waiting = iter(items)
        running: dict[Any, Match] = {}
        while True:
            for match in itertools.islice(waiting, self._jobs - len(running)):
                threads = match.search.threads or 1
                if 0 < widest < threads:
                    raise InputError(
                        f"threads is {threads}, but the cluster's largest node has {widest:g} CPUs"
                    )
                options = remote.options(num_cpus=threads)
                running[options.remote(task, match, self._turn_timeout, **self._archives(match))] = match
            if not running:
                return
            (ended,), _ = ray.wait(list(running))
            try:
                result = ray.get(ended)
            except ray.exceptions.RayError as error:
                cause = getattr(error, "cause", error)
                result = Failure(f"Ray could not run the game: {type(cause).__name__}: {cause}"[:500])
            yield running.pop(ended), result

    def _archives(self, match: Match) -> dict[str, Any]:
        """The match's files in Ray's object store, by field. Each is stored once and sent once to a node."""
        import ray

        needed = paths(match.game) | paths(match.search)
        if match.rival is not None:
            needed |= {RIVAL + field: path for field, path in paths(match.rival.search).items()}
        for path in set(needed.values()) - set(self._stored):
            self._stored[path] = ray.put(Archive.pack(path))
        return {field: self._stored[path] for field, path in needed.items()}


def _reach(address: str) -> IPv4Address | IPv6Address:
    """The IP address that answers at `address`, or `InputError` if none does."""
    try:
        parts = urlsplit(f"//{address}")
        host, port = parts.hostname, parts.port
    except ValueError:
        host = port = None
    if not host or not port:
        raise InputError(f"a Ray address is HOST:PORT or auto, not {address!r}")
    try:
        with socket.create_connection((host, port), CONNECT_SECONDS) as connection:
            # Ray would wait long on another kind of server, such as its own dashboard, deaf to Ctrl-C.
            if os.environ.get("RAY_USE_TLS", "0").lower() not in ("1", "true"):
                connection.sendall(HTTP2_GREETING)
                if connection.recv(4, socket.MSG_WAITALL)[3:] != HTTP2_SETTINGS:
                    raise ConnectionError("what listens there is not Ray's head")
            return ip_address(connection.getpeername()[0])
    except (OSError, UnicodeError) as error:
        raise InputError(f"cannot reach a Ray cluster at {address}: {error}") from None


@functools.cache
def _pool(turn_timeout: float) -> Pool:
    return Pool(1, turn_timeout)


def play_on_node(
    task: Task[Match, Value], match: Match, turn_timeout: float, **archives: Archive
) -> Value | Failure:
    ((_, result),) = _pool(turn_timeout).map(task, [_here(match, archives)])
    return result


def _here(match: Match, archives: dict[str, Archive]) -> Match:
    search = dataclasses.replace(delivered(match.search, archives), threads=match.search.threads or 1)
    shared = {field: archive for field, archive in archives.items() if field in vars(match.game)}
    rivals = {field.removeprefix(RIVAL): each for field, each in archives.items() if field.startswith(RIVAL)}
    rival = match.rival and _here(match.rival, shared | rivals)
    return dataclasses.replace(match, game=delivered(match.game, archives), search=search, rival=rival)
