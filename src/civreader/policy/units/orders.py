"""Which units decide this turn, and by which rules."""

from civreader.actions.unit_labels import nearest_enemy
from civreader.jit import jit
from civreader.policy.blackboard import Attention, Blackboard
from civreader.policy.campaign import is_attacker, is_enough
from civreader.policy.defence import peril
from civreader.policy.options import consider, is_due, score_of
from civreader.policy.roles import is_soldier
from civreader.policy.units.aircraft import aircraft
from civreader.policy.units.refits import refit
from civreader.policy.units.settlers import join, settle
from civreader.policy.units.ships import ship
from civreader.policy.units.soldiers import soldier
from civreader.policy.units.specialists import specialist, visit_hut
from civreader.policy.units.travel import go_home, stay
from civreader.policy.units.workers import improve, is_working
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import Rules
from civreader.world.state import World

REVIEW = 4
FLEEING = 3.5


@jit
def must_decide(rules: Rules, world: World, board: Blackboard) -> bool:
    unit = world.units[board.row]
    kind = rules.unit_types[unit.type]
    if unit.action == Action.IDLE or board.attention != Attention.USUAL:
        return unit.action == Action.IDLE or board.attention == Attention.ALL
    if kind.sails and unit.action == Action.EXPLORE:
        return is_due(world, board, unit.id, 2, unit.action)
    if (
        kind.sails
        or kind.flies
        or unit.ship != NONE
        or (kind.founds and unit.action != Action.FOUND and not is_working(world, board))
    ):
        return True
    if is_soldier(kind):
        campaign = board.campaign
        roused = board.weights.conquest >= 1 or is_enough(board, campaign.total, 0.6 * board.weights.march)
        marching = campaign.foes != 0 and roused and is_attacker(rules, world, board, unit)
        near = board.alarmed and nearest_enemy(rules, world, unit.owner, unit.tile, 4) != NONE
        return marching or near or is_due(world, board, unit.id, REVIEW, unit.action)
    if peril(rules, world, board, unit.tile) > 0:
        return True
    every = 1_000 if is_working(world, board) else 2 if board.city_count else 1
    return is_due(world, board, unit.id, every, unit.action)


@jit
def civilian(rules: Rules, world: World, board: Blackboard) -> None:
    """Settlers that have no site work the land meanwhile."""
    unit = world.units[board.row]
    kind = rules.unit_types[unit.type]
    if kind.founds:
        settle(rules, world, board)
    if kind.works and (board.count == 0 or board.scores[0] < 1):
        improve(rules, world, board)
    if kind.joins and (board.count == 0 or board.scores[0] < 2):
        join(rules, world, board)
    if not kind.founds:
        # Freeciv's own workers also clean up pollution, and farm.
        consider(rules, world, board, Action.AUTO_SETTLE, NONE, score_of(0.05 * (unit.ship == NONE)), 0)
        visit_hut(rules, world, board, 1.5)
    fleeing = peril(rules, world, board, unit.tile) > 1 and not kind.founds
    go_home(rules, world, board, FLEEING if fleeing else score_of(0.01))
    stay(rules, world, board, score_of(0.0))


@jit
def choose_order(rules: Rules, world: World, board: Blackboard) -> None:
    if not must_decide(rules, world, board):
        return
    kind = rules.unit_types[world.units[board.row].type]
    if kind.flies:
        aircraft(rules, world, board)
    elif kind.sails:
        ship(rules, world, board)
    elif kind.founds or kind.works:
        civilian(rules, world, board)
    elif kind.military:
        soldier(rules, world, board)
    else:
        specialist(rules, world, board)
    refit(rules, world, board)
