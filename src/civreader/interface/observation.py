"""What our player knows, as plain data under the names that a player sees."""

from typing import Any

from civreader.engine import Game
from civreader.world import Action, Rules, World
from civreader.world.names import names
from civreader.world.orders import AT_A_TILE
from civreader.world.record import NONE
from civreader.world.rules import EXTRA_BITS, FIRST_BUILDING, Output
from civreader.world.state import City, Unit

Data = dict[str, Any]


def observe(game: Game) -> Data:
    rules, world = game.rules(), game.world("fair")
    report, status, shape = Report(rules, world), world.status, rules.map
    cities, units = world.cities[: status.city_count], world.units[: status.unit_count]
    return {
        "turn": game.turn,
        "over": game.over,
        "outcome": game.outcome,
        "player": report.player() | {"score": int(game.scores[0])},
        "cities": [report.own_city(city) for city in cities if city.owner == status.seat],
        "units": [report.own_unit(unit) for unit in units if unit.owner == status.seat],
        "rivals": report.rivals(),
        "foreign_cities": [report.foreign_city(city) for city in cities if city.owner != status.seat],
        "foreign_units": [report.foreign_unit(unit) for unit in units if unit.owner != status.seat],
        "map": {
            "width": int(shape.width),
            "height": int(shape.height),
            "wraps_x": bool(shape.wraps_x),
            "wraps_y": bool(shape.wraps_y),
            "skewed": bool(shape.skewed),
            "tiles": report.tiles(),
        },
    }


class Report:
    """The parts of an observation, from a world that holds only what its seat knows."""

    def __init__(self, rules: Rules, world: World) -> None:
        self.rules, self.world = rules, world
        self.players = names(0, world.players[: world.status.player_count])
        self.products = names(0, rules.unit_types[: rules.unit_type_count], "title")
        self.products |= names(FIRST_BUILDING, rules.buildings[: rules.building_count], "title")

    def place(self, tile: int) -> Data:
        y, x = divmod(int(tile), int(self.rules.map.width))
        return {"x": x, "y": y}

    def player(self) -> Data:
        rules, seat = self.rules, int(self.world.status.seat)
        us, techs = self.world.players[seat], names(1, rules.techs[1 : rules.tech_count], "title")
        return {
            "name": self.players[seat],
            "government": rules.governments[us.government].title.decode(errors="replace"),
            "gold": int(us.gold),
            "rates": {"tax": int(us.tax), "luxury": int(us.luxury), "science": int(100 - us.tax - us.luxury)},
            "researching": None if us.researching == NONE else techs.get(us.researching, "Future Tech"),
            "bulbs": int(us.bulbs),
            "techs": [name for tech, name in techs.items() if us.techs[tech]],
        }

    def rivals(self) -> list[Data]:
        seat, rivals = int(self.world.status.seat), []
        us = self.world.players[seat]
        stances = {"war": us.enemies, "alliance": us.allies, "peace": us.at_peace}
        for index, name in self.players.items():
            if index != seat and self.world.players[index].alive:
                stance = next((word for word, bits in stances.items() if bits >> index & 1), "truce")
                barbarian = bool(self.world.players[index].barbarian)
                rivals.append({"name": name, "stance": stance, "barbarian": barbarian} | self.dealings(index))
        return rivals

    def dealings(self, other: int) -> Data:
        us = self.world.players[self.world.status.seat]
        ends = {"ceasefire": int(us.ceasefire_ends[other]), "armistice": int(us.armistice_ends[other])}
        treaty = next((name for name, turn in ends.items() if turn), None)
        return {
            "met": bool(us.met >> other & 1),
            "embassy": bool(us.embassies >> other & 1),
            "treaty": treaty,
            "treaty_ends": ends[treaty] if treaty else None,
            "offer": ("peace" if ends["ceasefire"] else "ceasefire") if us.offers >> other & 1 else None,
        }

    def city(self, city: City) -> Data:
        (buildings,) = city.buildings[:].nonzero()
        return {
            "id": int(city.id),
            "name": city.name.decode(errors="replace"),
            **self.place(city.tile),
            "size": int(city.citizens),
            "buildings": [self.products[FIRST_BUILDING + building] for building in buildings],
        }

    def own_city(self, city: City) -> Data:
        return self.city(city) | {
            "product": self.products.get(city.product),
            "shields": int(city.shield_stock),
            "food": int(city.food_stock),
            "surplus": {output.name.lower(): int(city.surplus[output]) for output in Output},
            "focus": Output(city.focus).name.lower(),
            "disorder": bool(city.disorder),
        }

    def foreign_city(self, city: City) -> Data:
        return self.city(city) | {
            "owner": self.players[city.owner],
            "occupied": bool(city.occupied),
            "last_seen": int(self.world.tiles[city.tile].last_seen),
        }

    def unit(self, unit: Unit) -> Data:
        return {
            "id": int(unit.id),
            "type": self.products[unit.type],
            **self.place(unit.tile),
            "hp": int(unit.hp),
            "veteran": int(unit.veteran),
            "fortified": bool(unit.fortified),
        }

    def own_unit(self, unit: Unit) -> Data:
        return self.unit(unit) | {
            "moves": round(float(unit.moves / self.rules.single_move), 2),
            "home": None if unit.home == NONE else int(self.world.cities[unit.home].id),
            "order": Action(unit.action).name.lower(),
            "target": self.place(unit.target) if unit.action in AT_A_TILE else None,
        }

    def foreign_unit(self, unit: Unit) -> Data:
        return self.unit(unit) | {"owner": self.players[unit.owner]}

    def tiles(self) -> list[Data]:
        rules, tiles = self.rules, self.world.tiles[: self.rules.map.tile_count]
        terrains = names(0, rules.terrains[: rules.terrain_count], "title")
        extras = names(0, rules.extras[: rules.extra_count], "title")
        (known,) = tiles["known"].nonzero()
        fields = (
            tiles[name][known].tolist() for name in ("terrain", "extras", "further_extra", "owner", "seen")
        )
        return [
            {
                **self.place(tile),
                "terrain": terrains[terrain],
                "extras": [
                    name
                    for extra, name in extras.items()
                    if (bits >> extra & 1 if extra < EXTRA_BITS else extra == further)
                ],
                "owner": self.players.get(owner),
                "seen": seen,
            }
            for tile, terrain, bits, further, owner, seen in zip(known, *fields, strict=True)
        ]
