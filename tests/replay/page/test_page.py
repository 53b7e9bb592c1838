"""The page as a whole: its timeline, its lists, and the view that its address keeps."""

from dataclasses import replace

import pytest
from page_kit import DRAWN, address, drag, find, pixel_of
from playwright.sync_api import expect
from replay_kit import CHARGE, MARKUP, SETTLE, edited

from civreader.advice.adviser import advise
from civreader.advice.picture import picture
from civreader.replay.page import publish, write
from civreader.replay.record import read
from civreader.settings import SearchSettings


def test_keys_the_scrubber_and_play_move_through_the_turns(visit, page_of):
    tab = visit(page_of("sample"), "#turn=2")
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


def test_a_click_shows_an_order_its_alternatives_and_its_sentence(visit, page_of):
    tab = visit(page_of("conquest"))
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


def test_the_timeline_and_the_charts_show_the_conquest(visit, page_of):
    tab = visit(page_of("conquest"))
    expect(tab.locator("#outcome")).to_contain_text("Won by conquest")
    expect(tab.locator("#cities figcaption span")).to_have_text(["1", "1"])
    expect(tab.locator("#marks .battle")).to_have_count(1)
    tab.locator("#marks .capture").click()
    expect(tab.locator("#events")).to_contain_text("take <i>Troy")
    expect(tab.locator("#cities figcaption span")).to_have_text(["2", "0"])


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


def test_advice_is_shown_on_the_map_and_stays_text(visit, stage, tmp_path):
    home, name = stage.inland(), "<img src=x>"
    stage.lua(f'us:create_city(find.tile({home}), "{name}")')
    scout = stage.unit("us", "Explorer", stage.around(home)[8])
    briefing = advise(stage.game, SearchSettings(rollouts=1), seed=0)
    advice = briefing.advice
    research = advice[0].steps
    research[0] = research[0]._replace(reason=replace(research[0].reason, sentence=SETTLE))
    publish(picture(stage.game, briefing), tmp_path / "advice.html")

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
    expect(tab.locator("#briefing")).to_contain_text(
        f"{briefing.standing}Plan: Grow steadily.{briefing.under_way}"
    )
    tab.locator("#briefing button", has_text="Explorer").click()
    expect(tab.locator(".why")).to_have_text("It has no order.")
    assert tab.locator("img").count() == 0


def test_a_watched_page_reloads_when_it_is_written_again_and_only_then(visit, page_of):
    def watched(title):
        return page_of("advice", lambda data: data.update(watched=True, advice=title))

    tab = visit(path := watched("First"), "#id=research")
    tab.evaluate("window.unreloaded = true")
    with tab.expect_event("framedetached"):
        pass
    assert tab.evaluate("window.unreloaded")
    watched("Second").replace(path)
    expect(tab.locator("#match")).to_contain_text("Second", timeout=30_000)
    assert "id=research" in address(tab)
    tab.goto("about:blank")


@pytest.mark.parametrize(("game", "who"), [("world", "us"), ("advice", "you")])
def test_our_nation_is_named(visit, page_of, game, who):
    def edit(data):
        data["players"][data["seat"]]["nation"] = "Ruritanians"

    header = visit(page_of(game, edit)).locator("header")
    expect(header.locator("#match")).to_contain_text("Ruritanians")
    expect(header.get_by_text(f"({who})")).to_have_text([f"Ruritanians ({who})"])


def test_each_chart_line_has_dashes_of_its_own_which_the_key_names(visit, page_of):
    tab = visit(page_of("world"))
    looks = "(paths) => paths.map(getComputedStyle).map((style) => [style.stroke, style.strokeDasharray])"
    key = tab.locator("#lines path").evaluate_all(looks)
    assert tab.locator("#lines li").all_inner_texts() == tab.locator("#views button").all_inner_texts()[1:]
    assert len({dashes for _, dashes in key}) == len(key) == 5
    for chart in ("#score", "#cities", "#army"):
        assert tab.locator(f"{chart} .plot path:not(.now)").evaluate_all(looks) == key[::-1]
        assert tab.locator(f"{chart} figcaption path").evaluate_all(looks) == key


def test_the_timelines_key_has_every_kind_of_mark(visit, page_of):
    tab = visit(page_of("conquest"))
    tab.get_by_text("Sentences used most").click()
    tab.locator("#sentences button").first.click()
    marks, key = (
        set(tab.locator(f"{place} .mark:visible").evaluate_all("(all) => all.map((one) => one.className)"))
        for place in ("#marks", "#key")
    )
    assert len(marks) == 3 and key == marks | {"mark capture ruin"}


def view(tab):
    """What a reader would compare: the words, the pressed buttons, and where the map lies."""
    expect(tab.locator("#decision")).not_to_be_empty()
    tab.evaluate(DRAWN)
    words = tab.locator("#turn, #decision, [aria-pressed=true]").all_text_contents()
    return words, pytest.approx([*pixel_of(tab, 400), *pixel_of(tab, 401)], abs=1)


@pytest.mark.parametrize("game", ["sample", "advice"])
def test_a_reload_or_a_shared_address_shows_the_same_view(visit, page_of, game):
    tab = visit(page_of(game))
    opening, history = view(tab), tab.evaluate("history.length")
    if game == "sample":
        tab.keyboard.press("ArrowRight")
        tab.locator("#views button").nth(1).click()
    tab.mouse.click(*pixel_of(tab, find(tab, "units", owner=0)["tile"]))
    tab.get_by_label("Zoom in").click()
    drag(tab, 70, -40)
    words, place = view(tab)
    assert words != opening[0] and place.expected != opening[1]
    assert tab.evaluate("history.length") == history
    tab.reload()
    for other_words, other_place in (view(tab), view(visit(page_of(game), address(tab)))):
        assert other_words == words and other_place.expected == place
    tab.get_by_text("Fit").click()
    assert "zoom" not in address(tab) and "id=" in address(tab)


def test_the_address_keeps_one_of_an_actors_orders_and_the_actor_outlasts_the_turn(visit, page_of):
    def edit(data):
        for frame in data["frames"][:2]:
            orders = [f"{order} {frame['turn']}" for order in ("revolt", "tax")]
            frame["reasons"] += [{"actor": "government", "id": 0, "order": order} for order in orders]

    tab = visit(page_of("sample", edit))
    tab.locator("#orders button").last.click()
    tab.reload()
    expect(tab.locator(".order")).to_have_text(["tax 1"])
    for _ in range(2):
        tab.keyboard.press("ArrowRight")
        expect(tab.locator(".order")).to_have_text(["revolt 2", "tax 2"])
    expect(tab.locator("#decision")).to_contain_text("Last ordered on turn 2")


def test_the_address_catches_up_with_a_key_that_is_held_down(visit, page_of):
    tab = visit(page_of("sample"))
    tab.evaluate("""() => {
        for (const key of [...Array(150).fill(["End", "Home"]).flat(), "ArrowRight"]) {
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        }
    }""")
    tab.wait_for_url("**#turn=2")


def test_a_mangled_address_still_shows_the_game(visit, page_of):
    tab = visit(page_of("sample"), "#turn=x&id=99999&order=-3&view=77&x=1e300&y=-1e300&zoom=0")
    expect(tab.locator("#turn")).to_have_text("1")
    expect(tab.get_by_role("status").filter(has_text="99999")).to_have_text(
        "No unit or city has the number 99999"
    )
