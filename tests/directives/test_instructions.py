import re
import runpy
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from civreader import Game
from civreader.directives.language import Lexicon, instructions, read, say
from civreader.directives.language.text.words import phrases
from civreader.errors import InputError
from civreader.manual import Sentence

HERE = Path(__file__).parent
scoring = runpy.run_path(str(HERE.parents[1] / "examples" / "read_directives.py"))


def said(lexicon, *texts):
    return " ".join(say(directive) for directive, _ in instructions(lexicon, texts))


def test_the_sentences_it_was_built_on(lexicon):
    reader, meaning = scoring["by_patterns"](lexicon), scoring["meaning"]
    rows = scoring["labelled"](HERE / "dev.tsv")
    wrong = {text: got for text, wanted in rows if meaning(got := reader(text)) != meaning(wanted)}
    assert wrong == {
        "Avoid coastal sites when founding cities.": [],
        "Walls go up in any city that is under threat.": [],
        "Less talk, more legions.": [],
    }


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Build a Phalanx", "Build 1 Phalanx."),
        ("Build a Catapult", "Build 1 Catapult."),
        ("keep science at 20% at most", "Set the science rate to at most 20%."),
        ("Science at 50% minimum", "Set the science rate to at least 50%."),
        ("Set tax to 40%", "Set the tax rate to at most 40%. Set the tax rate to at least 40%."),
        (
            "Lux between 10 and 30%",
            "Set the luxury rate to at most 30%. Set the luxury rate to at least 10%.",
        ),
        ("Get Writing, Literacy, University", "Research Writing. Research Literacy. Research University."),
        ("Put Mysticism on hold", "Do not research Mysticism."),
        ("Pottery is cheap, get it first", "Research Pottery."),
        ("Caesar looks weak. Attack him.", "Declare war on Caesar. Attack."),
        ("ok computer, research Writing, you muppet", "Research Writing."),
        ("Any chance you could leave some room between cities?", "Do not found cities close together."),
        ("Size 1 cities shouldn't build Settlers", "Do not build Settlers if the city is below size 2."),
        ("Defend your cities with troops", "Defend cities."),
        ("biuld a granery", "Build Granary."),
        ("rax b4 cats", "Build Barracks. Build Catapult."),
        ("Beeline for Catapults", "Research Mathematics."),
        ("Pick up Masonry after Pottery", "Research Pottery. Research Masonry."),
        ("Don't stop building Settlers", "Build Settlers."),
        ("Do not, under any circumstances, build Caravans", "Do not build Caravan."),
        ("Neither Barracks nor Walls are worth building", "Do not build Barracks. Do not build City Walls."),
        ("Horsemen are useless. Never build them.", "Do not build Horsemen."),
        ("No wonders except the Pyramids", "Build Pyramids. Do not build wonders."),
        ("Don't build anything but Settlers", "Build Settlers."),
        ("Build anything but Warriors", "Do not build Warriors."),
        ("One Phalanx per city, no more", "Build no more than 1 Phalanx in each city."),
        ("All new cities should start with a Warrior", "Build 1 Warriors in each city."),
        ("In cities bigger than 4, build a Temple", "Build Temple if the city is size 5 or more."),
        ("As a Monarchy, go to war", "Declare war on everyone while under Monarchy."),
        ("Revolt once Monarchy is researched", "Change government to Monarchy once we know Monarchy."),
        (
            "If at war build walls, otherwise libs",
            "Build City Walls while at war. Build Library while not at war.",
        ),
        ("Keep wounded units out of combat", "Do not attack if the unit is wounded."),
        ("Never attack a city with fewer than 4 units", "Attack cities with an army of 4."),
        ("Build five Legions, then attack", "Build 5 Legion. Attack with an army of 5."),
        ("Science should never drop below 40%", "Set the science rate to at least 40%."),
        ("Keep 100 gold in reserve", "Do not buy anything while we have less than 100 gold."),
        (
            "Build Temples since they calm people and never build Warriors",
            "Build Temple. Do not build Warriors.",
        ),
    ],
)
def test_what_players_write(lexicon, text, meant):
    assert said(lexicon, text) == meant


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "nothing to do"),
        ("Build dragons", '"dragons" is neither.*"Build Dragoons."'),
        ("Build Warriors in Rome", '"rome" is neither.*"Build Warriors."'),
        ("Build Temples and dance", '"dance" is neither'),
        ("Build a Phalanx if it rains", 'the condition "it rains"'),
        ("Don't build many Warriors", "how many are too many"),
        ("Don't build old units", '"old" is neither'),
        ("Never attack barbarians", "singled out"),
        ("Upgrade to Musketeers", "not the one to upgrade"),
        ("Don't worry about the tax rate", "how high"),
        ("Don't run off", "not understood"),
        ("Nobody builds Colosseums", "describes"),
        ("Temples are naff, build Libraries", '"naff" is neither'),
        ("Build Temples every 5 turns", "not understood"),
        ("Don't build too many Warriors", "how many are too many"),
        ("Build fewer Settlers", "how many are too many"),
        ("Lower science a little", "by a little"),
        ("Build one Settlers at a time", "not for a time"),
        ("Only found cities on rivers", "not required"),
        ("Sell the Palace", "^(?!.*Build Palace)"),
        ("Disband the Warriors", "Do not build Warriors"),
        ("Don't build 3 Settlers", "no more than 3"),
        ("Found three more cities", "in all"),
        ("Build Pottery", 'is a tech.*"Research Pottery."'),
        ("Build a Leader", "nobody build Leader"),
        ("Sell the Pyramids", "nobody sell Pyramids"),
        ("Set science to 150%", "more than 100"),
        ("Raise science in the capital", "whole empire"),
        ("Build veteran Archers", "decided by a city"),
        ("Attack undefended cities", "singled out"),
        ("Let the enemy attack first", "what others are to do"),
        ("Settlers can found cities", "describes"),
        ("Should I build a Granary?", "question"),
        ("Build Temples before turn 10 and after turn 20 or", "not understood"),
        ("Build Settlers, " * 100, "too long"),
    ],
)
def test_what_is_refused_and_why(lexicon, text, reason):
    with pytest.raises(InputError, match=reason) as refusal:
        instructions(lexicon, [text])
    offered = re.findall(r'"([^"]+)"', str(refusal.value).partition("It would understand: ")[2])
    assert offered and all(instructions(lexicon, [one]) for one in offered)


@pytest.mark.parametrize(
    "texts",
    [
        ("Build Settlers", "Never build Settlers"),
        ("Build Settlers and don't build Settlers",),
        ("Build 5 Workers", "No more than 3 Workers"),
        ("Build the Pyramids", "No wonders"),
        ("Build Catapults", "Don't research Masonry"),
        ("Build Temples when at war", "Don't build Temples"),
        ("Switch to Monarchy", "Switch to Republic"),
        ("Switch to Monarchy", "No revolutions"),
        ("Declare war on Caesar", "Make peace with everyone"),
        ("Set science to 70%", "Set tax to 40%"),
        ("Science 40%", "Tax 40%", "Luxury 40%"),
        ("Science 30%", "Tax 30%", "No luxuries"),
        ("Set science to 40%", "Keep science above 50%"),
        ("Build Temples", "Sell Temples"),
    ],
)
def test_contradictions_are_refused(lexicon, texts):
    with pytest.raises(InputError, match="contradict"):
        instructions(lexicon, texts)


def test_an_exception_comes_before_its_rule(lexicon):
    meant = "Build Temple. Do not build Settlers from turn 40 on. Build Settlers."
    assert said(lexicon, "Build Temples", "Build Settlers", "No settlers after turn 40") == meant
    assert said(lexicon, "Declare war on Caesar", "Make peace with Hammurabi")


def test_a_renamed_ruleset_reads_the_same(edited_ruleset):
    def renamed(text):
        return text.replace('name          = _("Catapult")', 'name = _("Trebuchet")\nrule_name = "Catapult"')

    lexicon = Lexicon.of(Game.new(ruleset=edited_ruleset(units=renamed)).rules())
    assert said(lexicon, "Spam trebs", "Beeline for trebuchtes") == "Build Trebuchet. Research Mathematics."


NAMES = "Phalanx Temple Pottery Monarchy Hills Caesar city 3 50%"
JOINTS = "build not if then and or , . but before after only it until except instead to with"
WORDS = sorted(" ".join(phrase) for phrase in phrases())[::7] + f"{NAMES} {JOINTS}".split() * 25


@settings(max_examples=500)
@given(words=st.lists(st.sampled_from(WORDS) | st.text(max_size=2), max_size=9))
def test_any_words_are_read_or_refused(lexicon, words):
    text = " ".join(words)
    found = [directive for directive, _ in read(lexicon, [Sentence(1, text)]).found]
    try:
        found += [directive for directive, _ in instructions(lexicon, [text])]
    except InputError as error:
        assert "It would understand" in str(error) or "contradict" in str(error)
    assert all(say(directive).endswith(".") for directive in found)
