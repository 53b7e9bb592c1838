"""Orders that a careful player would not give, whatever the policy and the roll-outs say."""

from dataclasses import dataclass

import numpy as np

from civreader.actions.decision import Candidate
from civreader.actions.unit_labels import armed_on, is_known_enemy
from civreader.directives.compiling import is_soldier
from civreader.model.combat import win_chance
from civreader.model.production import price, stock_after_change
from civreader.model.ratings import defence_rating
from civreader.model.refits import upgrade_price
from civreader.model.units import find_unit
from civreader.policy.conditions import GOOD_ODDS
from civreader.world import Action, Rules, World
from civreader.world.geometry import distance
from civreader.world.orders import AT_ONCE, FOR_A_UNIT
from civreader.world.record import NONE
from civreader.world.rules import FIRST_BUILDING, NEAR, Output
from civreader.world.state import City, Unit

TRIFLE = 5
"""So many shields may be lost by a change of product."""
SETTLERS = 2
"""With so many, no city turns to more: each costs citizens at once, and pays only once it has a site."""
LASTING = 10
"""Turns."""
RESTING = (Action.FORTIFY, Action.SENTRY)


def garrison(rules: Rules, world: World, tile: int) -> list[Unit]:
    """Our soldiers on a tile that have no order to leave it."""
    units = world.units[: world.status.unit_count]
    return [
        unit
        for unit in units[(units["tile"] == tile) & (units["owner"] == world.status.seat)]
        if is_soldier(rules.unit_types[unit.type])
        and (unit.action == Action.IDLE or (unit.action in RESTING and unit.target == tile))
    ]


def income_at(world: World, tax: int) -> int:
    """About how much gold a turn a tax rate would leave, in a prepared world."""
    cities, seat = world.cities[: world.status.city_count], world.status.seat
    cities = cities[cities["owner"] == seat]
    taxable = (cities["surplus"][:, Output.TRADE] * cities["bonuses"]["percent"][:, Output.GOLD]).sum() / 100
    return int(cities["surplus"][:, Output.GOLD].sum() + taxable * (tax - world.players[seat].tax) // 100)


def odds(rules: Rules, world: World, unit: Unit, order: Candidate) -> float:
    """Of winning, for an order to attack or to chase."""
    tile = order.target if order.action == Action.ATTACK else world.units[find_unit(world, order.target)].tile
    at_once = unit.moves > 0 and distance(rules.map, unit.tile, tile) == 1
    return win_chance(rules, world, unit, tile, unit.moves if at_once else rules.single_move)


@dataclass(frozen=True)
class Caution:
    rules: Rules
    world: World
    """Prepared, and with the turn's earlier orders obeyed."""
    gold: int
    """The treasury before them."""

    def forbids(self, row: int, order: Candidate) -> bool:
        """`row` is the actor's in the world."""
        if order.action in (Action.DECLARE_WAR, Action.DISBAND):
            return True
        if order.action == Action.UPGRADE:
            return self.overspends(upgrade_price(self.rules, self.world, self.world.units[row]))
        if order.action in FOR_A_UNIT:
            unit = self.world.units[row]
            return any(rash(unit, order) for rash in (self.deserts, self.strays, self.risks, self.strands))
        if order.action == Action.BUILD:
            town = self.world.cities[row]
            return self.misbuilds(town, order.target) or (
                self.wastes(town, order.target)
                and not (self.defends(town, order.target) and not garrison(self.rules, self.world, town.tile))
            )
        if order.action == Action.BUY:
            town = self.world.cities[row]
            cost = price(self.rules, self.world, town, town.product)
            return self.overspends(cost) and not self.defends(town, town.product)
        return order.action == Action.RATES and self.drains(order)

    def deserts(self, unit: Unit, order: Candidate) -> bool:
        """A city's best defender stays, and does not sally: it could lose."""
        rules, world = self.rules, self.world
        stays = order.action in AT_ONCE or (order.action in RESTING and order.target == unit.tile)
        if stays or world.tiles[unit.tile].city == NONE:
            return False
        soldiers = garrison(rules, world, unit.tile)
        return (
            bool(soldiers) and max(soldiers, key=lambda one: defence_rating(rules, world, one)).id == unit.id
        )

    def strays(self, unit: Unit, order: Candidate) -> bool:
        """One soldier at a time explores."""
        if order.action != Action.EXPLORE or not is_soldier(self.rules.unit_types[unit.type]):
            return False
        units = self.world.units[: self.world.status.unit_count]
        others = units[(units["owner"] == unit.owner) & (units["id"] != unit.id)]
        return any(
            other.action == Action.EXPLORE and is_soldier(self.rules.unit_types[other.type])
            for other in others
        )

    def risks(self, unit: Unit, order: Candidate) -> bool:
        fights = order.action in (Action.ATTACK, Action.CHASE)
        return fights and odds(self.rules, self.world, unit, order) < GOOD_ODDS

    def strands(self, unit: Unit, order: Candidate) -> bool:
        """A ship waits for those who are to board it, and nobody makes for one that is to sail."""

        def sails_off(ship: Unit, action: int, target: int, passenger: Unit) -> bool:
            return (
                passenger.tile != ship.tile
                and action != Action.IDLE
                and (action not in RESTING or target != ship.tile)
            )

        if order.action == Action.BOARD:
            ship = self.world.units[find_unit(self.world, order.target)]
            return sails_off(ship, ship.action, ship.target, unit)
        units = self.world.units[: self.world.status.unit_count]
        coming = units[(units["action"] == Action.BOARD) & (units["target"] == unit.id)]
        return order.action not in AT_ONCE and any(
            sails_off(unit, order.action, order.target, one) for one in coming
        )

    def defends(self, town: City, product: int) -> bool:
        """Whether a product is a soldier for a city with an armed enemy in sight within two steps."""
        rules, world = self.rules, self.world
        if product >= FIRST_BUILDING or not is_soldier(rules.unit_types[product]):
            return False
        near = rules.map.places[town.tile].near[:NEAR][rules.map.near_distance[:NEAR] <= 2]
        return any(
            tile != NONE and is_known_enemy(world, town.owner, tile) and armed_on(rules, world, tile) > 0
            for tile in near
        )

    def wastes(self, town: City, product: int) -> bool:
        return town.shield_stock - stock_after_change(self.rules, self.world, town, product) > TRIFLE

    def misbuilds(self, town: City, product: int) -> bool:
        """Settlers that the city or the empire cannot spare, a new Palace, or a building for a wonder."""
        if product == town.product:
            return False
        if product < FIRST_BUILDING:
            kind = self.rules.unit_types[product]
            return bool(town.citizens <= kind.citizens or (kind.founds and self.settlers() >= SETTLERS))
        begun = town.product >= FIRST_BUILDING and town.shield_stock > TRIFLE
        buildings = self.rules.buildings
        return bool(
            buildings[product - FIRST_BUILDING].palace
            or (begun and buildings[town.product - FIRST_BUILDING].great_wonder)
        )

    def settlers(self) -> int:
        """Ours, with those that are being built."""
        status, kinds = self.world.status, self.rules.unit_types[: self.rules.unit_type_count]
        units, cities = self.world.units[: status.unit_count], self.world.cities[: status.city_count]
        ours = [
            *units["type"][units["owner"] == status.seat],
            *cities["product"][cities["owner"] == status.seat],
        ]
        return int(np.isin(ours, np.flatnonzero(kinds["founds"])).sum())

    def drains(self, order: Candidate) -> bool:
        """Lower taxes must leave a treasury that lasts."""
        player = self.world.players[self.world.status.seat]
        return order.target < player.tax and player.gold + LASTING * income_at(self.world, order.target) < 0

    def overspends(self, cost: int) -> bool:
        """All of a turn's purchases together leave half the treasury."""
        return 2 * (self.world.players[self.world.status.seat].gold - cost) < self.gold
