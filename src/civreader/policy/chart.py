"""Draws the chart: the seas that our ships could sail, the sites for cities, and the work to be done."""

from civreader.jit import jit
from civreader.model.movement import can_stand
from civreader.model.sight import on_the_map
from civreader.model.tiles import may_found, natural_output
from civreader.model.work import job_gain
from civreader.policy.blackboard import MAX_LANDS, MAX_SEAS, Blackboard
from civreader.policy.fields import FAR, Field, clear, reach, spread_by_land, spread_by_sea, steps_to
from civreader.policy.roles import is_ferry, land_of, own_city_at, seaworthiness
from civreader.world.record import NONE
from civreader.world.rules import NEAR, Job, Output, Rules
from civreader.world.state import World

UNSEEN = 2.0
"""What an unknown tile is taken to add to a site."""


@jit
def pick_ferry(rules: Rules, world: World, board: Blackboard) -> int:
    """The type of our most seaworthy ferry; else the newest that we could build; else the rules' first."""
    ferry, best, techs = NONE, 0, world.players[world.status.seat].techs
    for index in board.units[: board.unit_count]:
        number = int(world.units[index].type)
        if seaworthiness(rules, rules.unit_types[number]) > best:
            ferry, best = number, seaworthiness(rules, rules.unit_types[number])
    for number in range(rules.unit_type_count if ferry == NONE else 0):
        kind = rules.unit_types[number]
        if kind.buildable and is_ferry(rules, kind) and (ferry == NONE or techs[max(kind.tech, 0)]):
            ferry = number
    return ferry


@jit
def is_navigable(rules: Rules, world: World, board: Blackboard, tile: int) -> bool:
    """Others' rivers and cities are not, nor their waters in peacetime."""
    square, seat, ferry = world.tiles[tile], world.status.seat, board.chart.ferry
    if square.owner != NONE and square.owner != seat:
        closed = rules.unit_types[ferry].military and world.players[seat].at_peace >> square.owner & 1 != 0
        board.chart.has_closed_water |= closed and square.continent < 0
        if closed or square.continent > 0:
            return False
    return square.city == own_city_at(world, tile) and can_stand(rules, world, ferry, tile)


@jit
def flood(rules: Rules, world: World, board: Blackboard, start: int, sea: int) -> None:
    chart, seas, done = board.chart, board.chart.seas, board.chart.seas.count
    reach(seas, start, sea - 1)
    while done < seas.count:
        water, done = seas.reached[done], done + 1
        for tile in rules.map.places[water].neighbours:
            if tile == NONE or seas.marks[tile]:
                continue
            if not on_the_map(world, tile):
                chart.open_seas |= int(world.tiles[water].continent < 0) << sea
                continue
            land_of(world, board, tile).shores |= 1 << sea
            if is_navigable(rules, world, board, tile):
                reach(seas, tile, sea - 1)


@jit
def draw_seas(rules: Rules, world: World, board: Blackboard) -> None:
    """From each of our ports and ships."""
    chart, count = board.chart, 0
    clear(chart.seas)
    chart.has_closed_water = False
    chart.ferry, chart.open_seas = pick_ferry(rules, world, board), 0
    for place in range(board.city_count + board.unit_count if chart.ferry != NONE else 0):
        if place < board.city_count:
            tile = world.cities[board.cities[place]].tile
        else:
            tile = world.units[board.units[place - board.city_count]].tile
        afloat = place < board.city_count or world.tiles[tile].continent < 0
        if (
            afloat
            and not chart.seas.marks[tile]
            and count < MAX_SEAS
            and can_stand(rules, world, chart.ferry, tile)
        ):
            count += 1
            flood(rules, world, board, tile, count)
    clear(chart.crossings)
    for city in board.cities[: board.city_count]:
        if chart.seas.marks[world.cities[city].tile]:
            reach(chart.crossings, world.cities[city].tile, 0)
    spread_by_sea(rules, world, chart.crossings, chart.seas, chart.ferry, int(board.weights.crossing))


@jit
def promise(rules: Rules, world: World, tile: int) -> float:
    """What a citizen would net from a tile once it is improved."""
    terrain = rules.terrains[world.tiles[tile].terrain]
    food = natural_output(rules, world, tile, Output.FOOD, 0) + 0.7 * (
        terrain.irrigation_food + terrain.ocean
    )
    shields = natural_output(rules, world, tile, Output.SHIELD, 0) + 0.3 * terrain.mining_shields
    trade = natural_output(rules, world, tile, Output.TRADE, 0) + terrain.road_percent[Output.TRADE] / 100
    return max(3 * (food - rules.food_per_citizen) + 2 * shields + trade + 2, 0)


@jit
def first_food(rules: Rules, world: World, centre: int) -> float:
    """What a site would have to spare with two citizens, and no work done on the land."""
    first, second = 0.0, 0.0
    for tile in rules.map.places[centre].near[1 : rules.map.city_tiles]:
        if tile != NONE and on_the_map(world, tile):
            food = min(natural_output(rules, world, tile, Output.FOOD, 0), rules.food_per_citizen + 0.5)
            first, second = max(first, food), max(second, min(first, food))
    watered = rules.terrains[world.tiles[centre].terrain].irrigation_food
    own = min(
        max(natural_output(rules, world, centre, Output.FOOD, watered), 1), rules.food_per_citizen + 0.5
    )
    return own + first + second - 2 * rules.food_per_citizen


@jit
def site_worth(rules: Rules, world: World, board: Blackboard, centre: int) -> float:
    weights, seat = board.weights, world.status.seat
    hinterland, blocked, coastal = 0.0, 0, False
    for index in range(1, rules.map.city_tiles):
        tile = rules.map.places[centre].near[index]
        if tile == NONE:
            continue
        square = world.tiles[tile]
        if not on_the_map(world, tile):
            hinterland += UNSEEN
        elif square.owner == NONE or square.owner == seat:
            if board.chart.promises[tile] == 0:
                board.chart.promises[tile] = promise(rules, world, tile) + 0.001
            hinterland += board.chart.promises[tile] / (1 + square.crowding)
            coastal |= square.continent < 0 and rules.map.near_distance[index] == 1
            near = rules.map.near_distance[index] < rules.city_spacing
            blocked += near and square.continent > 0 and square.too_close == 0
    worth = world.tiles[centre].site_value + weights.hinterland * hinterland + weights.coast * coastal
    if board.city_count == 0:
        worth += weights.larder * first_food(rules, world, centre)
    return worth - weights.crowding * world.tiles[centre].crowding - weights.packing * blocked


@jit
def landing_near(rules: Rules, world: World, board: Blackboard, site: int, voyages: Field) -> int:
    """Of the water beside a site that our ships could sail, the first that some voyages reach; or `NONE`."""
    best = NONE
    for tile in rules.map.places[site].neighbours:
        afloat = tile != NONE and board.chart.seas.marks[tile] != 0 and world.tiles[tile].continent < 0
        if afloat and (best == NONE or steps_to(voyages, tile) < steps_to(voyages, best)):
            best = int(tile)
    return best


@jit
def is_doubtful(rules: Rules, world: World, site: int) -> bool:
    """Whether a border beside a site may be that of an unseen city, too close for another."""
    bordered, blind = False, False
    for index in range(1, NEAR):
        tile = rules.map.places[site].near[index]
        if tile != NONE and rules.map.near_distance[index] < rules.city_spacing:
            owner = world.tiles[tile].owner
            bordered |= rules.map.near_distance[index] == 1 and owner != NONE and owner != world.status.seat
            blind |= not on_the_map(world, tile)
    return bordered and blind


@jit
def add_site(rules: Rules, world: World, board: Blackboard, tile: int) -> None:
    """A fair site that can be reached counts as room, unless one that was counted would rule it out."""
    chart = board.chart
    site, remote = chart.sites[chart.site_count], steps_to(chart.home, tile) == FAR
    site.tile, site.worth = tile, site_worth(rules, world, board, tile)
    site.landing = landing_near(rules, world, board, tile, chart.crossings) if remote else NONE
    site.handy = site.landing != NONE and steps_to(chart.crossings, site.landing) != FAR
    chart.site_count += 1
    fair = site.worth >= board.weights.fair_site + board.weights.voyage * remote
    if fair and not chart.blocked[tile] and (site.handy or not remote):
        chart.overseas += remote
        chart.seas_to_sites |= 1 << chart.seas.marks[site.landing] if remote else 0
        chart.room += not remote
        land_of(world, board, tile).room += not remote
        for index in range(NEAR):
            other = rules.map.places[tile].near[index]
            if other != NONE and rules.map.near_distance[index] < rules.city_spacing:
                chart.blocked[other] = True


@jit
def draw_land(rules: Rules, world: World, board: Blackboard, tile: int) -> None:
    land, square = land_of(world, board, tile), world.tiles[tile]
    board.chart.terrains[square.terrain] += 1
    if square.worked_by != NONE and world.cities[square.worked_by].owner == world.status.seat:
        improvable = job_gain(rules, world, Job.IRRIGATE, tile) + job_gain(rules, world, Job.MINE, tile) > 0
        land.backlog += int(improvable) + int(job_gain(rules, world, Job.ROAD, tile) > 1)
    if square.owner == NONE or square.owner == world.status.seat:
        for other in rules.map.places[tile].neighbours:
            if other != NONE and not on_the_map(world, other):
                land.unexplored = True
                land.open |= steps_to(board.chart.home, tile) != FAR
    if may_found(rules, world, world.status.seat, tile) and not is_doubtful(rules, world, tile):
        add_site(rules, world, board, tile)


@jit
def draw_chart(rules: Rules, world: World, board: Blackboard) -> None:
    chart = board.chart
    chart.turn, chart.cities, chart.site_count, chart.overseas = world.status.turn, board.city_count, 0, 0
    chart.room = chart.seas_to_sites = 0
    for number in range(MAX_LANDS):
        land = board.lands[number]
        land.room = land.backlog = land.shores = 0
        land.unexplored = land.open = False
    for tile in range(rules.map.tile_count):
        chart.blocked[tile] = False
    for government in range(rules.government_count):
        chart.governments[government] = 0
    for terrain in range(rules.terrain_count):
        chart.terrains[terrain] = 0
    draw_seas(rules, world, board)
    clear(chart.home)
    for city in board.cities[: board.city_count]:
        reach(chart.home, world.cities[city].tile, 0)
    spread_by_land(rules, world, chart.home, int(board.weights.walk), False)
    for tile in range(rules.map.tile_count):
        if world.tiles[tile].continent > 0 and on_the_map(world, tile):
            draw_land(rules, world, board, tile)
