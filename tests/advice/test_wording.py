"""Orders in the game's words, and the sentences found for them."""

import pytest

from civreader import Game
from civreader.actions.decision import Subject
from civreader.actions.labels import Label
from civreader.actions.vocabulary import Vocabulary
from civreader.explain.quoting import Quoter
from civreader.explain.reasons import Reason
from civreader.explain.wording import describe
from civreader.guide import default_manual
from civreader.manual import Sentence
from civreader.rollout.records import Choice
from civreader.world import Action


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary.of(Game.new().rules())


@pytest.fixture(scope="module")
def quoter(vocabulary):
    return quoter_of(vocabulary, default_manual())


def quoter_of(vocabulary, sentences):
    return Quoter(vocabulary, sentences, "bm25")


def choice_of(vocabulary, action, subject=None, labels=0, target=0):
    choice, numbers = Choice.new(), {name: number for number, name in vocabulary.subjects.items()}
    order = choice.order
    order.action, order.labels, order.target = action, labels, target
    order.subject = numbers.get(subject, Subject.NOTHING)
    return choice


def quoted(quoter, *order):
    reason = Reason(actor="", id=0, order="", value=0, alternatives=[])
    return quoter.quote(reason, choice_of(quoter.vocabulary, *order)).sentence


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ((Action.BUILD, "Settlers"), "main means of founding new cities"),
        ((Action.BUILD, "Temple"), "Makes one unhappy citizen content"),
        ((Action.BUILD, "Factory"), "Increases the shield production"),
        ((Action.BUILD, "Ironclad"), "The Ironclad is"),
        ((Action.BUY, "Temple"), "Buy button"),
        ((Action.FOCUS, "food"), "Excess food can increase the population"),
        ((Action.FOCUS, "trade"), "Trade points reflect wealth"),
        ((Action.RESEARCH, "Bridge Building"), "roads to be built on river"),
        ((Action.RESEARCH, "Alphabet"), "Research into technology"),
        ((Action.REVOLUTION, "Monarchy"), "Under Monarchy"),
        ((Action.RATES, "gold"), "taxes"),
        ((Action.RATES, "luxury"), "luxury points"),
        ((Action.FORTIFY, None, 1 << Label.CITY), "defend your cities"),
        ((Action.GO, None, 1 << Label.HUT), "huts"),
        ((Action.MINE,), "Mines can be built"),
        ((Action.TRANSFORM,), "converted"),
        ((Action.AUTO_SETTLE,), "improve the land"),
        ((Action.BOARD,), "ship-loads of troops"),
        ((Action.DISBAND,), "If a unit is disbanded"),
        ((Action.JOIN,), "a citizen working there"),
        ((Action.TRADE_ROUTE,), "benefits both its origin and destination"),
        ((Action.PEACE,), "sign a peace pact"),
        ((Action.DECLARE_WAR,), "until you either declare War"),
    ],
)
def test_the_sentence_is_about_the_order(quoter, order, expected):
    assert expected in quoted(quoter, *order).text


def test_a_manual_without_headings_is_searched_and_may_have_nothing_to_say(vocabulary):
    quoter = quoter_of(vocabulary, [Sentence(1, "Cats purr."), Sentence(2, "Calm comes with Temples.")])
    assert quoted(quoter, Action.BUILD, "Temple").id == 2
    assert quoted(quoter, Action.MINE) is None


def test_orders_name_what_they_make_and_no_unknown_land(stage, vocabulary):
    rules, tile = stage.rules, stage.inland()
    stage.unit("us", "Workers", tile)
    world = stage.game.world("fair")
    terrains = [name.decode() for name in rules.terrains[:]["name"]]
    world.tiles[tile].terrain, world.tiles[tile].extras = terrains.index("Forest"), 0

    def said(action, target=tile):
        return describe(rules, vocabulary, world, choice_of(vocabulary, action, target=target).order)

    forest = f"Forest ({tile % rules.map.width}, {tile // rules.map.width})"
    assert said(Action.IRRIGATE) == f"irrigate {forest} into Plains"
    assert said(Action.ROAD) == f"build Road on {forest}"
    world.tiles[tile].extras = 1 << list(rules.extras[:]["name"]).index(b"Road")
    assert said(Action.ROAD) == f"build Railroad on {forest}"
    assert said(Action.GO, 0) == "go to the unknown (0, 0)"


@pytest.mark.parametrize(("ruleset", "shown"), [("classic", "Harbor"), ("civ2civ3", "Amphitheater")])
def test_a_building_is_named_and_quoted_as_the_game_shows_it(ruleset, shown):
    """The rules call these Harbour and Colosseum."""
    game = Game.new(ruleset=ruleset)
    vocabulary = Vocabulary.of(game.rules())
    order = choice_of(vocabulary, Action.BUILD, shown).order
    assert describe(game.rules(), vocabulary, game.world(), order) == f"build {shown}"
    quoter = quoter_of(vocabulary, default_manual(ruleset))
    assert quoted(quoter, Action.BUILD, shown).section.endswith(shown)
