import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from civreader import Game
from civreader.engine.data import data_folder, ruleset_names
from civreader.errors import InputError
from civreader.facts import facts
from civreader.facts.phrasing import phrasing
from civreader.facts.ruleset import Ruleset
from civreader.facts.techs import base_cost
from civreader.guide import default_manual, fact_sentences
from civreader.retrieval.answering import Answerer

SMALL = {
    "units": '[unit_ram]\nname=_("?unit:Ram")\nbuild_cost=7 ; 9\n'
    'obsolete_by="Ram"\ntech_req="Logs"\nfuel=1\n',
    "techs": '[advance_a]\nname="Logging"\nrule_name="Logs"\nreq1="Logs"\n'
    '[advance_b]\nname="B"\nreq1="Logs"\n',
    "buildings": '[building_mill]\nname="Mill"\nreqs={"type","name","range","present"\n'
    '"Tech",\n"B","World",FALSE\n}\n',
    "effects": '[effect_a]\ntype="Output_Bonus"\nvalue=-5\nreqs={"type","name","range"\n'
    '"Building","Mill","City"\n"OutputType","Food","Local"\n}\n',
}


def texts(ruleset="classic"):
    return {sentence.text for sentence in fact_sentences(ruleset)}


def small(folder):
    for name, text in SMALL.items():
        (folder / f"{name}.ruleset").write_text(text)
    return folder


def test_a_small_ruleset(tmp_path):
    assert {fact.text for fact in facts(Ruleset(small(tmp_path), []))} >= {
        "The Ram unit costs 7 shields to build.",
        "Building the Ram unit requires the technology Logging.",
        "The technology Logging unlocks the unit Ram.",
        "The technology Logging leads to B.",
        "Building Mill requires no technology, "
        "and is not possible with the technology B known to any player.",
        "Mill reduces the city's food output by 5%.",
    }


@given(st.sampled_from(sorted(SMALL)), st.data())
def test_a_damaged_ruleset_gives_facts_or_a_refusal(tmp_path, damaged, name, data):
    (small(tmp_path) / f"{name}.ruleset").write_bytes(data.draw(damaged(SMALL[name].encode())))
    try:
        assert all(fact.text.endswith(".") for fact in facts(Ruleset(tmp_path, [])))
    except InputError as error:
        assert f"{name}.ruleset" in str(error)


@pytest.mark.parametrize("name", ["classic", "civ2civ3"])
def test_the_numbers_are_the_engines(name):
    rules, said = Game.new(seed=1, ruleset=name).rules(), "\n".join(texts(name))
    for unit in rules.unit_types[: rules.unit_type_count]:
        title = unit.title.decode()
        assert (
            f"{title} unit has attack strength {unit.attack}, defense strength {unit.defence}, {unit.hp} hit"
            in said
        )
        assert f"{title} unit has a speed of {unit.moves // rules.single_move} movement" in said
        assert not unit.buildable or f"{title} unit costs {unit.cost} shield" in said
    for building in rules.buildings[: rules.building_count]:
        assert building.coinage or f"{building.title.decode()} costs {building.cost} shield" in said
    ruleset = Ruleset(data_folder() / name, [data_folder()])
    for tech in rules.techs[1 : rules.tech_count]:
        assert base_cost(ruleset, ruleset.find("tech", tech.name.decode())) == pytest.approx(tech.cost)


def test_the_facts_follow_a_changed_ruleset(edited_ruleset):
    folder = edited_ruleset(
        units=lambda text: re.sub(
            r'(?s)(\[unit_phalanx\].*?)"Bronze Working"', r'\1"Pottery"', text, count=1
        ),
        effects=lambda text: re.sub(r"(?s)(\[effect_library\].*?)100", r"\g<1>35", text, count=1),
    )
    assert texts(folder) - texts() == {
        "Building the Phalanx unit requires the technology Pottery.",
        "The technology Bronze Working unlocks the building Colossus.",
        "The technology Pottery unlocks the units Workers and Phalanx; "
        "the buildings Granary and Hanging Gardens.",
        "Library increases the city's science output by 35%.",
    }


@pytest.mark.parametrize("name", ruleset_names())
def test_every_ruleset_gives_whole_sentences(name):
    assert len(said := texts(name)) > 500
    assert not [text for text in said if re.search(r'[{}"]|\?\w+:| [,.]|None', text)]


@pytest.mark.parametrize(
    ("chapter", "question", "answer"),
    [
        ("Units", "How much does {} cost?", "unit costs|cannot be built"),
        ("Units", "What is the defense of {}?", "defense strength"),
        ("Units", "Which tech do I need for {}?", "unit requires"),
        ("Buildings", "What is the upkeep of a {}?", "upkeep"),
        ("Wonders", "When does {} become obsolete?", "becomes obsolete"),
        ("Technology", "What are the prerequisites of {}?", "prerequisites"),
        ("Technology", "Which techs does {} depend on?", "prerequisites"),
        ("Technology", "What can I build once I know {}?", "unlocks"),
        ("Units", "What do {} turn into later?", "upgrade"),
        ("Buildings", "Does a {} have running costs?", "upkeep"),
    ],
)
def test_every_plain_fact_is_found(answerer, chapter, question, answer):
    stated = [one for one in answerer.sentences if one.id > 1_058 and re.search(answer, one.text)]
    sections = {one.section for one in stated if one.section.startswith(f"{chapter} > ")}
    assert len(sections) > 20
    for section in sections:
        hits = [hit.sentence for hit in answerer.search(question.format(section.partition(" > ")[2]), 3)]
        assert any(hit.section == section and re.search(answer, hit.text) for hit in hits), section


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Sun Tzu expiry", "Sun Tzu's War Academy becomes obsolete"),
        ("price of bachs cathedral", "J.S. Bach's Cathedral costs 400 shields"),
        ("mechanized infantry defence", "The Mech. Inf. unit has attack strength 6, defense strength 6"),
        ("What does having a marketplace let me build?", "Having Marketplace allows the building of Bank."),
        (
            "What is the fastest ship?",
            "The fastest Sea units, with the most movement points, are Destroyer (6)",
        ),
    ],
)
def test_short_names_and_reverse_facts_are_found(answerer, question, answer):
    assert any(hit.sentence.text.startswith(answer) for hit in answerer.search(question, 3))


def test_all_the_phrasing_is_about_something_in_the_manual(answerer):
    said = [one.text for one in answerer.sentences]
    assert not [words for words in phrasing().questions if not any(words in text for text in said)]
    assert [way for way in phrasing().attributes if not any(map(re.compile(way).search, said))] == ["(?!)"]


@pytest.fixture(scope="module")
def answerer(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CIVREADER_CACHE", str(tmp_path_factory.mktemp("cache")))
        return Answerer(default_manual(), fact_sentences(first_id=1_059), phrasing=phrasing())
