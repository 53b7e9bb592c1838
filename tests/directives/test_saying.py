import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from civreader import Game
from civreader.directives.directive import MAX_CONDITIONS, Condition, Deed, Directive, Kind, Site, Topic
from civreader.directives.directive import Test as Asks
from civreader.directives.language import Lexicon, instructions, say
from civreader.directives.language.checks import check
from civreader.directives.language.text.words import Puzzle

COUNTED = (Deed.BUILD, Deed.BUY, Deed.RATES, Deed.FOUND, Deed.DEFEND, Deed.ATTACK)


def subjects(lexicon):
    titles = {sort: list(named) for sort, named in lexicon.titles.items()}
    products = [*titles["UNIT"], *titles["BUILDING"], *Kind]
    return {
        Deed.BUILD: products,
        Deed.BUY: [None, *products],
        Deed.SELL: [None, *titles["BUILDING"]],
        Deed.UPGRADE: [None, *titles["UNIT"]],
        Deed.RESEARCH: titles["TECH"],
        Deed.GOVERNMENT: [None, *titles["GOV"]],
        Deed.RATES: [Topic.SCIENCE, Topic.TAX, Topic.LUXURY],
        Deed.WORK: [Topic.FOOD, Topic.PRODUCTION, Topic.TRADE],
        Deed.WAR: [None, *titles["RIVAL"]],
        Deed.PEACE: [None, *titles["RIVAL"]],
        Deed.FOUND: [None, *Site, *titles["TERRAIN"]],
        Deed.IMPROVE: [None, Topic.IRRIGATION, Topic.MINES, Topic.ROADS],
        Deed.DEFEND: [None],
        Deed.ATTACK: [None, Topic.CITIES, Topic.UNITS],
        Deed.EXPLORE: [None, Topic.HUTS, Topic.SEA],
    }


def values(lexicon, test):
    sort = {Asks.KNOWS: "TECH", Asks.GOVERNED: "GOV", Asks.HAS: "BUILDING", Asks.TERRAIN: "TERRAIN"}.get(test)
    if test in (Asks.TURN, Asks.CITIES, Asks.GOLD, Asks.SIZE):
        return [1, 2, 7, 250]
    return list(lexicon.titles[sort]) if sort else [None]


def is_possible(lexicon, directive):
    try:
        return bool(check(lexicon, directive))
    except Puzzle:
        return False


def misread(lexicon, directives):
    possible = [one for one in directives if is_possible(lexicon, one)]
    assert len(possible) > len(directives) / 2
    return [say(one) for one in possible if instructions(lexicon, [say(one)]) != [(one, say(one))]]


@pytest.mark.parametrize(
    "options",
    [{}, {"ruleset": "civ2civ3"}, {"ruleset": "civ2"}, {"ruleset": "alien"}, {"scenario": "variant"}],
)
def test_every_subject_and_condition_reads_back(options):
    game = Game.new(**options)
    lexicon = Lexicon.of(game.rules(), game.world())
    assert len(lexicon.titles["RIVAL"]) == 1
    named = [
        Directive(deed, one, urged)
        for deed, all in subjects(lexicon).items()
        for one in all
        for urged in (True, False)
    ]
    asked = [
        Directive(Deed.EXPLORE, conditions=(Condition(test, value, holds),))
        for test in Asks
        for value in values(lexicon, test)
        for holds in (True, False)
    ]
    assert misread(lexicon, named + asked) == []


@settings(max_examples=600)
@given(data=st.data())
def test_any_directive_reads_back(lexicon, data):
    def one_of(options):
        return data.draw(st.sampled_from(list(options)))

    deed, urged = one_of(Deed), one_of([True, False])
    is_counted = deed in COUNTED and (urged or deed != Deed.ATTACK)
    amount = one_of([None, 1, 2, 30, 100]) if is_counted else None
    each_city = deed in (Deed.BUILD, Deed.BUY) and amount is not None and one_of([True, False])
    tests = data.draw(st.lists(st.sampled_from(list(Asks)), max_size=MAX_CONDITIONS, unique=True))
    conditions = tuple(
        Condition(test, one_of(values(lexicon, test)), one_of([True, False])) for test in tests
    )
    directive = Directive(deed, one_of(subjects(lexicon)[deed]), urged, amount, each_city, conditions)
    assume(is_possible(lexicon, directive))
    assert [one for one, _ in instructions(lexicon, [say(directive)])] == [directive], say(directive)
