"""A ruleset's tables, as its files give them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from civreader.facts.datafile import Section, read_sections, unqualified

_FILES = ("terrain", "cities", "buildings", "units", "governments", "techs", "game", "effects")
# A requirement names a kind of thing otherwise than the sections that define it do.
_SECTIONS = {"tech": "advance", "gov": "government", "unittype": "unit"}


class Requirement(NamedTuple):
    kind: str
    """In lower case, such as tech, building or gov."""
    name: str
    """As players see it."""
    range: str = "player"
    present: bool = True


class Ruleset:
    """The sections of a ruleset's files, by the kind of thing that each defines."""

    def __init__(
        self, folder: Path, roots: Sequence[Path], settings: Mapping[str, int] | None = None
    ) -> None:
        """`roots` are where included files lie. `settings` are a game's own, such as its shieldbox."""
        self._sections: dict[str, list[Section]] = {}
        self._named: dict[tuple[str, str], Section] = {}
        for path in (folder / f"{name}.ruleset" for name in _FILES):
            for section in read_sections(path, roots) if path.exists() else ():
                kind = section.name.partition("_")[0]
                self._sections.setdefault(kind, []).append(section)
                self._named[kind, unqualified(section.text("rule_name") or section.title).lower()] = section
        own = {row.get("name", ""): row.get("value", "") for row in self.one("settings").rows("set")}
        self._settings = {name: int(value) for name, value in own.items() if value.isdecimal()}
        self._settings.update(settings or {})

    def all(self, kind: str) -> list[Section]:
        return self._sections.get(kind, [])

    def one(self, kind: str) -> Section:
        """The section of which there is one, such as research; or an empty one."""
        return next(iter(self.all(kind)), Section(Path(), kind))

    def find(self, kind: str, name: str) -> Section | None:
        """The thing that the ruleset's files call `name`."""
        return self._named.get((_SECTIONS.get(kind, kind), name.lower()))

    def percent(self, setting: str) -> int:
        """A server setting that scales costs."""
        return self._settings.get(setting, 100)

    def shields(self, section: Section) -> int:
        """What a unit or a building costs."""
        return max(1, section.number("build_cost") * self.percent("shieldbox") // 100)

    def requirements(self, section: Section, key: str = "reqs") -> list[Requirement]:
        """Those of a table; and for `reqs`, those that Freeciv 3.0 gives a unit in keys of their own."""
        rows = section.rows(key)
        if key == "reqs":
            keys = {"tech_req": "tech", "gov_req": "gov", "impr_req": "building"}
            rows += [
                {"type": kind, "name": name, "range": "city" if kind == "building" else "player"}
                for key, kind in keys.items()
                if (name := section.text(key, "None")) != "None"
            ]
        return [self._requirement(row) for row in rows]

    def needs(self, thing: Section | None, kind: str, title: str, key: str = "reqs") -> bool:
        """Whether a thing requires the one of that kind and title."""
        found = self.requirements(thing, key) if thing else []
        return any((one.kind, one.name, one.present) == (kind, title, True) for one in found)

    def _requirement(self, row: dict[str, str]) -> Requirement:
        kind, name = row.get("type", "").lower(), row.get("name", "")
        named = self.find(kind, name)
        present = row.get("present", "TRUE").upper() != "FALSE"
        return Requirement(kind, named.title if named else name, row.get("range", "player").lower(), present)
