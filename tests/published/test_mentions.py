import pytest

from civreader import Game
from civreader.actions.vocabulary import Vocabulary
from civreader.manual import Sentence, stems
from civreader.published.text.mentions import Analyst
from civreader.published.text.stances import Stance

SIGNS = {
    Stance.PLAIN: "+",
    Stance.PLAIN_BEFORE: "+",
    Stance.REVERSED: "-",
    Stance.REVERSED_BEFORE: "-",
    Stance.CONCEDED: "?",
}


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary.of(Game.new().rules())


def said(vocabulary, text, word, section=""):
    """How the last sentence says a word of each unit or tech that it is about."""
    *_, analysis = Analyst(vocabulary).analyse_all([Sentence(0, line, section) for line in text.split("\n")])
    return {
        vocabulary.subjects[subject]: SIGNS[stance]
        for subject, one in analysis.subjects.items()
        for stance, stem in one.tone
        if [stem] == stems([word]) and stance in SIGNS
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Warriors are strong.", {"Warriors": "+"}),
        ("Warriors aren't strong.", {"Warriors": "-"}),
        ("Warriors are not only strong, they are cheap.", {"Warriors": "+"}),
        ("Settlers and Warriors are strong.", {"Settlers": "+", "Warriors": "+"}),
        ("Neither Settlers nor Warriors are strong.", {"Settlers": "-", "Warriors": "-"}),
        (
            "Warriors are more strong than Settlers or Diplomats.",
            {"Warriors": "+", "Settlers": "-", "Diplomat": "-", "Writing": "-"},
        ),
        ("Unlike Settlers, Warriors are strong.", {"Settlers": "-", "Warriors": "+"}),
        ("Warriors, not Settlers, are strong.", {"Warriors": "+", "Settlers": "-"}),
        ("Nothing is as strong as Warriors.", {"Warriors": "+"}),
        ("Settlers are slow, while Warriors are strong.", {"Warriors": "+"}),
        ("If you want to be strong, build Warriors.", {"Warriors": "+"}),
        ("Warriors look strong, but they are not.", {"Warriors": "?"}),
        ("Are Warriors strong?", {"Warriors": "?"}),
        ("Warriors are cheap.\nThey are strong too.", {"Warriors": "+"}),
        ("Warriors are cheap.\nRivers are strong.", {}),
        ("What is strong?\nWarriors.", {"Warriors": "+"}),
        ("A Phalanx is strong.", {"Phalanx": "+", "Bronze Working": "+"}),
        ("Engineers are strong.", {"Engineers": "+", "Engineering": "+", "Explosives": "+"}),
    ],
)
def test_a_word_is_said_of_the_right_thing_and_the_right_way_round(vocabulary, text, expected):
    assert said(vocabulary, text, "strong") == expected


def test_a_heading_names_the_subject_of_what_stands_under_it(vocabulary):
    assert said(vocabulary, "Not a strong unit.", "strong", "Units > Warriors") == {"Warriors": "-"}


@pytest.mark.parametrize(
    "text", ["", "?", "Warriors", "but, but; Warriors than", "Warriors " * 300, "战士 Warriors 很强"]
)
def test_any_sentence_can_be_analysed(vocabulary, text):
    assert said(vocabulary, f"Settlers.\nIt {text}\n{text}", "strong", "Warriors") == {}
