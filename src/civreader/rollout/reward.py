"""What a roll-out's last position is worth, by the assets of the two sides."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import Annotated

from civreader.jit import jit
from civreader.jit.callbacks import Partial
from civreader.model.cities import nearest_city
from civreader.model.production import strongest
from civreader.model.turn import decided, side_of
from civreader.rollout.records import Trace
from civreader.world.geometry import distance
from civreader.world.record import NONE, Array, Record
from civreader.world.rules import OUTPUTS, Output, Rules
from civreader.world.state import Unit, World

CONQUEST, HASTE = 3.0, 0.05
"""What a conquest adds to a value, less so much for each turn that it took."""
WIN, FLOOR = 1000.0, 0.01
"""The papers' reward for a conquest; and what is added to theirs, so that a defeat has a logarithm."""


class Asset(IntEnum):
    """What the two sides are compared by. The six surpluses come first, as `Output`."""

    SCORE = OUTPUTS
    UNITS = auto()
    CITIES = auto()
    TECHS = auto()
    ORDER = auto()
    ARMY = auto()  # the sum of its soldiers' squared attack, since one strong blow is worth many weak ones
    ARMS = auto()  # the attack of the best soldier that it could build
    CITIZENS = auto()  # in cities and in settlers
    GUARDED = auto()  # cities with a garrison
    GOLD_KEPT = auto()  # in fifties
    SIEGE = auto()  # its army again, each soldier counting for more the nearer it is to an enemy city


ASSETS = OUTPUTS + len(Asset)


class Tally(Record):
    """Each asset of our side, and of all our rivals together."""

    amounts: Annotated[Array[Annotated[Array[float], ASSETS]], 2]


class RewardWeights(Record):
    geometric: bool
    weights: Annotated[Array[Annotated[Array[float], 2]], ASSETS]
    """Of each asset of ours, and of the rivals'."""


@jit
def count_unit(rules: Rules, world: World, unit: Unit, tally: Tally) -> None:
    kind, amounts = rules.unit_types[unit.type], tally.amounts[side_of(world, unit.owner)]
    amounts[Asset.CITIZENS] += kind.citizens
    if kind.conquers:
        strength = (kind.attack * kind.veteran_power[unit.veteran] / 100) ** 2 * (1 + unit.hp / kind.hp) / 8
        amounts[Asset.ARMY] += strength
        enemies, continent = world.players[unit.owner].enemies, world.tiles[unit.tile].continent
        city = nearest_city(rules, world, unit.tile, enemies, continent)
        if city != NONE:
            amounts[Asset.SIEGE] += (
                strength * 4 / (3 + distance(rules.map, unit.tile, world.cities[city].tile))
            )
        elif nearest_city(rules, world, unit.tile, enemies, 0) == NONE:
            amounts[Asset.SIEGE] += strength  # or taking the last city would be a loss


@jit
def count_assets(rules: Rules, world: World, tally: Tally) -> None:
    """Score is Freeciv's: citizens, 2 a tech, 5 a great wonder, and a little for units built and killed."""
    for side in range(2):
        for asset in range(ASSETS):
            tally.amounts[side][asset] = 0
    for player in range(world.status.player_count):
        if side_of(world, player) != NONE:
            owner, amounts = world.players[player], tally.amounts[side_of(world, player)]
            amounts[Asset.SCORE] += 2 * owner.tech_count + owner.units_built // 10 + owner.units_killed // 3
            amounts[Asset.SCORE] += owner.other_score
            for building in range(rules.building_count):
                amounts[Asset.SCORE] += 5 * int(
                    owner.wonders[building] and rules.buildings[building].great_wonder
                )
            amounts[Asset.UNITS] += owner.unit_count
            amounts[Asset.CITIES] += owner.city_count
            amounts[Asset.TECHS] += owner.tech_count
            amounts[Asset.ORDER] += owner.government != rules.anarchy
            amounts[Asset.GOLD_KEPT] += max(owner.gold, 0) / 50
            amounts[Asset.ARMS] = max(amounts[Asset.ARMS], strongest(rules, owner, True))
    for city in range(world.status.city_count):
        town = world.cities[city]
        if side_of(world, town.owner) != NONE:
            amounts = tally.amounts[side_of(world, town.owner)]
            amounts[Asset.SCORE] += town.citizens
            amounts[Asset.CITIZENS] += town.citizens + town.food_stock / rules.granary[town.citizens]
            amounts[Asset.GUARDED] += town.garrison > 0
            for output in range(OUTPUTS):
                amounts[output] += max(town.surplus[output], 0)
    for index in range(world.status.unit_count):
        unit = world.units[index]
        if side_of(world, unit.owner) != NONE:
            count_unit(rules, world, unit, tally)


@jit
def product_of_assets(world: World, prices: RewardWeights, tally: Tally, turns: int) -> float:
    """The logarithm of our assets' product over the rivals', each plus one and to the power of its weight."""
    value = 0.0
    for asset in range(ASSETS):
        value += prices.weights[asset][0] * math.log(tally.amounts[0][asset] + 1)
        value -= prices.weights[asset][1] * math.log(tally.amounts[1][asset] + 1)
    if not world.players[world.status.seat].alive:
        return value - CONQUEST
    return value + max(CONQUEST - HASTE * turns, 1) if decided(world) else value


@jit
def sum_of_ratios(world: World, prices: RewardWeights, tally: Tally) -> float:
    """The papers' reward. One is added to both sides of a ratio, so that it exists when they have none."""
    if decided(world):
        return WIN if world.players[world.status.seat].alive else 0.0
    total = 0.0
    for asset in range(ASSETS):
        total += prices.weights[asset][0] * (tally.amounts[0][asset] + 1) / (tally.amounts[1][asset] + 1)
    return min(total, WIN / 4)


@jit
def log_reward(rules: Rules, world: World, trace: Trace, prices: RewardWeights, tally: Tally) -> None:
    count_assets(rules, world, tally)
    if prices.geometric:
        trace.value = product_of_assets(world, prices, tally, trace.turns)
    else:
        trace.value = math.log(sum_of_ratios(world, prices, tally) + FLOOR)


@dataclass(frozen=True, kw_only=True, eq=False)
class Reward:
    """An `Evaluator`, whose value is the logarithm of the reward."""

    weights: Mapping[int, tuple[float, float] | float] = field(
        default_factory=lambda: {
            Asset.CITIES: (1.2, 2.0),
            Asset.CITIZENS: (1.2, 1.4),
            Asset.ARMS: (0.6, 0.2),
            Asset.ARMY: (0.2, 0.2),
            Asset.SIEGE: (0.9, 0.05),
            Asset.UNITS: (0.0, 0.3),
            Asset.TECHS: (0.3, 0.15),
            Asset.GUARDED: (0.05, 0.1),
            Output.SHIELD: (0.3, 0.35),
        }
    )
    """The weight of each asset of ours and of the rivals', or one weight for both."""
    geometric: bool = True
    """The reward is a product of assets, each to the power of its weight, and not a sum of their ratios."""

    def valuer(self) -> Partial:
        prices = RewardWeights.new()
        prices.geometric = self.geometric
        for asset, weight in self.weights.items():
            prices.weights[asset][:] = weight
        return Partial(log_reward, prices, Tally.new())
