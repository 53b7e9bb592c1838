import pytest
from hypothesis import given
from hypothesis import strategies as st

from civreader.engine.data import ruleset_names
from civreader.errors import InputError
from civreader.guide import _add_ruleset_help, default_manual
from civreader.manual import words
from civreader.manual.outline import Outline

UNITS = r"""
[unit_ram]  ; a "comment"
name = _("?unit:Ram")
; helptext = _("Not this.")
helptext = _("\
Breaks \"gates\"; and\
 walls. Slow.\
"), _(" - Burns.")
*include "mine/more.ruleset"
"""


@pytest.fixture
def ruleset(tmp_path):
    folder = tmp_path / "mine"
    folder.mkdir()
    for name in ("game", "terrain", "cities", "buildings", "governments", "techs"):
        (folder / f"{name}.ruleset").write_text("")
    (folder / "units.ruleset").write_text(UNITS)
    (folder / "more.ruleset").write_text('[unit_raft]\nname="Raft"\nhelptext="Floats."\n')
    return folder


def test_the_manual_has_the_guide_the_help_and_the_ruleset():
    sentences = default_manual()
    sections = {sentence.section for sentence in sentences}
    assert [sentence.id for sentence in sentences] == list(range(1, len(sentences) + 1))
    assert {"Economy > Food", "Units > Workers", "Wonders > Pyramids", "Buildings > Temple"} <= sections
    assert any(section.endswith("> Initial Expansion") for section in sections)
    assert not sections & {"", "Copying", "Chatline"}


@pytest.mark.parametrize("name", ruleset_names())
def test_no_markup_is_left(name):
    for sentence in default_manual(name):
        assert not any(
            mark in sentence.section + sentence.text for mark in ("_(", "\\", "TRANS:", "?unit", "$T")
        )


def test_a_rulesets_folder_gives_its_own_help(ruleset):
    assert [(sentence.section, sentence.text) for sentence in default_manual(str(ruleset))[-4:]] == [
        ("Units > Ram", 'Breaks "gates"; and walls.'),
        ("Units > Ram", "Slow."),
        ("Units > Ram", "Burns."),
        ("Units > Raft", "Floats."),
    ]


@given(st.data())
def test_a_damaged_ruleset_gives_sentences_or_a_refusal(ruleset, damaged, data):
    (path := ruleset / "units.ruleset").write_bytes(data.draw(damaged(UNITS.encode())))
    try:
        _add_ruleset_help(outline := Outline(path), path, [ruleset.parent])
    except InputError as error:
        assert str(path) in str(error)
    else:
        assert all(words(sentence.text) for sentence in outline.finish())


def test_bad_rulesets_are_refused(ruleset):
    with pytest.raises(InputError, match="unknown ruleset 'nope'"):
        default_manual("nope")
    (ruleset / "more.ruleset").write_text('*include "mine/more.ruleset"')
    with pytest.raises(InputError, match="includes itself"):
        default_manual(str(ruleset))
    for absent in ("gone", "long" * 99):
        (ruleset / "more.ruleset").write_text(f'*include "{absent}"')
        with pytest.raises(InputError, match="cannot find the included file"):
            default_manual(str(ruleset))
