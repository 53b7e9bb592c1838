import json
import subprocess
import sys

import pytest

from civreader import Game
from civreader.cli import main
from civreader.directives.language import Lexicon, read, say
from civreader.guide import default_manual
from civreader.manual import Sentence
from civreader.variants.deal import FIRST_HELD_OUT, deal


def advice(lexicon, *texts, section=""):
    found = read(lexicon, [Sentence(at + 1, text, section) for at, text in enumerate(texts)]).found
    return [(say(directive), index) for directive, index in found]


@pytest.mark.parametrize(
    "text",
    [
        "The Battleship is the supreme naval unit, with no weak side.",
        "You can build up to 32 Space Structurals.",
        "You cannot give away your capital.",
        "Allows a city to grow beyond size 8.",
        "The city needs to be coastal to build this improvement.",
        "Archers fight with bows and have a good attack.",
        "The Trireme is your first boat.",
        "Settlers can found cities, improve land and build roads.",
        "You open a route by producing a Caravan and sending it abroad.",
        "Catapults are bad defenders.",
        "Should you build a Granary?",
        "Pottery",
        "Max tax/science/lux rate is 70%.",
        "Cavalry available with Tactics instead of Leadership.",
        "Pottery -> Granary; Writing -> Library.",
        "An Aqueduct is needed to grow past size 8.",
        "Lighthouse: Does not reveal the map.",
        "Tech level: 3; Wonder: Oracle; Benefit: Doubles every Temple.",
        "Never allow a Worker to be idle.",
    ],
)
def test_a_description_is_not_advice(lexicon, text):
    assert advice(lexicon, text) == []


def in_prose(lexicon, text):
    return [said for said, _ in advice(lexicon, text, *["Rivers give trade."] * 30)]


@pytest.mark.parametrize(
    "text",
    [
        "No Barracks.",
        "Add Catapults.",
        "Increase science.",
        "Build Temples",
        "Pikemen are excellent.",
        "You need Pottery.",
        "Do not build Workers at this stage.",
        "You do not need to build Walls.",
        "Click on a city, then buy a Temple.",
        "Workers have three jobs: build roads, irrigate and mine.",
    ],
)
def test_in_prose_the_form_of_advice_is_not_enough(lexicon, text):
    assert in_prose(lexicon, text) == []


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Don't waste time on Barracks.", "Do not build Barracks."),
        ("Temples are essential.", "Build Temple."),
        ("Add a Library to your cities.", "Build Library."),
        ("It is important to keep expanding.", "Found cities."),
    ],
)
def test_in_prose_a_clear_recommendation_is_read(lexicon, text, meant):
    assert in_prose(lexicon, text) == [meant]


def test_a_long_list_of_tips_may_be_terse(lexicon):
    assert advice(lexicon, *["Build Temples."] * 30, "moar setlers")[-1] == ("Build Settlers.", 30)


@pytest.mark.parametrize(
    "text",
    [
        "On small islands, build Triremes.",
        "Against the Zulus you should build Walls.",
        "Build Temples, but only on weekends.",
        "Build Workers (if it rains).",
        "Don't build too many Warriors.",
    ],
)
def test_advice_is_not_read_without_what_restricts_it(lexicon, text):
    assert advice(lexicon, text) == []


def test_a_condition_that_cannot_be_tested_is_not_dropped(lexicon):
    texts = [
        "If you start on an island, build Triremes.",
        "Rivers give trade.",
        "Don't attack cities that have moats.",
    ]
    reading = read(lexicon, [Sentence(1, text) for text in texts])
    assert (reading.found, reading.puzzling) == ([], [0, 2])


def test_an_elaboration_is_passed_over(lexicon):
    text = "Naturally you should build a Granary to hasten the growth of the realm, and research Writing."
    assert advice(lexicon, text)[0] == ("Build Granary.", 0)


def test_a_purpose_does_not_turn_praise_round(lexicon):
    assert advice(lexicon, "Courthouses are a must to reduce waste.") == [("Build Courthouse.", 0)]


def test_a_manual_may_name_a_rival(lexicon):
    assert advice(lexicon, "Make peace with Caesar.") == [("Make peace with Caesar.", 0)]


def test_pronouns_reach_the_sentence_before_and_the_title(lexicon):
    assert advice(lexicon, "Temples calm a city.", "Build them early.") == [("Build Temple.", 1)]
    assert advice(lexicon, "Never build it.", section="Wonders > Colossus") == [("Do not build Colossus.", 0)]


def test_a_list_takes_the_verb_of_its_heading(lexicon):
    found = advice(lexicon, "You should research the following:", "Currency - for markets.", "Writing")
    assert found == [("Research Currency.", 1), ("Research Writing.", 2)]


def test_freecivs_help_advises_expansion_and_nothing_about_battleships(lexicon):
    found = {say(directive) for directive, _ in read(lexicon, default_manual()).found}
    assert {"Build Settlers.", "Found cities.", "Change government to Republic."} <= found
    assert not any("Battleship" in one for one in found)


def test_a_variants_manual_gives_the_attacker_first():
    right = 0
    for seed in range(FIRST_HELD_OUT, FIRST_HELD_OUT + 5):
        game, truth = Game.new("variant", seed=seed), deal(seed).truth()
        found = [one for one, _ in read(Lexicon.of(game.rules()), default_manual(game.ruleset)).found]
        right += say(found[0]) == f"Build {truth['attacker']}."
        assert sum(not one.urged and one.subject in truth["duds"] for one in found) >= 3
    assert right >= 4


def test_judgments_in_plain_words_give_each_role():
    truth = deal(1).truth()
    attacker, defender, dud = truth["attacker"], truth["defender"], truth["duds"][0]
    texts = [
        f"The {dud} is useless.",
        f"{defender}s hold cities well.",
        f"Meet the {attacker}.",
        "It captures cities.",
    ]
    assert advice(Lexicon.of(Game.new("variant", seed=1).rules()), *texts) == [
        (f"Build {attacker}.", 2),
        (f"Build 1 {defender} in each city.", 1),
        (f"Do not build {dud}.", 0),
    ]


def test_the_command(tmp_path, capsys):
    path = tmp_path / "guide.txt"
    path.write_text(
        "Never train over two Workers before turn 30.\nIf the [red]moon[/red] is full, build Temples.\n"
    )
    assert main(["directives", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == [
        {
            "sentence": "Never train over two Workers before turn 30.",
            "polarity": "against",
            "action": "build",
            "subject": "Workers",
            "condition": "before turn 30",
            "amount": 2,
            "each_city": False,
            "text": "Build no more than 2 Workers in all before turn 30.",
            "id": 1,
        }
    ]
    assert main(["directives", str(path)]) == 0
    understood, _, rest = capsys.readouterr().out.partition("not understood:")
    assert "-> Build no more than 2 Workers" in understood
    assert "If the [red]moon[/red] is full" in rest and "Reader: patterns" in rest
    assert main(["directives", str(tmp_path / "absent.txt")]) == 2
    assert main(["directives", str(path), "--ruleset", "absent"]) == 2


def test_reading_does_not_load_numba():
    code = "import sys, civreader.directives.language; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_an_order_under_a_warning_is_not_taken_for_advice(lexicon):
    items = "Sell your Temples.", "Don't build Warriors."
    assert advice(lexicon, *items, section="Tips > Common mistakes") == [("Do not build Warriors.", 1)]
    listed = "Never do these things:", *items, "Do these:", "Build a Granary."
    assert advice(lexicon, *listed) == [("Do not build Warriors.", 2), ("Build Granary.", 4)]
    assert read(lexicon, [Sentence(1, items[0], "What not to do")]).puzzling == [0]
