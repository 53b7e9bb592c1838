"""The default manual: Freeciv's strategy guide, its help, and a ruleset's help texts."""

import re
from collections.abc import Mapping
from pathlib import Path

from civreader.engine.data import DEFAULT_RULESET, data_folder, engine_for_ruleset, ruleset_folder
from civreader.facts import facts
from civreader.facts.datafile import read_sections, unqualified
from civreader.facts.ruleset import Ruleset
from civreader.manual import Sentence, read_manual
from civreader.manual.decoding import clean, read_text
from civreader.manual.formats.plain import add_plain, without_bullet
from civreader.manual.outline import Outline
from civreader.settings import EngineName

# Help topics that are about the client program or the project, not about the game.
_NOT_ABOUT_PLAY = re.compile(
    "help_(nations|connecting|controls|governor|chatline|worklist_editor|languages|copying|about)"
)
_RULESET_FILES = ["terrain", "cities", "buildings", "units", "governments", "techs", "game"]
_CHAPTERS = {
    "terrain": "Terrain",
    "extra": "Terrain",
    "specialist": "Specialists",
    "building": "Buildings",
    "unit": "Units",
    "unitclass": "Units",
    "government": "Government",
    "multiplier": "Policies",
    "advance": "Technology",
    "goods": "Goods",
}


def default_manual(ruleset: str = DEFAULT_RULESET, engine: EngineName | None = None) -> list[Sentence]:
    """The sentences of Freeciv's own advice and help, for a shipped ruleset's name or a ruleset's folder.

    A folder that has a `manual.txt`, as a variant's does, has that in their place.
    """
    engine = engine or engine_for_ruleset(ruleset)
    data, folder = data_folder(engine), ruleset_folder(ruleset, engine)
    if (own := folder / "manual.txt").is_file():
        return read_manual(own) if own.stat().st_size else []
    outline = Outline(folder)
    _add_strategy_guide(outline, data / "HOWTOPLAY")
    _add_help(outline, data / "helpdata.txt")
    for name in _RULESET_FILES:
        _add_ruleset_help(outline, folder / f"{name}.ruleset", [folder.parent, data])
    return outline.finish()


def fact_sentences(
    ruleset: str = DEFAULT_RULESET,
    engine: EngineName | None = None,
    *,
    first_id: int = 1,
    settings: Mapping[str, int] | None = None,
) -> list[Sentence]:
    """Sentences made from a ruleset's tables. `settings` are a game's own shieldbox and sciencebox."""
    engine = engine or engine_for_ruleset(ruleset)
    data, folder = data_folder(engine), ruleset_folder(ruleset, engine)
    return [
        Sentence(number, clean(fact.text), " > ".join(filter(None, (fact.chapter, clean(fact.subject)))))
        for number, fact in enumerate(facts(Ruleset(folder, [folder.parent, data], settings)), start=first_id)
    ]


def _add_strategy_guide(outline: Outline, path: Path) -> None:
    text = read_text(path)
    # What comes before the first question is about other documents.
    questions = text[text.index("\nQ") :]
    add_plain(outline, re.sub(r"(?m)^\t+", "", questions))
    outline.close()


def _add_help(outline: Outline, path: Path) -> None:
    for section in read_sections(path, []):
        if "text" in section.lines and not _NOT_ABOUT_PLAY.fullmatch(section.name):
            name = section.text("name")
            level = 1 + len(name) - len(name.lstrip())
            outline.heading(level, unqualified(name.strip()))
            _add_paragraphs(outline, section.values("text"), level)


def _add_ruleset_help(outline: Outline, path: Path, roots: list[Path]) -> None:
    for section in read_sections(path, roots):
        chapter = _CHAPTERS.get(section.name.partition("_")[0])
        if chapter and section.values("name") and "".join(section.values("helptext")).strip():
            outline.heading(1, "Wonders" if section.text("genus") == "GreatWonder" else chapter)
            outline.heading(2, section.title)
            _add_paragraphs(outline, section.values("helptext"), 2)


def _add_paragraphs(outline: Outline, paragraphs: list[str], level: int) -> None:
    for paragraph in paragraphs:
        if step := re.match(r" *\d+\. ([^\n]+)\.\n\n", paragraph):
            outline.heading(level + 1, step[1])
            paragraph = paragraph[step.end() :]
        # The client replaces a paragraph that starts with a dollar sign by a table.
        if not paragraph.startswith("$"):
            for line in paragraph.split("\n"):
                outline.paragraph(without_bullet(line))
