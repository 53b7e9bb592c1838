"""What a seed decides: the secret units' names, the techs that allow them, and their roles."""

import random
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from civreader.manual import stems

UNITS = 12
FIRST_HELD_OUT = 100_000
"""Seeds from here up have names and sentence patterns that lower seeds never have."""

ONSETS = ("br", "dr", "gl", "kr", "sk", "thr", "v", "z"), ("bl", "fr", "gr", "kv", "sn", "tr", "y", "zh")
VOWELS = ("a", "e", "i", "o", "u")
MIDDLES = ("lb", "mm", "nd", "rk", "rv", "sh", "zg", "lt")
UNIT_ENDINGS = ("ak", "ok", "ath", "un", "ip", "ug", "ar", "om")
TECH_ENDINGS = ("ura", "onia", "ax", "esh", "ova", "ith")


class Role(StrEnum):
    ATTACKER = auto()
    DEFENDER = auto()
    DUD = auto()


@dataclass(frozen=True)
class SecretUnit:
    name: str
    tech: str
    role: Role


@dataclass(frozen=True)
class Variant:
    seed: int
    units: tuple[SecretUnit, ...]

    @property
    def held_out(self) -> bool:
        return self.seed >= FIRST_HELD_OUT

    def with_role(self, role: Role) -> list[SecretUnit]:
        return [unit for unit in self.units if unit.role == role]

    def truth(self) -> dict[str, str | list[str]]:
        (attacker,), (defender,), duds = ([unit.name for unit in self.with_role(role)] for role in Role)
        return {"attacker": attacker, "defender": defender, "duds": duds}


def deal(seed: int) -> Variant:
    """Names and roles are drawn apart, so a name or a place in the ruleset says nothing of a role."""
    rng, onsets = random.Random(f"names {seed}"), ONSETS[seed >= FIRST_HELD_OUT]
    names, techs = (_invent(rng, onsets, endings) for endings in (UNIT_ENDINGS, TECH_ENDINGS))
    return Variant(seed, tuple(map(SecretUnit, names, techs, _roles(seed))))


def swapped(variant: Variant) -> Variant:
    """The next seed whose attacker and defender are both duds here, in this variant's names."""
    seed = variant.seed + 1
    while any(
        Role.DUD not in (unit.role, role) for unit, role in zip(variant.units, _roles(seed), strict=True)
    ):
        seed += 1
    units = (replace(unit, role=role) for unit, role in zip(variant.units, _roles(seed), strict=True))
    return replace(variant, units=tuple(units))


def _roles(seed: int) -> list[Role]:
    roles = [Role.ATTACKER, Role.DEFENDER, *[Role.DUD] * (UNITS - 2)]
    random.Random(f"roles {seed}").shuffle(roles)
    return roles


def _invent(rng: random.Random, onsets: tuple[str, ...], endings: tuple[str, ...]) -> list[str]:
    """Words that a stemmer leaves whole, and finds again in their plurals."""
    found: dict[str, None] = {}
    while len(found) < UNITS:
        word = "".join(rng.choice(part) for part in (onsets, VOWELS, MIDDLES, endings))
        if stems([word]) == [word] and (endings is TECH_ENDINGS or stems([f"{word}s"]) == [word]):
            found[word.capitalize()] = None
    return list(found)
