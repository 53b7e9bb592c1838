"""Carries bytes between clients' sockets and a hosted game's lines."""

import selectors
import socket
from collections.abc import Callable
from contextlib import suppress

from civreader.engine.hosted import LINES, HostedGame, Mail
from civreader.errors import EngineError, InputError
from civreader.settings import check_range

PATIENCE = 30
"""Seconds after which a client that takes no bytes, or whose machine does not answer, counts as gone."""


def listen(address: str, port: int) -> socket.socket:
    """Port 0 picks a free one."""
    check_range("port", port, 0, 65_535)
    try:
        family, *_, where = socket.getaddrinfo(address, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(where, family=family)
    except (OSError, ValueError) as error:
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise InputError(f"cannot listen on {address!r}, port {port}: {reason}") from error


class Switchboard:
    def __init__(self, listener: socket.socket, game: HostedGame, tell: Callable[[str], None]) -> None:
        self._listener, self._game, self._tell = listener, game, tell
        self._clients: dict[int, socket.socket] = {}
        """By line, oldest first."""
        listener.setblocking(False)

    def serve(self) -> None:
        """Wait until a client connects, speaks or leaves, and let the game answer."""
        with selectors.PollSelector() as selector:
            selector.register(self._listener, selectors.EVENT_READ)
            for line, client in self._clients.items():
                selector.register(client, selectors.EVENT_READ, line)
            ready = selector.select()
        # Lines first: a new client may be given the line of one that is cut off.
        for key, _ in ready:
            if key.data in self._clients:
                self._read(key.data)
        if any(key.fileobj is self._listener for key, _ in ready):
            self._accept()

    def deliver(self, mail: list[Mail]) -> None:
        failed = []
        for line, content, last in mail:
            try:
                self._clients[line].sendall(content)
            except OSError:
                failed.append(line)
            if last:
                self._clients.pop(line).close()
        for line in failed:
            if line in self._clients:
                self._cut_off(line)

    def close(self) -> None:
        for client in self._clients.values():
            client.close()

    def _accept(self) -> None:
        try:
            client, (address, *_) = self._listener.accept()
        except OSError:
            return
        client.settimeout(PATIENCE)
        with suppress(OSError):
            client.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, PATIENCE // 2)
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPINTVL, PATIENCE // 6)
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, PATIENCE * 1000)
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if len(self._clients) == LINES:
            # Connections that never log in must not keep a guest out.
            self._cut_off(next(line for line in self._clients if not self._game.visit.lines >> line & 1))
        line = min(set(range(LINES)) - set(self._clients))
        self._clients[line] = client
        self.deliver(self._game.connect(line, address))

    def _read(self, line: int) -> None:
        try:
            content = self._clients[line].recv(1 << 16)
        except OSError:
            content = b""
        try:
            self.deliver(self._game.receive(line, content))
        except EngineError as error:
            self._tell(f"Cut off a client, whose request Freeciv could not handle: {error}")
            self._cut_off(line)

    def _cut_off(self, line: int) -> None:
        with suppress(OSError):
            self._clients[line].shutdown(socket.SHUT_RDWR)
        self.deliver(self._game.receive(line, b""))
