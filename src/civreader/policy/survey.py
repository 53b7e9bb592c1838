"""Takes stock as a turn begins, by what the seat knows."""

from civreader.jit import jit
from civreader.model.effects import bonus
from civreader.model.sight import in_sight
from civreader.policy.blackboard import MAX_LANDS, Blackboard
from civreader.policy.campaign import plan_campaign, take_stance
from civreader.policy.chart import draw_chart
from civreader.policy.defence import assess
from civreader.policy.fields import clear
from civreader.policy.roles import best_soldier, is_ferry, is_worker, land_of, pace_of
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import Effect, Output, Rules
from civreader.world.state import World

CHART_TURNS = 4


@jit
def list_cities(world: World, board: Blackboard) -> None:
    board.city_count = board.income = 0
    for city in range(world.status.city_count):
        town = world.cities[city]
        if town.owner == world.status.seat:
            board.cities[board.city_count] = city
            board.city_count += 1
            board.income += town.surplus[Output.GOLD]
            land_of(world, board, town.tile).cities += 1


@jit
def list_units(rules: Rules, world: World, board: Blackboard) -> None:
    seat = world.status.seat
    board.unit_count = board.enemy_count = board.ferries = board.emigrants = board.scouts = 0
    for index in range(world.status.unit_count):
        unit = world.units[index]
        kind = rules.unit_types[unit.type]
        if unit.owner == seat:
            board.units[board.unit_count] = index
            board.unit_count += 1
            land = land_of(world, board, unit.tile)
            unplaced = kind.founds and unit.action not in (Action.FOUND, Action.IDLE, Action.GO)
            land.settlers += kind.founds
            land.unplaced += unplaced
            board.emigrants += unplaced or (kind.founds and unit.ship != NONE)
            land.workers += is_worker(kind) * pace_of(rules, kind)
            board.ferries += is_ferry(rules, kind)
            board.scouts += not kind.sails and (kind.explores or unit.action == Action.EXPLORE)
        elif unit.owner != NONE and world.players[seat].enemies >> unit.owner & 1 and kind.fights:
            board.enemies[board.enemy_count] = index
            board.enemy_count += (
                in_sight(world, unit.tile) and world.tiles[unit.tile].city == NONE and unit.ship == NONE
            )


@jit
def survey(rules: Rules, world: World, board: Blackboard, afresh: bool) -> None:
    """`afresh` says that the blackboard holds nothing of this game's last turn."""
    for number in range(MAX_LANDS):
        land = board.lands[number]
        land.cities = land.settlers = land.unplaced = land.workers = 0
    list_cities(world, board)
    list_units(rules, world, board)
    chart = board.chart
    if afresh:
        clear(board.campaign.march)
        for tile in range(rules.map.tile_count):
            chart.promises[tile] = 0
    if (
        afresh
        or chart.cities != board.city_count
        or world.status.turn >= chart.turn + CHART_TURNS
        or chart.cities == 0
    ):
        draw_chart(rules, world, board)
    for player in range(world.status.player_count):
        board.armour[player] = best_soldier(rules, world, player, False)
    board.alarmed, usual = False, (1 + best_soldier(rules, world, world.status.seat, True)) / 2
    for city in board.cities[: board.city_count]:
        assess(rules, world, board, city, max(usual, board.armour[world.status.seat]))
        board.held_down = (
            bonus(
                rules,
                world,
                Effect.OUTPUT_PENALTY_TILE,
                Output.FOOD,
                world.status.seat,
                city,
                world.cities[city].tile,
                NONE,
            )
            > 0
        )
    take_stance(rules, world, board)
    plan_campaign(rules, world, board)
