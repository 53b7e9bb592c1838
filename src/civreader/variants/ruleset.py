"""A variant as a Freeciv ruleset: `classic`, with secret units for us and strong cities for the rival.

Only the built-in AI can research the usual techs, and only the other players the secret ones, so nothing that
the rival builds or researches gives a role away.
"""

import re
from pathlib import Path

from civreader.variants.deal import Role, Variant

BASE = "classic"
OUR_ROOT, THEIR_ROOT = "Secret Arts", "Common Arts"
STRENGTHS = {Role.ATTACKER: (30, 2), Role.DEFENDER: (1, 10), Role.DUD: (1, 1)}
"""Attack and defence. All else is the same for every secret unit."""
CITY_DEFENCE = 200
"""Percent added to the defence of the rival's cities."""
UNCHANGED = ("buildings", "cities", "game", "governments", "nations", "styles", "terrain")

TECH = """
[advance_{section}]
name = "{name}"
req1 = "None"
req2 = "None"
root_req = "{root}"
flags = ""
graphic = "a.warrior_code"
graphic_alt = "-"
"""
UNIT = """
[unit_{section}]
name = "{name}"
class = "Land"
tech_req = "{tech}"
obsolete_by = "None"
graphic = "u.legion"
graphic_alt = "-"
build_cost = 20
pop_cost = 0
attack = {attack}
defense = {defence}
hitpoints = 10
firepower = 1
move_rate = 1
vision_radius_sq = 2
transport_cap = 0
fuel = 0
uk_happy = 1
uk_shield = 1
uk_food = 0
uk_gold = 0
flags = ""
roles = ""
"""
EFFECT = f"""
[effect_strong_cities]
type = "Defend_Bonus"
value = {CITY_DEFENCE}
reqs =
    {{ "type", "name", "range"
      "Tech", "{THEIR_ROOT}", "Player"
      "CityTile", "Center", "Local"
    }}
"""
SCRIPT = f"""function give_roots(turn, year)
  if turn == 1 then
    for player in players_iterate() do
      local root = player:is_human() and "{OUR_ROOT}" or "{THEIR_ROOT}"
      player:give_tech(find.tech_type(root), 0, false, "script")
    end
  end
end
signal.connect("turn_begin", "give_roots")
"""


def ruleset_files(variant: Variant, data: Path) -> dict[str, str]:
    """The text of each file, by its name. `data` is Freeciv's data folder, which the files refer to."""
    included = {name: f'*include "{BASE}/{name}.ruleset"\n' for name in (*UNCHANGED, "effects", "units")}
    usual = (data / BASE / "techs.ruleset").read_text(encoding="utf-8")
    techs = re.sub(r'(?m)^req1 *= "None"\nreq2 *= "None"$', rf'\g<0>\nroot_req = "{THEIR_ROOT}"', usual)
    roots = {OUR_ROOT: OUR_ROOT, THEIR_ROOT: THEIR_ROOT} | {unit.tech: OUR_ROOT for unit in variant.units}
    techs += "".join(
        TECH.format(section=_section(name), name=name, root=root) for name, root in roots.items()
    )
    for unit in variant.units:
        attack, defence = STRENGTHS[unit.role]
        included["units"] += UNIT.format(
            section=_section(unit.name), attack=attack, defence=defence, **vars(unit)
        )
    files = included | {"techs": techs, "effects": included["effects"] + EFFECT}
    return {f"{name}.ruleset": text for name, text in files.items()} | {"script.lua": SCRIPT}


def _section(name: str) -> str:
    return name.lower().replace(" ", "_")
