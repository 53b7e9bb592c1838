"""The map: its fog, its seam, its names, its key, and fingers on it."""

import itertools

import numpy as np
import pytest
from page_kit import DRAWN, address, colours, colours_at, drag, find, middle, pixel_of, touch
from playwright.sync_api import expect
from replay_kit import record

from civreader.replay.page import write
from civreader.replay.record import read

PHONES = {"upright": (390, 700), "on its side": (800, 360)}


def test_each_side_has_its_own_fog(visit, page_of):
    tab = visit(page_of("sample"))
    homes = {unit["owner"]: unit["tile"] for unit in tab.evaluate("viewer.scene.units")}
    assert all(colours_at(tab, [homes[0], homes[1]])[:, 1] > 90)
    for side in (0, 1):
        tab.locator("#views button").nth(side + 1).click()
        own, other = colours_at(tab, [homes[side], homes[1 - side]])[:, 1]
        assert own > 90 and other < 30
        assert {unit["owner"] for unit in tab.evaluate("viewer.scene.units")} == {side}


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


def test_a_drag_once_round_the_world_comes_back_to_the_same_unit(visit, page_of):
    tab = visit(page_of("world"))
    unit, lap = find(tab, "units", owner=0), tab.evaluate("viewer.replay.map.laps[0] * viewer.atlas.scale")
    pixel, ground = pixel_of(tab, unit["tile"]), colours_at(tab, [unit["tile"]])
    for _ in range(4):
        drag(tab, lap / 4)
    assert abs(colours(tab, [pixel.tolist()]) - ground).max() < 30 and ground[0, 1] > ground[0, 2]
    tab.mouse.click(*pixel)
    assert find(tab, "units", id=tab.evaluate("viewer.atlas.chosen"))["tile"] == unit["tile"]
    expect(tab.locator(".hint")).to_have_count(0)


@pytest.mark.parametrize("game", ["sample", "world", "advice"])
def test_land_runs_over_the_seam_without_a_coast(visit, page_of, game):
    def edit(data):
        grass = [terrain["name"] for terrain in data["terrains"]].index("Grassland")
        data["looks"] = [{"sight": "seen", "terrain": grass, "extras": [], "owner": -1, "city": None}]
        everywhere = [[tile, 0] for tile in range(len(data["map"]["centres"]))]
        data["frames"] = [data["frames"][0] | {"tiles": {"-1": everywhere, "0": everywhere}}]

    tab = visit(page_of(game, edit))
    centres = np.array(tab.evaluate("viewer.replay.map.centres"))
    tab.evaluate(
        "(hash) => (location.hash = hash)", f"x={centres[:, 0].max()}&y={centres[:, 1].mean()}&zoom=40"
    )
    x, y = middle(tab)
    tab.wait_for_function("() => viewer.atlas.scale === 40")
    red, green, blue, _ = colours(tab, [[x + across, y] for across in range(-300, 300)]).T
    assert (green > blue).all() and (red < 170).all()


def test_an_arrow_across_the_seam_takes_the_short_way(visit, page_of):
    tab = visit(page_of("world"))
    drag(tab, 300)
    lengths = tab.evaluate("""() => {
        const { replay, scene, atlas } = viewer, { centres, neighbours } = replay.map, lengths = [];
        drawArrow = (pen, start, end) => lengths.push(apart(start, end));
        neighbours.forEach((others, tile) => others.forEach((other) => {
            const cut = other !== NONE && apart(centres[tile], centres[other]) > 2;
            if (cut) drawWay(null, replay, scene, atlas.patch, tile, other);
        }));
        return lengths;
    }""")
    assert lengths and max(lengths) < 2


@pytest.mark.parametrize("game", ["conquest", "advice"])
def test_the_name_of_a_surrounded_city_covers_no_unit_and_can_be_clicked(visit, page_of, game):
    def edit(data):
        frame = data["frames"][0]
        ring = data["map"]["neighbours"][frame["cities"][0][data["cityFields"].index("tile")]]
        unit = dict(zip(data["unitFields"], frame["units"][0], strict=True))
        frame["units"] = [list((unit | {"id": 9000 + tile, "tile": tile}).values()) for tile in ring]

    tab = visit(page_of(game, edit))
    centres = np.array(tab.evaluate("viewer.replay.map.centres"))
    city = find(tab, "cities", id=tab.evaluate("viewer.replay.frames[0].cities[0][0]"))
    units = centres[[unit["tile"] for unit in tab.evaluate("viewer.scene.units")]]
    for zoom in (28, 45, 100):
        x, y = centres[city["tile"]]
        tab.evaluate("(hash) => (location.hash = hash)", f"x={x}&y={y}&zoom={zoom}")
        tab.wait_for_function("(zoom) => viewer.atlas.scale === zoom", arg=zoom)
        tab.evaluate(DRAWN)
        plates = tab.evaluate("viewer.atlas.plates")
        boxes = [np.reshape(plate["box"], (2, 2)) for plate in plates]
        for low, high in boxes:
            assert np.linalg.norm(units - units.clip(low, high), axis=1).min() > 0.25
        for one, other in itertools.combinations(boxes, 2):
            assert (one[1] <= other[0]).any() or (other[1] <= one[0]).any()
        own = boxes[[plate["spot"] for plate in plates].index([x, y])]
        tab.mouse.click(*(middle(tab) + (own.mean(axis=0) - (x, y)) * zoom))
        assert f"id={city['id']}" in address(tab)


def name_cities(data):
    """Ours are all Łódź Wielka."""
    for look in data["looks"]:
        if look["city"] and look["city"]["owner"] == 0:
            look["city"]["name"] = "Łódź Wielka"


@pytest.mark.parametrize(("game", "turn"), [("sample", "2"), ("advice", "")])
def test_a_city_is_found_by_part_of_its_name_without_its_accents(visit, page_of, game, turn):
    tab = visit(page_of(game, name_cities))
    tab.keyboard.press("/")
    tab.keyboard.type("LODZ wx")
    expect(tab.locator("#found")).to_have_text("No known city has that name")
    tab.keyboard.press("Backspace")
    expect(tab.locator("#found b").first).to_have_text("Łódź Wielka")
    assert ("from turn 2" in tab.locator("#found").inner_text()) == bool(turn)
    tab.keyboard.press("Enter")
    expect(tab.locator("#decision h2 span")).to_have_text("Łódź Wielka")
    expect(tab.locator("#turn")).to_have_text(turn)
    expect(tab.locator("#found")).to_be_empty()
    city = find(tab, "cities", id=tab.evaluate("viewer.atlas.chosen"))
    assert pixel_of(tab, city["tile"]) == pytest.approx(middle(tab), abs=1)


def test_the_search_does_not_see_through_fog(visit, page_of):
    tab = visit(page_of("sample", name_cities), "#turn=4&view=1")
    tab.get_by_label("Find a city").fill("wielka")
    expect(tab.locator("#found")).to_have_text("No known city has that name")


@pytest.mark.parametrize(("game", "own"), [("world", "Battle"), ("advice", "What to build")])
def test_the_key_shows_every_symbol_and_terrain_on_the_map(visit, page_of, game, own):
    tab = visit(page_of(game))
    tab.get_by_role("button", name="Key").click()
    rows = tab.locator("#map-key li")
    terrains = tab.evaluate(
        "viewer.scene.tiles.flatMap((look) => viewer.replay.terrains[look?.terrain]?.name ?? [])"
    )
    assert {*terrains, own, "City", "Wounded", "River", "Resource"} <= set(rows.all_inner_texts())
    explained = ", ".join(rows.evaluate_all("(rows) => rows.map((row) => row.title)")).split(", ")
    assert {unit["name"] for unit in tab.evaluate("viewer.replay.units")} <= set(explained)
    pictures = tab.locator("#map-key ul").first.locator("canvas")
    assert len(set(pictures.evaluate_all("(all) => all.map((one) => one.toDataURL())"))) == pictures.count()
    tab.keyboard.press("Escape")
    expect(tab.locator("#map-key")).to_be_hidden()


@pytest.mark.parametrize("phone", PHONES)
@pytest.mark.parametrize("game", ["sample", "advice"])
def test_on_a_phone_a_tap_shows_a_city_and_a_pinch_zooms(visit, page_of, game, phone):
    tab = visit(page_of(game), "#turn=3", phone=PHONES[phone])
    assert tab.evaluate("document.documentElement.scrollWidth") == PHONES[phone][0]
    city, heading = find(tab, "cities", owner=0), tab.locator("#decision h2 span")
    tab.evaluate("scrollTo(0, 1e4)")
    # A finger lands a little off, and slips.
    spot = pixel_of(tab, city["tile"]) - (8, 0)
    touch(tab, [spot], [spot - (0, 6)])
    expect(heading).to_have_text(city["name"])
    for shown in (heading, tab.locator(".order").first):
        expect(shown).to_be_in_viewport(ratio=1)
        shown.click(trial=True)

    spot, scale = pixel_of(tab, city["tile"]), tab.evaluate("viewer.atlas.scale")
    goal, spread = middle(tab), np.array([[-1, 0], [1, 0]])
    touch(tab, spot + 20 * spread, spot + 30 * spread, goal + 40 * spread)
    assert tab.evaluate("viewer.atlas.scale") == pytest.approx(2 * scale, rel=0.02)
    assert pixel_of(tab, city["tile"]) == pytest.approx(goal, abs=2)
    expect(heading).to_have_text(city["name"])
