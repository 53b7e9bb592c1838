"""Our build, with its patches for speed, against Debian's server."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

import pytest

from civreader.engine import stock
from civreader.engine.access import save_text
from civreader.engine.game import start_game
from civreader.engine.versions import VERSIONS
from civreader.settings import GameSettings

MODERN_WAR = {"aifill": 4, "mapsize": "FULLSIZE", "size": 1, "techlevel": 60, "shieldbox": 10}
MODERN_WAR |= {"diplomacy": "DISABLED", "startunits": "ccwwwwfkaA"}
"""Railways, ships and fast units, which the AI must weigh as dangers to its cities."""


@pytest.fixture
def refereed(engine):
    if stock.find_server(engine) is None:
        pytest.skip(f"there is no freeciv-server {VERSIONS[engine].release}: .ci/run gets one")
    return engine


def entries(section: str) -> Iterator[str]:
    """A section's lines, with one for each cell of a table."""
    lines = iter(section.splitlines())
    for line in lines:
        table, opens, header = line.partition("={")
        if not opens:
            yield line
            continue
        columns, *rows = csv.reader([header, *iter(lines.__next__, "}")], escapechar="\\")
        for number, row in enumerate(rows):
            for column, cell in zip_longest(columns, row):
                yield f"{table}{number}.{column}={cell}"


def state(save: bytes) -> list[str]:
    """A save's lines, less what tells how and when the server ran."""
    sections = [
        part for part in save.decode().split("\n[") if not part.startswith(("settings]", "event_cache]"))
    ]
    incidental = re.compile("reason|meta_server|random_seed|phase_seconds|last_turn_change_time|ai_types")
    lines = [line for section in sections for line in entries(section) if not incidental.match(line)]
    # Debian's 3.2 also has an experimental AI, which plays no seat but saves its fields.
    return [line for line in lines if "texai" not in line.partition("=")[0]]


@pytest.mark.parametrize(
    ("settings", "server", "turns"),
    [
        (GameSettings(), {"sciencebox": 20, "shieldbox": 30, "onsetbarbs": 20}, 80),
        (GameSettings(ruleset="civ2", opponent="easy"), {"phasemode": "PLAYER"}, 40),
        (GameSettings(scenario="standard", ruleset="civ2civ3", opponent="hard"), {"aifill": 3}, 30),
        (GameSettings(scenario="standard", ruleset="classic", opponent="hard"), MODERN_WAR, 35),
    ],
    ids=["classic", "civ2", "civ2civ3", "modern-war"],
)
def test_an_ai_game_from_our_save_ends_as_in_the_stock_server(settings, server, turns, refereed, tmp_path):
    path = tmp_path / "start.sav"
    start_game(replace(settings, engine=refereed), seed=1, server=server).save(path)
    game = start_game(GameSettings(load=path), seed=None, autoplay=True)
    for _ in range(turns):
        game.step()
    assert game.turn == turns + 1
    assert state(save_text(game)) == state(stock.played(path, turns))


@pytest.mark.skipif(stock.find_server() is None, reason="freeciv-server 3.0.6 is not installed")
def test_the_stock_server_is_timed(duel_save):
    assert 0 < stock.seconds_for(duel_save, 40) < 30


def test_without_a_server_there_is_no_time(duel_save, monkeypatch):
    monkeypatch.setattr(stock, "find_server", lambda engine: None)
    assert stock.seconds_for(duel_save, 1) is None
