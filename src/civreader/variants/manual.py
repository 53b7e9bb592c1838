"""A variant's manual, drawn from the grammar in `prose.toml` and `passages.toml`."""

import functools
import random
import re
import tomllib
import zlib
from pathlib import Path

from civreader.manual import Sentence
from civreader.manual.shuffling import shuffled
from civreader.settings import VariantManual
from civreader.variants.deal import Role, SecretUnit, Variant, swapped

HELD_OUT_EVERY = 4
"""Of each rule's alternatives, one in this many is for the held-out seeds alone."""
PASSAGES = 3
"""About each unit, so that a count of its name says little. Those that tell nothing are asides."""
SYMBOL = re.compile(r"\{(\w+)(:s)?\}")


@functools.cache
def grammar(held_out: bool) -> dict[str, list[str]]:
    rules, passages = (
        tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))
        for name in ("prose.toml", "passages.toml")
    )
    found = {symbol: _alternatives(text) for symbol, text in rules["shared"].items()}
    for symbol, text in (rules["split"] | passages["split"]).items():
        mixed = sorted(set(_alternatives(text)), key=lambda one: zlib.crc32(one.encode()))
        found[symbol] = [one for at, one in enumerate(mixed) if (at % HELD_OUT_EVERY == 0) == held_out]
    return found


def _alternatives(text: str) -> list[str]:
    return re.split(r"\s*[|\n]\s*", text.strip())


def manual_text(variant: Variant, kind: VariantManual) -> str:
    """A sentence a line."""
    lines = (
        []
        if kind == "none"
        else write(swapped(variant) if kind == "swapped" else variant, f"{variant.seed} {kind == 'swapped'}")
    )
    if kind == "shuffled":
        lines = [sentence.text for sentence in shuffled([Sentence(0, line) for line in lines], variant.seed)]
    return "".join(f"{line}\n" for line in lines)


def write(variant: Variant, wording: str) -> list[str]:
    """A truthful manual. Each `wording` gives another."""
    rng, rules, passages = random.Random(f"prose {wording}"), grammar(variant.held_out), []
    (attacker,), (defender,), duds = map(variant.with_role, Role)

    def passage(symbol: str, unit: SecretUnit) -> str:
        others = rng.sample([dud for dud in duds if dud != unit], 2)
        names = {"U": unit, "A": attacker, "D": defender, "X": others[0], "Y": others[1]}
        bound = {key: [one.name] for key, one in names.items()} | {"T": [unit.tech]}
        return expand(f"{{{symbol}}}", rules | bound, rng)

    for unit in variant.units:
        telling = rng.randint(0, 2) if unit.role == Role.DUD else rng.randint(2, PASSAGES)
        passages += [passage(unit.role if number < telling else "aside", unit) for number in range(PASSAGES)]
    passages += [passage("filler", attacker) for _ in range(rng.randint(3, 8))]
    rng.shuffle(passages)
    sentences = (sentence for text in passages for sentence in re.split(r"(?<=[.?!]) ", text))
    return [sentence[0].upper() + sentence[1:] for sentence in sentences]


def expand(text: str, rules: dict[str, list[str]], rng: random.Random) -> str:
    def replacement(symbol: re.Match[str]) -> str:
        expanded = expand(rng.choice(rules[symbol[1]]), rules, rng)
        return _third_person(expanded) if symbol[2] else expanded

    return SYMBOL.sub(replacement, text)


def _third_person(phrase: str) -> str:
    verb, space, rest = phrase.partition(" ")
    verb = re.sub(r"(?<=[^aeiou])y$", "ie", verb)
    return f"{verb}{'es' if verb.endswith(('s', 'sh', 'ch', 'o', 'x', 'z')) else 's'}{space}{rest}"
