"""How much danger our cities are in, and what more defence would gain."""

from civreader.jit import jit
from civreader.model.effects import unit_bonus
from civreader.model.production import native
from civreader.model.ratings import attack_rating
from civreader.model.sight import city_known
from civreader.policy.blackboard import Blackboard, Post
from civreader.policy.roles import guard_strength, is_soldier, own_city_at, pace_of
from civreader.world.geometry import distance
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import Effect, Rules
from civreader.world.state import Unit, World

FRONTIER = 9
"""An enemy city within so many steps exposes one of ours."""


@jit
def ground_at(rules: Rules, world: World, tile: int) -> float:
    """What terrain, walls and digging in make of a defender's strength in a city, against a soldier."""
    owner, attacker = world.cities[world.tiles[tile].city].owner, max(rules.worker, 0)
    walls = unit_bonus(rules, world, Effect.DEFEND_BONUS, owner, tile, attacker)
    return 1.5 * (1 + rules.terrains[world.tiles[tile].terrain].defence_percent / 100) * (1 + walls / 100)


@jit
def attack_coming(rules: Rules, world: World, board: Blackboard, tile: int) -> float:
    """Of the enemies in sight: all of each that is two turns from a city, and half a little further off."""
    total = 0.0
    for index in board.enemies[: board.enemy_count]:
        unit = world.units[index]
        kind, steps = rules.unit_types[unit.type], distance(rules.map, unit.tile, tile)
        if kind.conquers and world.tiles[unit.tile].continent == world.tiles[tile].continent:
            reach = 2 * pace_of(rules, kind)
            total += attack_rating(rules, unit) * (1 if steps <= reach else 0.5 if steps <= reach + 2 else 0)
        elif kind.sails and kind.capacity and steps <= 3:
            total += 0.5 * kind.capacity
    return total


@jit
def exposure_of(rules: Rules, world: World, tile: int) -> float:
    """From 1 beside an enemy's city, down to 0."""
    ours, most = world.players[world.status.seat], 0.0
    for city in range(world.status.city_count):
        town = world.cities[city]
        unsafe = town.owner != NONE and (
            ours.enemies >> town.owner & 1 or ours.ceasefire_ends[town.owner] > 0
        )
        if unsafe and city_known(world, town):
            nearness = min((FRONTIER + 1 - distance(rules.map, tile, town.tile)) / (FRONTIER - 3), 1)
            by_land = world.tiles[town.tile].continent == world.tiles[tile].continent
            most = max(
                most, nearness * (1 if by_land else 0.4) * (1 if ours.enemies >> town.owner & 1 else 0.5)
            )
    return most


@jit
def assess(rules: Rules, world: World, board: Blackboard, city: int, usual: float) -> None:
    """`usual` is the attack of a soldier of these times."""
    post, town, weights = board.posts[city], world.cities[city], board.weights
    coming = attack_coming(rules, world, board, town.tile)
    post.threatened, post.ground = coming > 0, ground_at(rules, world, town.tile)
    post.danger = max(coming, usual if coming == 0 else 1)
    likely = weights.calm * min(world.status.turn / 50, 2) + weights.exposure * exposure_of(
        rules, world, town.tile
    )
    post.stake = weights.stake * (town.citizens + 2) * (1 if post.threatened else likely)
    board.alarmed |= post.threatened


@jit
def risk(board: Blackboard, post: Post, held: float) -> float:
    """The chance that a city so held would fall."""
    return post.danger**2 / (post.danger**2 + (board.weights.solidity * held) ** 2)


@jit
def safety_gain(board: Blackboard, post: Post, more: float) -> float:
    return post.stake * (risk(board, post, post.held) - risk(board, post, post.held + more))


@jit
def post_of(world: World, unit: Unit) -> int:
    """The city that a soldier guards or is on its way to guard, or `NONE`."""
    if unit.action == Action.FORTIFY or unit.action == Action.SENTRY:
        return own_city_at(world, unit.target)
    return own_city_at(world, unit.tile) if unit.action == Action.IDLE and unit.ship == NONE else NONE


@jit
def count_guards(rules: Rules, world: World, board: Blackboard, without: int) -> None:
    """Fill in each post's guards, but for one unit. One that is still far off is no help against a threat."""
    board.loose = 0
    for city in board.cities[: board.city_count]:
        board.posts[city].held = board.posts[city].soldiers = 0
    for index in board.units[: board.unit_count]:
        unit = world.units[index]
        if index != without and unit.owner != NONE and is_soldier(rules.unit_types[unit.type]):
            city = post_of(world, unit)
            board.loose += (
                city == NONE
                and unit.action in (Action.IDLE, Action.FORTIFY, Action.SENTRY)
                and unit.ship == NONE
            )
            if city != NONE:
                post = board.posts[city]
                if not post.threatened or distance(rules.map, unit.tile, world.cities[city].tile) <= 1:
                    post.held += guard_strength(rules, unit) * post.ground
                    post.soldiers += 1


@jit
def peril(rules: Rules, world: World, board: Blackboard, tile: int) -> float:
    """The strongest attack that could hit a tile next turn."""
    most = 0.0
    for index in board.enemies[: board.enemy_count]:
        unit = world.units[index]
        kind = rules.unit_types[unit.type]
        near = distance(rules.map, unit.tile, tile) <= (1 if kind.sails else pace_of(rules, kind))
        if near and native(rules, world, unit.type, tile):
            most = max(most, attack_rating(rules, unit))
    return most
