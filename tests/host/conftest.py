import queue
import re
import signal
import socket
import struct
import subprocess
import sys
import threading
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PATIENCE = 30


class Host:
    """`civreader host` in another process, on a free port of loopback. Given roll-outs, `best` plays."""

    def __init__(self, save, *options):
        self.save, self.lines, self.clients = save, queue.SimpleQueue(), []
        agent = [] if {"--rollouts", "--agent"} & set(options) else ["--agent", "examples.settler:Settler"]
        command = ["host", "--port", "0", "--save", save, *agent, *options]
        self.process = subprocess.Popen(
            [sys.executable, "-m", "civreader", *command],
            cwd=ROOT,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        threading.Thread(
            target=lambda: [*map(self.lines.put, self.process.stderr), self.lines.put("")]
        ).start()

    def says(self, pattern):
        heard = []
        while line := self.lines.get(timeout=PATIENCE):
            heard.append(line)
            if found := re.search(pattern, line):
                return found
        pytest.fail(f"the host ended without saying {pattern!r}: {''.join(heard)}")

    def connect(self):
        self.clients.append(Client(self.port, self.engine))
        return self.clients[-1]

    def join(self, name="alice"):
        client = self.connect()
        assert client.log_in(name)
        client.hears("civreader plays")
        return client

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(PATIENCE)

    def close(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        for client in self.clients:
            client.socket.close()


class Client:
    """Just enough of Freeciv's protocol. Numbers are packet types; a leading 1 says that a field follows."""

    def __init__(self, port, engine):
        self.engine = engine
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.header = struct.Struct("!HB")

    def send(self, kind, body):
        self.socket.sendall(self.header.pack(self.header.size + len(body), kind) + body)

    def _read(self, size):
        content = b""
        while len(content) < size:
            if not (more := self.socket.recv(size - len(content))):
                raise EOFError
            content += more
        return content

    def until(self, wanted):
        while True:
            size, kind = self.header.unpack(self._read(self.header.size))
            body = self._read(size - self.header.size)
            # A chat message that is the same as the last leaves its text out.
            if kind == 25 and body[0] & 1:
                self.last_message = body
            if kind == wanted:
                return body

    def log_in(self, name):
        version = struct.pack("!III", *map(int, self.engine.split(".")), 6)
        self.send(4, f"{name}\0+Freeciv-{self.engine}-network\0\0".encode() + version)
        self.reply = self.until(5)
        if admitted := self.reply[0] == 1:
            self.header = struct.Struct("!HH")
        return admitted

    def say(self, text):
        self.send(26, b"\1" + text.encode() + b"\0")

    def hears(self, text):
        while self.until(25) and text.encode() not in self.last_message:
            pass

    def end_turn(self, turn):
        self.send(52, struct.pack("!Bh", 1, turn))

    def play(self, turns):
        for turn in turns:
            self.end_turn(turn)
            self.until(128)

    def is_cut_off(self):
        with pytest.raises((EOFError, ConnectionError)):
            self.until(None)
        return True


@pytest.fixture
def start(tmp_path):
    hosts = []

    def make(*options):
        hosts.append(host := Host(tmp_path / "game.sav", *options))
        invitation = host.says(r"Listening on 127\.0\.0\.1, port (\d+)\. Join with Freeciv (\d\.\d)")
        host.port, host.engine = int(invitation[1]), invitation[2]
        return host

    yield make
    for host in hosts:
        host.close()
