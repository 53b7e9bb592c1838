"""`civreader directives`: show what a manual is understood to advise."""

from typing import Annotated, Any

from cyclopts import Parameter

from civreader.cli.manual.options import Encoding, Manual
from civreader.cli.output import JsonFlag, print_json, results
from civreader.directives.directive import Directive
from civreader.directives.language import Lexicon, Reading, read, say, say_conditions
from civreader.engine import Game
from civreader.guide import default_manual
from civreader.manual import Sentence, read_manual
from civreader.settings import EngineName

READER = "patterns"


def directives(
    path: Manual = None,
    /,
    *,
    ruleset: Annotated[
        str | None, Parameter(help="The ruleset, by name or folder, whose names it uses; else classic.")
    ] = None,
    engine: Annotated[EngineName | None, Parameter(help="The version of Freeciv.")] = None,
    encoding: Encoding = None,
    json: JsonFlag = False,
) -> None:
    """Show the directives in a manual, and the sentences that seemed to advise but were not understood."""
    own = None if path is None else read_manual(path, encoding=encoding)
    game = Game.new(ruleset=ruleset, engine=engine)
    manual = default_manual(game.ruleset, game.engine) if own is None else own
    reading = read(Lexicon.of(game.rules()), manual)
    if json:
        print_json([_as_json(directive, manual[index]) for directive, index in reading.found])
    else:
        _show(reading, manual)


def _as_json(directive: Directive, sentence: Sentence) -> dict[str, Any]:
    return {
        "sentence": sentence.text,
        "polarity": "for" if directive.urged else "against",
        "action": directive.deed,
        "subject": directive.subject,
        "condition": say_conditions(directive),
        "amount": directive.amount,
        "each_city": directive.each_city,
        "text": say(directive),
        "id": sentence.id,
    }


def _show(reading: Reading, manual: list[Sentence]) -> None:
    by_sentence = dict[int, list[Directive]]()
    for directive, index in reading.found:
        by_sentence.setdefault(index, []).append(directive)
    lines = list[str]()
    for index, found in sorted(by_sentence.items()):
        lines += [f"{manual[index].id:>5}  {manual[index].text}", *(f"{'':7}-> {say(one)}" for one in found)]
    if reading.puzzling:
        lines += ["", "These seemed to advise, but were not understood:"]
        lines += [f"{manual[index].id:>5}  {manual[index].text}" for index in reading.puzzling]
    lines += [
        "",
        f"Sentences: {len(manual):,}. Directives: {len(reading.found):,}.",
        f"Reader: {READER}, which needs no extra.",
    ]
    results.print("\n".join(lines).lstrip("\n"), soft_wrap=True)
