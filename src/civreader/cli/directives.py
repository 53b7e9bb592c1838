"""`civreader directives`: show what a manual is understood to advise."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

from civreader.arena.text import printable
from civreader.cli.manual.options import Encoding, Manual
from civreader.cli.output import JsonFlag, counting, print_json, results
from civreader.directives.directive import Directive
from civreader.directives.language import Lexicon, Reading, read, say, say_conditions
from civreader.engine.game import start_game
from civreader.errors import InputError
from civreader.guide import default_manual
from civreader.manual import Sentence, read_manual
from civreader.settings import GameSettings, SearchSettings, seed_range

if TYPE_CHECKING:
    from civreader.measure.tips import Finding

READER = "patterns"


def directives(
    path: Manual = None,
    /,
    *,
    test: bool = False,
    games: int = 4,
    first_seed: int = 0,
    rollouts: int = 8,
    threads: int | None = None,
    game: Annotated[GameSettings, Parameter(name="*")] = GameSettings(),  # noqa: B008
    encoding: Encoding = None,
    json: JsonFlag = False,
) -> None:
    """Show the directives in a manual, and the sentences that seemed to advise but were not understood.

    Parameters
    ----------
    test
        Find out which of them hold up, by roll-outs with and without each.
    games
        With --test, how many games to take positions from.
    first_seed
        Games take the seeds from here up.
    rollouts
        With --test, roll-outs for each directive in each position.
    threads
        Cores to run them on; else all. Never changes the result.
    """
    seeds = seed_range(first_seed, games)
    search = SearchSettings(rollouts=rollouts, manual=path, encoding=encoding, threads=threads)
    own = None if path is None else read_manual(path, encoding=encoding)
    first = start_game(game, seed=first_seed)
    manual = default_manual(first.ruleset, first.engine) if own is None else own
    reading = read(Lexicon.of(first.rules()), manual)
    if test:
        if first.over:
            raise InputError("the game is over, so it has no position to test in")
        from civreader.measure.tips import try_tips

        with counting("Games", games) as advance:
            found = try_tips(game, search, seeds, advance)
        if json:
            print_json([_as_json(one, sentence) | asdict(finding) for one, sentence, finding in found])
        else:
            _show_findings(found, len(reading.puzzling))
    elif json:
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


def _show_findings(found: "list[tuple[Directive, Sentence, Finding]]", puzzling: int) -> None:
    lines = list[str]()
    for verdict in ("helps", "hurts", "no effect measured", "never applied"):
        rows = dict[tuple[Directive, "Finding"], list[str]]()
        for directive, sentence, one in found:
            if one.verdict == verdict:
                rows.setdefault((directive, one), []).append(sentence.text)
        lines += [f"{verdict.capitalize()} ({len(rows)}):"] if rows else []
        for directive, one in sorted(rows, key=lambda row: -abs(row[1].gain or 0)):
            interval = "" if one.interval is None else " ({:+.1f} to {:+.1f})".format(*one.interval)
            places = f"{one.positions} position{'s' * (one.positions > 1)}"
            gain = "" if one.gain is None else f"  {one.gain:+.1f}{interval} in {places}"
            lines += [
                f"  {say(directive)}{gain}",
                *(f'      "{text}"' for text in dict.fromkeys(rows[directive, one])),
            ]
        lines += [""] if rows else []
    lines += [
        f"Directives tested: {len({row[0] for row in found}):,}.",
        f"Sentences that seemed to advise but were not understood: {puzzling:,}.",
        "A gain is the change in best's value of the game, times 100. Intervals are 95%, so about one useless"
        " tip in 20 will seem to help or hurt.",
    ]
    results.print("\n".join(map(printable, lines)), soft_wrap=True)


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
