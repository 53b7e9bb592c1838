"""An observation as compact text."""

import string

from civreader.interface.observation import Data
from civreader.settings import check_range

MAP_RADII = (40, 20, 12, 8, 5, 3, 2)
MARKS = {"units": "@", "foreign_units": "!", "cities": "#", "foreign_cities": "%"}
"""A later one covers an earlier."""


def describe(seen: Data, max_chars: int) -> str:
    """The lists take turns to add a line while there is room. The map gets what is left."""
    check_range("max_chars", max_chars, 1, 2**31 - 1)
    lists = {
        "Our cities": [_own_city(city) for city in seen["cities"]],
        "Our units": [_own_unit(unit) for unit in seen["units"]],
        "Foreign units": [f"{_unit(unit)}, of {unit['owner']}" for unit in seen["foreign_units"]],
        "Foreign cities": [_foreign_city(city) for city in seen["foreign_cities"]],
        "Rivals": [_rival(rival) for rival in seen["rivals"]],
        "Our techs": [", ".join(seen["player"]["techs"])] if seen["player"]["techs"] else [],
    }
    summary, shown = _summary(seen), dict.fromkeys(lists, 0)
    room = max_chars - len(summary) - sum(len(_heading(name, 0, len(lines))) for name, lines in lists.items())
    for count in range(max(map(len, lists.values()))):
        for name, lines in lists.items():
            if shown[name] == count < len(lines):
                before, after = _heading(name, count, len(lines)), _heading(name, count + 1, len(lines))
                cost = len(f"\n {lines[count]}{after}") - len(before)
                if cost <= room:
                    room, shown[name] = room - cost, count + 1
    text = summary + "".join(
        _heading(name, shown[name], len(lines)) + "".join(f"\n {line}" for line in lines[: shown[name]])
        for name, lines in lists.items()
    )
    maps = (_map(seen, radius) for radius in MAP_RADII)
    return text[:max_chars] + next((each for each in maps if len(each) <= room), "")


def _heading(name: str, shown: int, total: int) -> str:
    return "" if total == 0 else f"\n{name}:" if shown == total else f"\n{name} ({shown} of {total} shown):"


def _summary(seen: Data) -> str:
    us, rates = seen["player"], seen["player"]["rates"]
    ending = f" The game is over: {seen['outcome']}." if seen["over"] else ""
    return (
        f"Turn {seen['turn']}.{ending} We are {us['name']}: score {us['score']}, {us['gold']} gold,"
        f" {us['government']}, tax {rates['tax']}%, luxury {rates['luxury']}%, science {rates['science']}%,"
        f" researching {us['researching'] or 'nothing'} ({us['bulbs']} bulbs)."
    )


def _rival(rival: Data) -> str:
    after = "war" if rival["treaty"] == "ceasefire" else "peace"
    treaty = f"{rival['treaty']} until turn {rival['treaty_ends']}, then {after}"
    parts = [
        treaty if rival["treaty"] else rival["stance"],
        "" if rival["met"] else "not met",
        "we have an embassy" if rival["embassy"] else "",
        f"offers {rival['offer']}" if rival["offer"] else "",
    ]
    return f"{rival['name']}: {', '.join(filter(None, parts))}"


def _at(place: Data) -> str:
    return f"({place['x']}, {place['y']})"


def _own_city(city: Data) -> str:
    surplus = city["surplus"]
    parts = [
        f"{city['name']} {city['id']} {_at(city)} size {city['size']}",
        f"builds {city['product']} ({city['shields']} shields {surplus['shield']:+})",
        f"food {city['food']} {surplus['food']:+}",
        f"trade {surplus['trade']}",
        "in disorder" if city["disorder"] else "",
        f"has {', '.join(city['buildings'])}" if city["buildings"] else "",
    ]
    return ", ".join(filter(None, parts))


def _foreign_city(city: Data) -> str:
    return (
        f"{city['name']} {_at(city)} size {city['size']}, of {city['owner']},"
        f" {'occupied' if city['occupied'] else 'empty'} on turn {city['last_seen']}"
    )


def _unit(unit: Data) -> str:
    return f"{unit['type']} {unit['id']} {_at(unit)} hp {unit['hp']}{' veteran' if unit['veteran'] else ''}"


def _own_unit(unit: Data) -> str:
    elsewhere = unit["target"] is not None and _at(unit["target"]) != _at(unit)
    return f"{_unit(unit)}, {unit['order']}{' ' + _at(unit['target']) if elsewhere else ''}"


def _map(seen: Data, radius: int) -> str:
    """The known tiles so near to our first city or unit, a letter each."""
    centre = next(iter(seen["cities"] + seen["units"]), None)
    if centre is None:
        return ""
    terrains = {
        (tile["x"], tile["y"]): tile["terrain"]
        for tile in seen["map"]["tiles"]
        if max(abs(tile["x"] - centre["x"]), abs(tile["y"] - centre["y"])) <= radius
    }
    letters: dict[str, str] = {}
    for name in sorted(set(terrains.values())):
        free = (each for each in name.lower() + string.ascii_letters if each not in letters.values())
        letters[name] = next(filter(str.isalpha, free), "*")
    cells = {place: letters[name] for place, name in terrains.items()}
    cells |= {(each["x"], each["y"]): mark for key, mark in MARKS.items() for each in seen[key]}
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*terrains, strict=True))
    legend = ", ".join(f"{letter} {name}" for name, letter in letters.items())
    lines = [
        f"\nMap, x from {columns[0]} to {columns[-1]}, each row after its y"
        f"{'; odd rows lie half a tile to the right' if seen['map']['skewed'] else ''}."
        f" # our city, @ our unit, % foreign city, ! foreign unit, ? unknown, {legend}:",
        *(f"{y:3} {''.join(cells.get((x, y), '?') for x in columns)}" for y in rows),
    ]
    return "\n".join(lines)
