"""Fidelity over one turn: both simulators get the same position and orders, and are compared rule by rule."""

import ctypes
from collections import defaultdict
from collections.abc import Iterator

from civreader.engine.access import reading, true_rules
from civreader.measure.games import Step
from civreader.model.citizens import arrange_all, occupied
from civreader.model.combat import may_attack, win_chance
from civreader.model.movement import may_step, move_cost
from civreader.model.opponent.features import new_opponent
from civreader.model.paths import forget_paths
from civreader.model.sandbox import Sandbox
from civreader.model.step import play_turn
from civreader.model.turn import copy_world
from civreader.world import Action, Rules, World
from civreader.world.record import NONE
from civreader.world.rules import Output
from civreader.world.state import City, Unit

Finding = tuple[str, bool]
"""A rule, and whether the simulators agreed on one case of it."""


def cities_of(world: World, player: int) -> dict[int, City]:
    return {int(city.id): city for city in world.cities[: world.status.city_count] if city.owner == player}


def units_of(world: World, player: int) -> dict[int, Unit]:
    return {int(unit.id): unit for unit in world.units[: world.status.unit_count] if unit.owner == player}


class TurnComparison:
    """Counts, for each rule, the cases in which `fast` did what the engine did."""

    def __init__(self) -> None:
        self.sandbox = Sandbox.new()
        self.agreed: dict[str, list[bool]] = defaultdict(list)
        self.rules: Rules | None = None

    def add(self, step: Step, real: World) -> None:
        """`real` is the engine's world after the step, with the engine's own surpluses."""
        rules, sandbox = true_rules(step.game), self.sandbox
        if rules is not self.rules:
            self.rules, self.opponent = rules, new_opponent(rules)
        copy_world(rules, sandbox.start, step.before)
        copy_world(rules, sandbox.world, step.before)
        forget_paths(sandbox.paths)
        play_turn(rules, sandbox, step.orders, self.opponent)
        arrange_all(rules, sandbox.world)
        for rule, same in (
            *compare_cities(rules, step, real, sandbox.world),
            *compare_empire(step, sandbox.world),
            *compare_steps(rules, step),
        ):
            self.agreed[rule].append(bool(same))


def disturbed(rules: Rules, step: Step, imagined: World, city: City) -> bool:
    """Whether chance or the enemy touched a city, in either simulator.

    Chance does by plague, or by the length of a revolution. The enemy does by taking it, by moving an army on
    to or off a worked tile in its radius, or by killing its units.
    """
    before, seat = step.before, step.before.status.seat
    if step.after.players[seat].government != imagined.players[seat].government:
        return True
    land = [tile for tile in rules.map.places[city.tile].near[: rules.map.city_tiles] if tile != NONE]
    held = [occupied(rules, before, seat, tile) for tile in land]
    own = {
        id
        for id, unit in units_of(before, seat).items()
        if unit.tile == city.tile or (unit.home != NONE and before.cities[unit.home].id == city.id)
    }
    for world in (step.after, imagined):
        later = cities_of(world, seat).get(city.id)
        if later is None or later.last_plague == before.status.turn:
            return True
        for tile, was_held in zip(land, held, strict=True):
            worked = any(state.tiles[tile].worked_by != NONE for state in (before, step.after, imagined))
            if worked and occupied(rules, world, seat, tile) != was_held:
                return True
        kills = [
            world.players[other].units_killed - before.players[other].units_killed
            for other in range(before.status.player_count)
            if other != seat
        ]
        if any(kills) and own - set(units_of(world, seat)):
            return True
    return False


def compare_cities(rules: Rules, step: Step, real: World, imagined: World) -> Iterator[Finding]:
    seat, turn = step.before.status.seat, step.before.status.turn
    for id, city in cities_of(step.before, seat).items():
        if disturbed(rules, step, imagined, city):
            yield "city turns undisturbed", False
            continue
        pair = cities_of(real, seat)[id], cities_of(imagined, seat)[id]
        compared = {
            "city size": [later.citizens for later in pair],
            "food stock": [later.food_stock for later in pair],
            "shield stock": [later.shield_stock for later in pair],
            "trade": [later.surplus[Output.TRADE] for later in pair],
            "what got built": [later.last_product if later.last_built == turn else NONE for later in pair],
        }
        yield from ((rule, first == second) for rule, (first, second) in compared.items())
        yield "city turns undisturbed", True
        yield "city turns", all(first == second for first, second in compared.values())


def compare_empire(step: Step, imagined: World) -> Iterator[Finding]:
    seat = step.before.status.seat
    real, model = step.after.players[seat], imagined.players[seat]
    yield "research", (real.bulbs, real.tech_count) == (model.bulbs, model.tech_count)
    yield "gold", real.gold == model.gold
    real_units, model_units = units_of(step.after, seat), units_of(imagined, seat)
    for id in units_of(step.before, seat).keys() & real_units.keys() & model_units.keys():
        automatic = model_units[id].action in (Action.EXPLORE, Action.AUTO_SETTLE)
        yield "automatic moves" if automatic else "ordered moves", real_units[id].tile == model_units[id].tile


def compare_steps(rules: Rules, step: Step) -> Iterator[Finding]:
    """Every step and attack open to one of our units."""
    world, answers = step.before, (ctypes.c_double * 2)()
    enemies = world.players[world.status.seat].enemies
    for id, unit in units_of(world, world.status.seat).items():
        for direction, tile in enumerate(rules.map.places[unit.tile].neighbours):
            if tile == NONE or unit.moves == 0:
                continue
            with reading(step.game) as engine:
                engine.call("cr_probe_step", id, int(tile), answers)
            cost, odds = answers
            legal = may_step(rules, world, unit, tile)
            yield "legal steps", legal == (cost >= 0)
            if legal and cost >= 0:
                yield (
                    "move costs",
                    min(move_cost(rules, world, unit.type, unit.tile, direction, enemies), unit.moves)
                    == min(cost, unit.moves),
                )
            if odds >= 0:
                possible = may_attack(rules, world, unit, tile)
                yield (
                    "combat odds",
                    possible and abs(win_chance(rules, world, unit, tile, unit.moves) - odds) < 0.005,
                )
