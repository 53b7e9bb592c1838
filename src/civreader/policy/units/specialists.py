"""Explorers, diplomats and caravans."""

from civreader.actions.labels import Label, label_if
from civreader.jit import jit
from civreader.model.sight import city_known, on_the_map
from civreader.model.trade import may_trade, route_value
from civreader.model.visits import may_help_wonder, may_open_embassy
from civreader.policy.blackboard import Blackboard
from civreader.policy.options import consider, score_of
from civreader.policy.roles import land_of
from civreader.policy.units.scouting import scout
from civreader.policy.units.travel import go_home, going_on, stay
from civreader.world.geometry import distance
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import NEAR, Rules
from civreader.world.state import World


@jit
def visit_hut(rules: Rules, world: World, board: Blackboard, score: float) -> None:
    """The nearest on its continent."""
    unit = world.units[board.row]
    for near in range(1, NEAR if rules.unit_types[unit.type].enters_huts else 0):
        tile = rules.map.places[unit.tile].near[near]
        if tile == NONE or not world.tiles[tile].extras & rules.huts or not on_the_map(world, tile):
            continue
        if world.tiles[tile].continent == world.tiles[unit.tile].continent:
            steps = rules.map.near_distance[near]
            consider(rules, world, board, Action.GO, tile, score - 0.4 * steps, label_if(Label.HUT, True))
            return


@jit
def visit_cities(rules: Rules, world: World, board: Blackboard) -> None:
    """Help a wonder, open a trade route with a city that is no enemy's, or open an embassy."""
    unit, enemies = world.units[board.row], world.players[world.status.seat].enemies
    for city in range(world.status.city_count):
        town = world.cities[city]
        ashore = world.tiles[town.tile].continent == world.tiles[unit.tile].continent
        if town.owner == NONE or not ashore or not city_known(world, town):
            continue
        action, gain = Action.IDLE.value, 0.0
        if town.owner == unit.owner and may_help_wonder(rules, world, unit, city):
            action, gain = Action.HELP_WONDER.value, 10.0
        elif not enemies >> town.owner & 1 and may_trade(rules, world, unit, city):
            action, gain = Action.TRADE_ROUTE.value, 3 + 2.0 * route_value(rules, world, unit.home, city)
        elif may_open_embassy(rules, world, unit, city) and board.weights.conquest < 1:
            action, gain = Action.EMBASSY.value, 2 * board.weights.embassy
        if gain > 0:
            score = score_of(gain) - distance(rules.map, unit.tile, town.tile) / 12
            consider(
                rules, world, board, action, town.tile, score + 0.3 * going_on(unit, action, town.tile), 0
            )


@jit
def specialist(rules: Rules, world: World, board: Blackboard) -> None:
    """With no errand it explores while there is land to see, and in a war it looks for the enemy."""
    unit, campaign = world.units[board.row], board.campaign
    kind = rules.unit_types[unit.type]
    if unit.ship == NONE or world.tiles[unit.tile].continent > 0:
        visit_cities(rules, world, board)
        if not (kind.trades or kind.helps_wonders):
            visit_hut(rules, world, board, 3.0)
            if campaign.foes and board.weights.conquest >= 1:
                scout(rules, world, board, 1.2)
            if land_of(world, board, unit.tile).unexplored:
                consider(rules, world, board, Action.EXPLORE, NONE, 1.0, 0)
        go_home(rules, world, board, -2.0)
    stay(rules, world, board, -3.0)
