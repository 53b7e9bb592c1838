"""Many episodes on the fast simulator, stepped by one call into compiled code."""

from typing import Annotated

from civreader.envs.menu import ROWS
from civreader.envs.observer import Sheet
from civreader.jit import jit
from civreader.jit.callbacks import call
from civreader.model.fog.view import look
from civreader.model.paths import forget_paths
from civreader.model.sandbox import Sandbox
from civreader.model.score import score_of
from civreader.model.turn import copy_world, decided, drop_lost_units
from civreader.rollout.records import Callback
from civreader.world.orders import Orders
from civreader.world.record import Array, Record
from civreader.world.rules import Rules
from civreader.world.state import World

GROUP = 32


class Lane(Record):
    """One episode. Each may have rules of its own, so it holds its steps bound to them."""

    advance: Callback
    play_turn: Callback
    fresh: bool
    """It has just begun, so it is only to be shown."""
    picks: Annotated[Array[int], ROWS]
    result: int
    """1 for a conquest, -1 for being conquered, else 0."""
    score: int
    opponent_score: int
    world: World
    known: World
    sheet: Sheet


class Group(Record):
    """The lanes that one thread steps in turn, and the memory that it works in."""

    count: int
    fill_sheet: Callback
    orders: Orders
    sandbox: Sandbox
    lanes: Annotated[Array[Lane], GROUP]


@jit
def take_picks(lane: Lane, orders: Orders) -> None:
    menu, orders.count = lane.sheet.menu, 0
    for row in range(menu.rows):
        if 0 < lane.picks[row] < menu.counts[row]:
            orders.given[orders.count] = menu.orders[row][lane.picks[row]]
            orders.count += 1


@jit
def note_standing(rules: Rules, lane: Lane) -> None:
    world, seat = lane.world, lane.world.status.seat
    lane.result = int(decided(world)) if world.players[seat].alive else -1
    lane.score, lane.opponent_score = score_of(rules, world, seat), 0
    for player in range(world.status.player_count):
        if player != seat and not world.players[player].barbarian:
            lane.opponent_score = max(lane.opponent_score, score_of(rules, world, player))


@jit
def advance(group: Group, lane: Lane, sandbox: Sandbox, rules: Rules, truth: Rules) -> None:
    """The turn is played by `truth`, and shown by `rules`."""
    if not lane.fresh:
        take_picks(lane, group.orders)
        copy_world(truth, sandbox.start, lane.world)
        copy_world(truth, sandbox.world, lane.world)
        forget_paths(sandbox.paths)
        for tile in range(truth.map.tile_count):
            sandbox.world.tiles[tile].known = lane.known.tiles[tile].known
        call(lane.play_turn, truth, sandbox, group.orders)
        drop_lost_units(sandbox.world)
        copy_world(truth, lane.world, sandbox.world)
        look(truth, lane.world, lane.known)
    lane.fresh = False
    note_standing(rules, lane)
    call(group.fill_sheet, rules, lane.known, lane.sheet)


@jit
def advance_all(group: Group) -> None:
    for index in range(group.count):
        call(group.lanes[index].advance, group, group.lanes[index], group.sandbox)
