"""The panel: sentences, alternatives, actors that are gone, and the keyboard's place in it."""

import pytest
from page_kit import find, pixel_of
from playwright.sync_api import expect
from replay_kit import MARKUP

from civreader.replay.legend import scorer


def scored_by(agent, **keys):
    """An edit that credits a game to an agent, and sets keys of each reason."""

    def edit(data):
        data["scorer"] = scorer(agent)
        for frame in data["frames"]:
            for reason in frame["reasons"]:
                for step in reason.get("steps", [reason]):
                    step.update(keys)

    return edit


@pytest.mark.parametrize(
    ("agent", "label", "weigher", "unit"),
    [
        ("best-shuffled", "Related", "the policy", "preference"),
        ("text", "Attended to", "the Q network", "value, \N{GREEK SMALL LETTER SIGMA}"),
        ("mine:Agent", "Cited", "the agent", "value"),
    ],
)
def test_a_reason_claims_no_more_than_its_agent_knows(visit, page_of, agent, label, weigher, unit):
    tab = visit(page_of("sample", scored_by(agent)))
    expect(tab.locator(".influence b")).to_have_text(label)
    expect(tab.locator("#decision h3").last).to_have_text(f"Weighed by {weigher}{unit}")


@pytest.mark.parametrize("game", ["sample", "advice"])
def test_a_sentence_that_changed_the_order_looks_unlike_one_that_did_not(visit, page_of, game):
    borders = []
    for influence, claim in [("followed", "would have been another"), ("related", "after the decision")]:
        tab = visit(page_of(game, scored_by("best", influence=influence)))
        expect(tab.locator(".influence b").first).to_have_text(influence.title())
        expect(tab.locator(".influence").first).to_contain_text(claim)
        borders.append(tab.locator("blockquote").first.evaluate("(it) => getComputedStyle(it).borderStyle"))
    assert borders == ["solid", "dashed"]


def test_the_plan_is_shown_with_its_changes_and_an_order_names_its_part(visit, page_of):
    def edit(data):
        scored_by("best", directive=MARKUP, gain=2.5, influence="followed")(data)
        given, mines = {"directive": MARKUP, "instructed": True}, {"directive": "Build mines.", "gain": -0.3}
        data["frames"][0]["plan"] = [given, mines]
        data["frames"][2]["plan"] = [given, {"directive": "Irrigate.", "gain": 2.5, "sentence": 0}]

    tab = visit(page_of("sample", edit), "#turn=2")
    expect(tab.locator(".cause")).to_have_text(
        f"Because of the plan: {MARKUP} Roll-outs measured +2.5% for it."
    )
    expect(tab.locator("#plan-title")).to_have_text("Plan since turn 1")
    expect(tab.locator("#parts li")).to_have_text([f"{MARKUP}instruction", "Build mines.\N{MINUS SIGN}0.3%"])
    tab.get_by_label("next change").click()
    expect(tab.locator("#turn")).to_have_text("3")
    expect(tab.locator("#parts .added")).to_have_text("Irrigate.+2.5% · from the manual")
    expect(tab.locator("#parts del")).to_have_text("Build mines.")
    title = "Turn 3: adopted: Irrigate. dropped: Build mines."
    expect(tab.locator("#marks .plan").last).to_have_attribute("title", title)
    expect(tab.locator("#plan-key")).to_be_visible()
    expect(visit(page_of("sample")).locator("#plan")).to_be_hidden()


def test_advice_gives_the_policys_shares_and_related_sentences(visit, page_of):
    tab = visit(page_of("advice"))
    expect(tab.locator(".influence b").first).to_have_text("Related")
    expect(tab.locator(".value data").first).to_contain_text("%")


@pytest.mark.parametrize(
    ("agent", "values", "texts", "bars"),
    [
        ("best", [0.5, 0.25, 0.0], ["50%", "25%", "<1%"], [0, 0.5, 0, 0.25, 0, 0]),
        ("text", [4.0, 3.0, None], ["4.00", "3.00", "\N{EN DASH}"], [0, 1, 0, 0.75, 0, 0]),
        ("text", [1.0, 0.0, -3.0], ["1.00", "0.00", "\N{MINUS SIGN}3.00"], [0.75, 1, 0.75, 0.75, 0, 0.75]),
    ],
)
def test_bars_run_from_zero_to_their_values(visit, page_of, agent, values, texts, bars):
    edit = scored_by(agent, value=values[0], alternatives=[["wait", value] for value in values[1:]])
    tab = visit(page_of("sample", edit))
    expect(tab.locator(".value data")).to_have_text(texts)
    ends = tab.locator(".value i").evaluate_all("""(bars) => bars.flatMap((bar) => {
        const own = bar.getBoundingClientRect(), track = bar.parentNode.getBoundingClientRect();
        return [own.left, own.right].map((x) => (x - track.left) / track.width);
    })""")
    assert ends == pytest.approx(bars, abs=0.01)


def test_stepping_past_a_units_death_says_so_and_leads_back(visit, page_of):
    tab = visit(page_of("conquest"))
    nation = tab.evaluate("viewer.replay.players[0].nation")
    for _ in ("the city", "its guard"):
        tab.mouse.click(*pixel_of(tab, find(tab, "units", owner=1)["tile"]))
    turn = tab.locator("#turn").inner_text()
    tab.keyboard.press("End")
    expect(tab.locator("#decision h2 span")).to_have_text("Warriors")
    expect(tab.locator(".absence p")).to_have_text(f"Killed by the {nation} on turn {turn}")
    expect(tab.locator("#decision .order")).to_have_count(0)
    tab.get_by_text(f"Go to turn {turn}").press("Enter")
    expect(tab.locator("#decision h2")).to_contain_text("hit points")
    expect(tab.locator("#decision")).to_be_focused()


def test_a_settler_that_founded_a_city_is_not_called_dead(visit, page_of):
    tab = visit(page_of("sample"))
    home = find(tab, "units", owner=0)["tile"]
    tab.keyboard.press("ArrowRight")
    city = find(tab, "cities", tile=home)
    for id, turn, told in [
        (102, 2, f"Founded {city['name']} on turn 1"),
        (city["id"], 1, "Does not exist until turn 2"),
    ]:
        tab.evaluate("(hash) => (location.hash = hash)", f"turn={turn}&id={id}")
        expect(tab.locator(".absence p")).to_have_text(told)


def test_no_cause_is_given_without_an_event_and_none_through_fog(visit, page_of):
    def edit(data):
        """Our first unit is seen by the rival on turn 1, and vanishes without trace."""
        data["frames"][0]["units"][[row[0] for row in data["frames"][0]["units"]].index(102)][-1] = [0, 1]
        data["frames"][1]["events"] = []

    tab = visit(page_of("sample", edit), "#turn=3&id=102")
    expect(tab.locator(".absence p")).to_have_text("Killed, disbanded or used up on turn 1")
    tab.locator("#views button").last.click()
    nation = tab.evaluate("viewer.replay.players[1].nation")
    expect(tab.locator(".absence p")).to_have_text(f"Out of sight of the {nation} since turn 1")


def test_the_keyboard_keeps_its_place_in_the_orders(visit, page_of):
    tab = visit(page_of("sample"))
    tab.get_by_text("Sentences used most").focus()
    for key in ("Tab", "Tab", "Space"):
        tab.keyboard.press(key)
    expect(tab.locator("#orders button").nth(1)).to_be_focused()
    expect(tab.locator("#orders button").nth(1)).to_have_attribute("aria-pressed", "true")
    expect(tab.get_by_label("Play")).to_be_visible()
    tab.keyboard.press("ArrowRight")
    expect(tab.locator("#turn")).to_have_text("2")
    expect(tab.locator("#orders [aria-pressed=true]")).to_be_focused()
    tab.keyboard.press("End")
    expect(tab.locator("#orders")).to_be_focused()


def test_space_still_plays_after_a_click_on_a_button(visit, page_of):
    tab = visit(page_of("sample"))
    tab.get_by_label("Zoom in").click()
    tab.keyboard.press("Space")
    expect(tab.locator("#turn")).to_have_text("5")


@pytest.mark.parametrize("game", ["sample", "advice"])
def test_a_new_choice_is_shown_from_its_top(visit, page_of, game):
    tab = visit(page_of(game, scored_by("best", alternatives=[["wait", 0.01]] * 40)))
    panel, rows = tab.locator("#decision"), tab.locator("#orders button")
    rows.last.click()
    assert panel.evaluate("(panel) => { panel.scrollTop = 200; return panel.scrollTop }") == 200
    rows.first.press("Enter")
    assert panel.evaluate("(panel) => panel.scrollTop") == 0
    expect(rows.first).to_be_focused()
