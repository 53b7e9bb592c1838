"""The page, in Chromium."""

import shutil
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright
from replay_kit import CHARGE, MARKUP, SETTLE, edited, record

from civreader.advice.adviser import advise
from civreader.advice.picture import picture
from civreader.replay.page import publish, write
from civreader.replay.record import read
from civreader.settings import SearchSettings

QUIET = (
    "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"
)
DRAWN = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


@pytest.fixture(scope="module")
def browser():
    if (chromium := shutil.which("chromium") or shutil.which("chromium-browser")) is None:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET.split())


@pytest.fixture(scope="module")
def pages(tmp_path_factory, sample, conquest):
    folder = tmp_path_factory.mktemp("pages")
    write(read(sample), folder / "sample.html")
    write(read(conquest), folder / "conquest.html")
    return folder


@pytest.fixture
def visit(browser):
    """Opens a page. At the end, none may have complained or fetched anything."""
    tab, troubles = browser.new_page(viewport={"width": 1200, "height": 800}, offline=True), []
    tab.on("pageerror", troubles.append)
    tab.on("console", lambda message: troubles.append(message.text))
    tab.on("request", lambda request: request.is_navigation_request() or troubles.append(request.url))

    def go(path, address=""):
        tab.goto(path.as_uri() + address)
        expect(tab.locator("#decision")).not_to_be_empty()
        tab.evaluate(DRAWN)
        return tab

    yield go
    tab.close()
    assert troubles == []


def pixel_of(tab, tile):
    return tab.evaluate("(tile) => viewer.atlas.pixelOf(tile)", tile)


def colours_at(tab, tiles):
    """The red, green, blue and alpha of the ground at each tile. Outside the window all are zero."""
    tab.evaluate(DRAWN)
    script = """(tiles) => {
        const ground = document.getElementById("ground"), box = ground.getBoundingClientRect();
        const options = { willReadFrequently: true };
        const copy = new OffscreenCanvas(box.width, box.height).getContext("2d", options);
        copy.drawImage(ground, 0, 0);
        const colour = ([x, y]) => [...copy.getImageData(x - box.x, y - box.y, 1, 1).data];
        return tiles.map((tile) => colour(viewer.atlas.pixelOf(tile)));
    }"""
    return np.array(tab.evaluate(script, tiles))


def test_keys_the_scrubber_and_play_move_through_the_turns(visit, pages):
    tab = visit(pages / "sample.html", "#turn=2")
    turn = tab.locator("#turn")
    for key, shown in [("ArrowRight", 3), ("End", 5), ("ArrowRight", 5), ("ArrowLeft", 4), ("Home", 1)]:
        tab.keyboard.press(key)
        expect(turn).to_have_text(str(shown))
    tab.locator("#scrubber").fill("2")
    tab.keyboard.press("ArrowLeft")
    expect(turn).to_have_text("2")
    tab.get_by_label("Play").click()
    expect(turn).to_have_text("5")
    expect(tab.get_by_label("Play")).to_be_visible()
    tab.keyboard.press("Space")
    expect(tab.get_by_label("Pause")).to_be_visible()
    tab.keyboard.press("Space")
    paused = turn.inner_text()
    tab.wait_for_timeout(600)
    assert turn.inner_text() == paused != "5"


def test_a_click_shows_an_order_its_alternatives_and_its_sentence(visit, pages):
    tab = visit(pages / "conquest.html")
    decision, units = tab.locator("#decision"), tab.evaluate("viewer.scene.units")
    ours, theirs = (next(unit["tile"] for unit in units if unit["owner"] == owner) for owner in (0, 1))
    for name in ("<i>Troy", "Warriors"):
        tab.mouse.click(*pixel_of(tab, theirs))
        expect(decision.locator("h2 span")).to_have_text(name)
    tab.mouse.click(*pixel_of(tab, ours))
    expect(decision.locator(".order")).to_have_text("storm the town")
    expect(decision.locator("blockquote p")).to_have_text(CHARGE.text)
    expect(decision.locator("blockquote .action")).to_have_text(["storm"])
    expect(decision.locator("blockquote .state")).to_have_text(["weak", "town"])
    assert decision.locator(".value data").all_inner_texts()[:2] == ["0.50", "\N{MINUS SIGN}0.25"]


def test_the_timeline_and_the_charts_show_the_conquest(visit, pages):
    tab = visit(pages / "conquest.html")
    expect(tab.locator("#outcome")).to_contain_text("Won by conquest")
    expect(tab.locator("#cities figcaption span")).to_have_text(["1", "1"])
    expect(tab.locator("#marks .battle")).to_have_count(1)
    tab.locator("#marks .capture").click()
    expect(tab.locator("#events")).to_contain_text("take <i>Troy")
    expect(tab.locator("#cities figcaption span")).to_have_text(["2", "0"])


def test_each_side_has_its_own_fog(visit, pages):
    tab = visit(pages / "sample.html")
    homes = {unit["owner"]: unit["tile"] for unit in tab.evaluate("viewer.scene.units")}
    assert all(colours_at(tab, [homes[0], homes[1]])[:, 1] > 90)
    for side in (0, 1):
        tab.locator("#views button").nth(side + 1).click()
        own, other = colours_at(tab, [homes[side], homes[1 - side]])[:, 1]
        assert own > 90 and other < 30
        assert {unit["owner"] for unit in tab.evaluate("viewer.scene.units")} == {side}


def test_a_sentence_leads_to_its_turns_and_markup_stays_text(visit, sample, tmp_path):
    def edit(lines):
        lines[0]["settings"]["agent"] = MARKUP
        del lines[3]["reasons"]

    write(read(edited(sample, tmp_path / "record", edit)), tmp_path / "page.html")
    tab = visit(tmp_path / "page.html", "#turn=5")
    tab.get_by_text("Sentences used most").click()
    expect(tab.locator("#sentences b")).to_have_text(["4\N{MULTIPLICATION SIGN}", "1\N{MULTIPLICATION SIGN}"])
    tab.locator("#sentences button").first.click()
    expect(tab.locator(".turns button")).to_have_text(["1", "2", "4"])
    tab.locator(".turns button").last.click()
    expect(tab.locator("#turn")).to_have_text("4")
    expect(tab.locator("blockquote p")).to_have_text(SETTLE.text)
    for place in ("#match", "cite", ".order", ".chosen", "#orders", "#sentences"):
        expect(tab.locator(place)).to_contain_text(MARKUP)
    assert tab.locator("img").count() == 0 and MARKUP in tab.title()


def test_orders_without_reasons_are_put_into_words(visit, sample, tmp_path):
    silent = edited(sample, tmp_path / "record", lambda lines: [line.pop("reasons", 0) for line in lines])
    write(read(silent), tmp_path / "page.html")
    tab = visit(tmp_path / "page.html", "#turn=1&id=102")
    # The map is 36 tiles wide, and the order is for tile 392.
    expect(tab.locator(".order")).to_contain_text("(32, 10)")
    expect(tab.locator("#orders b")).to_have_text(["Settlers", "Settlers"])


def test_a_hexagonal_map_has_land_and_sea_where_the_engine_does(visit, tmp_path):
    game = record(tmp_path / "record", scenario="standard", turns=1)
    write(read(tmp_path / "record"), tmp_path / "page.html")
    tab, rules, world = visit(tmp_path / "page.html"), game.rules(), game.world()
    assert rules.map.hexagonal
    terrains = world.tiles[: rules.map.tile_count]["terrain"]
    sea = rules.terrains[:]["ocean"][terrains]
    plain = (world.tiles[: len(sea)]["extras"] == 0) & (rules.terrains[:]["name"][terrains] != b"Glacier")
    tiles = np.flatnonzero(plain)[::10]
    _, green, blue, alpha = colours_at(tab, tiles.tolist()).T
    expected, drawn = sea[tiles][alpha > 0], (blue > green)[alpha > 0]
    assert set(expected) == {True, False} and (drawn == expected).all()


def test_an_arrow_across_the_cut_in_a_map_takes_the_short_way(visit, tmp_path):
    record(tmp_path / "record", scenario="standard", turns=1)
    write(read(tmp_path / "record"), tmp_path / "page.html")
    lengths = visit(tmp_path / "page.html").evaluate("""() => {
        const { map } = viewer.atlas.replay, lengths = [];
        drawArrow = (pen, start, end) => lengths.push(apart(start, end));
        map.neighbours.forEach((others, tile) => others.forEach((other, way) => {
            const cut = other !== NONE && beside(map, tile, way) === NONE;
            if (cut) drawWay(null, map, map.centres[tile], other);
        }));
        return lengths;
    }""")
    assert lengths and max(lengths) < 2


def test_advice_is_shown_on_the_map_and_stays_text(visit, stage, tmp_path):
    home, name = stage.inland(), "<img src=x>"
    stage.lua(f'us:create_city(find.tile({home}), "{name}")')
    scout = stage.unit("us", "Explorer", stage.around(home)[8])
    advice = advise(stage.game, SearchSettings(rollouts=1), seed=0)
    research = advice[0].steps
    research[0] = research[0]._replace(reason=replace(research[0].reason, sentence=SETTLE))
    publish(picture(stage.game, advice), tmp_path / "advice.html")

    tab = visit(tmp_path / "advice.html", "#view=1")
    assert tab.locator("#orders b").all_inner_texts() == ["Research", "Government", name, "Explorer"]
    assert tab.locator("#orders span").all_text_contents() == [one.order for one in advice]
    assert not tab.locator("footer").is_visible() and tab.locator("#nations li").count() == 1
    for one in advice[2:]:
        tab.mouse.click(*tab.evaluate("(tile) => viewer.atlas.pixelOf(tile)", one.tile))
        assert tab.locator("#decision .order").all_text_contents() == [
            step.reason.order for step in one.steps
        ]
    assert tab.evaluate("viewer.atlas.chosen") == scout
    tab.locator("#orders button").first.click()
    expect(tab.locator("blockquote p")).to_have_text(SETTLE.text)
    assert tab.locator("img").count() == 0
