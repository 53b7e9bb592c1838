"""The page's tests run in Chromium, on a few games that are played once."""

import functools
import itertools
import shutil
import sys
from pathlib import Path

import msgspec
import pytest

sys.path.insert(0, str(Path(__file__).parent))

from page_kit import DRAWN
from playwright.sync_api import expect, sync_playwright
from replay_kit import record

from civreader.advice.adviser import advise
from civreader.advice.picture import picture
from civreader.engine.game import start_game
from civreader.replay.frames import frames_of
from civreader.replay.page import publish
from civreader.replay.record import read
from civreader.settings import GameSettings, SearchSettings

QUIET = (
    "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"
)


@pytest.fixture(scope="module")
def browser():
    if (chromium := shutil.which("chromium") or shutil.which("chromium-browser")) is None:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET.split())


@pytest.fixture(scope="session")
def page_of(tmp_path_factory, sample, conquest):
    """Makes the page of a game by its name, after `edit` has changed its data in place."""
    folder, numbers, made = tmp_path_factory.mktemp("pages"), itertools.count(), {}

    def world():
        record(folder / "world", scenario="standard", turns=2)
        return frames_of(read(folder / "world"))

    def advice():
        game = start_game(GameSettings(), seed=3, autoplay=True)
        for _ in range(25):
            game.step()
        return picture(game, advise(game, SearchSettings(rollouts=1), seed=0))

    games = {
        "sample": lambda: frames_of(read(sample)),
        "conquest": lambda: frames_of(read(conquest)),
        "world": world,
        "advice": advice,
    }

    def make(name, edit=None):
        if name not in made:
            made[name] = msgspec.json.encode(games[name]())
        data, path = msgspec.json.decode(made[name]), folder / f"{next(numbers)}.html"
        if edit:
            edit(data)
        publish(data, path)
        return path

    return make


@pytest.fixture(scope="module")
def tab_for(browser):
    """Gives the one tab of a desktop, or of a phone of some size, with the list of its complaints."""

    @functools.cache
    def tab_for(phone):
        size = dict(zip(("width", "height"), phone or (1200, 800), strict=True))
        tab = browser.new_page(viewport=size, offline=True, has_touch=bool(phone), is_mobile=bool(phone))
        troubles = []
        tab.on("pageerror", lambda error: troubles.append(error))
        tab.on("console", lambda message: troubles.append(message.text))
        tab.on("request", lambda request: request.is_navigation_request() or troubles.append(request.url))
        return tab, troubles

    return tab_for


@pytest.fixture
def visit(tab_for):
    """Opens a page. At the end, none may have complained or fetched anything."""
    logs = []

    def go(path, address="", phone=None):
        tab, troubles = tab_for(phone)
        logs.append(troubles)
        tab.goto(path.as_uri() + address)
        expect(tab.locator("#decision")).not_to_be_empty()
        tab.evaluate(DRAWN)
        return tab

    yield go
    troubles = [log.pop() for log in logs for _ in range(len(log))]
    assert troubles == []
