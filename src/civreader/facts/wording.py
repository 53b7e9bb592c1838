"""Lists, amounts and requirements in English."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from civreader.facts.datafile import Section
from civreader.facts.ruleset import Requirement

OUTPUTS = ("food", "shield", "trade")

_COUNTED = ("shield", "turn", "citizen", "hit point", "movement point", "unit", "tile", "bulb")
_NOUNS = {
    "tech": "the technology {}",
    "gov": "the government {}",
    "building": "{}",
    "minsize": "a city size of at least {}",
    "terrain": "{} terrain",
    "terrainclass": "{} terrain",
    "extra": "{}",
    "unittype": "{}",
    "unitclass": "{} units",
    "unitflag": "a unit with the flag {}",
    "unitclassflag": "a unit of a class with the flag {}",
    "outputtype": "{} output",
    "citytile": "a city's {} tile",
}
_PLACES = {"world": " anywhere in the world", "continent": " on the continent"} | dict.fromkeys(
    ("adjacent", "cadjacent"), " next to it"
)


class Fact(NamedTuple):
    chapter: str
    subject: str
    """The thing that it is about; empty if it compares all those of the chapter."""
    text: str


def amount(number: int, noun: str) -> str:
    """Such as "1 turn", "2 shields" and "3 food"."""
    return f"{number} {noun}{'s' if number != 1 and noun.endswith(_COUNTED) else ''}"


def series(names: Iterable[str], conjunction: str = "and") -> str:
    """Such as "a, b and c", without repeats."""
    *rest, last = list(dict.fromkeys(names)) or [""]
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def noun(requirement: Requirement) -> str:
    """What a requirement asks for, or with `present` false, asks to be absent."""
    kind, name, place, _ = requirement
    if kind == "tech" and place == "world":
        return f"the technology {name} known to any player"
    in_city = " in the city" if (kind, place) == ("building", "city") else ""
    return (_NOUNS[kind].format(name) if kind in _NOUNS else f"{kind} {name}") + _PLACES.get(place, in_city)


def needs(action: str, requirements: Sequence[Requirement]) -> str:
    """A sentence on the prerequisites of an action such as "Building Settlers"."""
    wanted = series(noun(one) for one in requirements if one.present)
    barred = series((noun(one) for one in requirements if not one.present), "or")
    text = f"{action} requires {wanted}" if wanted else f"{action} requires no technology"
    return f"{text}, and is not possible with {barred}." if barred else f"{text}."


def extremes(
    chapter: str,
    sections: Sequence[Section],
    value: Callable[[Section], int],
    lead: str,
    *,
    least: bool = False,
) -> Iterator[Fact]:
    """The first three by a value, after a `lead` such as "The cheapest units are"."""
    if first := sorted(sections, key=value, reverse=not least)[:3]:
        tied = [one for one in sections if value(one) == value(first[-1]) and one not in first]
        yield Fact(chapter, "", f"{lead} {series(f'{one.title} ({value(one)})' for one in first + tied)}.")
