"""How well English is read into directives: the figures of docs/directives.md.

python examples/read_directives.py sentences tests/directives/test.tsv [--compare] [--show]
python examples/read_directives.py variants
"""

import json
import tempfile
from dataclasses import replace
from pathlib import Path

from cyclopts import App
from scipy.stats import binomtest

from civreader import Game
from civreader.directives.directive import Deed, Directive, Test
from civreader.directives.language import Lexicon, instructions, read, say
from civreader.directives.language.grammar.conditions import written
from civreader.errors import InputError
from civreader.manual import Sentence, read_manual
from civreader.variants.deal import FIRST_HELD_OUT, Role, deal
from civreader.variants.manual import write

TESTS = Path(__file__).parents[1] / "tests"
RIVALS = ("Caesar", "Hammurabi")
app = App()


def classic():
    lexicon = Lexicon.of(Game.new().rules())
    return replace(lexicon, titles={**lexicon.titles, "RIVAL": {name: name for name in RIVALS}})


def directive(label):
    """From the likes of `-build,Phalanx,2,each,?!turn=50`."""
    deed, *fields = label[1:].split(",")
    plain = [one for one in fields if one != "each" and not one.startswith("?")]
    return Directive(
        Deed(deed),
        next((one for one in plain if not one.isdecimal()), None),
        label.startswith("+"),
        next((int(one) for one in plain if one.isdecimal()), None),
        "each" in fields,
        tuple(written(one[1:]) for one in fields if one.startswith("?")),
    )


def labelled(path):
    """Each sentence with its directives. A description has none."""
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return [(text, [] if labels == "-" else list(map(directive, labels.split(";")))) for text, labels in rows]


def meaning(directives):
    """The same for two ways of putting one thing: conditions in any order, a count of cities as an amount."""
    found = []
    for one in directives:
        counts = [c for c in one.conditions if c.test == Test.CITIES and c.holds != one.urged]
        if one.deed == Deed.FOUND and one.amount is None and counts:
            one = replace(one, amount=counts[0].value, conditions=set(one.conditions) - {counts[0]})
        found.append(replace(one, conditions=frozenset(one.conditions)))
    return [one for one in found if one.urged], {one for one in found if not one.urged}


def share(right, total):
    interval = binomtest(right, total).proportion_ci(method="wilson")
    return f"{right} of {total}, {right / total:.0%} ({interval.low:.0%} to {interval.high:.0%})"


def by_patterns(lexicon):
    def reader(text):
        try:
            return [one for one, _ in instructions(lexicon, [text])]
        except InputError:
            return []

    return reader


@app.command
def sentences(path: Path, *, compare: bool = False, show: bool = False):
    """Score labelled sentences. --compare adds pretrained readers, and --show prints the mistakes."""
    lexicon, rows = classic(), labelled(path)
    readers = {
        "patterns, as instructions": by_patterns(lexicon),
        "patterns, as a manual": lambda text: [one for one, _ in read(lexicon, [Sentence(1, text)]).found],
    }
    if compare:
        from pretrained_readers import by_neighbours, by_parser

        known = labelled(TESTS / "directives" / "dev.tsv")
        readers |= {"MiniLM": by_neighbours(lexicon, known), "spaCy": by_parser(lexicon)}
    for name, reader in readers.items():
        results = [(text, wanted, reader(text)) for text, wanted in rows]
        orders = [(wanted, got) for _, wanted, got in results if wanted]
        others = [got for _, wanted, got in results if not wanted]
        right = sum(meaning(wanted) == meaning(got) for wanted, got in orders)
        misread = sum(bool(got) for _, got in orders) - right
        gist = sum(
            bool(got)
            and replace(got[0], amount=None, each_city=False, conditions=())
            == replace(wanted[0], amount=None, each_city=False, conditions=())
            for wanted, got in orders
        )
        print(f"{name}: right {share(right, len(orders))}; misread {misread}; gist right {gist};")
        print(f"  descriptions taken for advice {sum(map(bool, others))} of {len(others)}")
        for text, wanted, got in results if show else []:
            if meaning(wanted) != meaning(got):
                print(f"    {text} -> {' '.join(map(say, got)) or 'nothing'}")


def in_other_words(template, seed):
    (attacker,), (defender,), duds = map(deal(seed).with_role, Role)
    units = {"A": attacker, "D": defender} | {f"X{number}": dud for number, dud in enumerate(duds)}
    names = {key: unit.name for key, unit in units.items()}
    names |= {f"T{key.removeprefix('X')}": unit.tech for key, unit in units.items()}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "manual.md")
        path.write_text(template.format(**names).replace("\n", "\n\n"), encoding="utf-8")
        return read_manual(path)


@app.command
def variants(*, tuning: bool = False, seeds: int = 40, show: bool = False):
    """Score the verdicts on secret units. --tuning takes the manuals that the reader was built on."""
    first = 0 if tuning else FIRST_HELD_OUT
    templates = json.loads((TESTS / "variants" / "other-words.json").read_text(encoding="utf-8"))
    sets = {
        "generated": [
            (seed, [Sentence(0, line) for line in write(deal(seed), f"{seed} False")])
            for seed in range(first, first + seeds)
        ],
        "in other words": [
            (seed, in_other_words(template, seed))
            for seed, template in enumerate(templates[:12] if tuning else templates[12:], first)
        ],
    }
    for name, manuals in sets.items():
        leads = among = urged = holds = banned = 0
        for seed, manual in manuals:
            lexicon, truth = Lexicon.of(Game.new("variant", seed=seed).rules()), deal(seed).truth()
            found = [(one, at) for one, at in read(lexicon, manual).found if one.subject in lexicon.secret]
            wished = list(dict.fromkeys(one.subject for one, _ in found if one.urged and not one.each_city))
            leads += wished[:1] == [truth["attacker"]]
            among += truth["attacker"] in wished
            urged += len(wished)
            holds += any(one.each_city and one.subject == truth["defender"] for one, _ in found)
            banned += any(not one.urged and one.subject == truth["attacker"] for one, _ in found)
            if show and wished[:1] != [truth["attacker"]]:
                print(
                    seed,
                    truth["attacker"],
                    *(f"{say(one)} {manual[at].text}" for one, at in found if one.urged),
                    sep="\n  ",
                )
                print(*(f"  > {one.text}" for one in manual if truth["attacker"] in one.text), sep="\n")
        print(f"{name}: the attacker is urged first in {share(leads, len(manuals))}, and at all in {among};")
        print(f"  {urged / len(manuals):.1f} urged a manual; attacker banned in {banned}; holder in {holds}")


if __name__ == "__main__":
    app()
