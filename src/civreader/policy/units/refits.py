"""What a unit does in one of our cities: it is upgraded, moves its home there, or is disbanded."""

from civreader.jit import jit
from civreader.model.bonuses import unit_type_current
from civreader.model.movement import cargo_count
from civreader.model.refits import may_rehome, may_upgrade, upgrade_price
from civreader.policy.blackboard import Blackboard
from civreader.policy.cities.treasury import gold_price, reserve
from civreader.policy.cities.worth import upkeep_cost
from civreader.policy.defence import safety_gain
from civreader.policy.options import LAST_RESORT, consider, score_of
from civreader.policy.roles import (
    attack_of,
    defence_of,
    is_soldier,
    is_worker,
    own_city_at,
    pace_of,
    seaworthiness,
)
from civreader.policy.units.travel import go_home
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import Rules
from civreader.world.state import World

WORKERS_A_CITY = 2
PAYBACK = 20
"""The turns in which an upgrade must pay."""


@jit
def upgrade_gain(rules: Rules, world: World, board: Blackboard, city: int) -> float:
    unit, post = world.units[board.row], board.posts[city]
    old, new = (
        rules.unit_types[unit.type],
        rules.unit_types[unit_type_current(rules, world, unit.owner, unit.type)],
    )
    if old.works:
        return 0.3 * board.weights.worker * (pace_of(rules, new) - pace_of(rules, old))
    if old.sails:
        return 0.5 * board.weights.ferry * (seaworthiness(rules, new) - seaworthiness(rules, old))
    guarding = safety_gain(board, post, defence_of(new) * post.ground) - safety_gain(
        board, post, defence_of(old) * post.ground
    )
    fighting = board.campaign.aggression * (attack_of(new) - attack_of(old)) * (old.attack > old.defence)
    return max(guarding, fighting) if is_soldier(old) else 0.0


@jit
def is_surplus(rules: Rules, world: World, board: Blackboard) -> bool:
    """A ferry that a better could replace, or one of the newest among more workers than any land needs."""
    unit = world.units[board.row]
    kind, older = rules.unit_types[unit.type], 0
    if seaworthiness(rules, kind) == 1 and cargo_count(world, board.row) == 0:
        return (
            seaworthiness(rules, rules.unit_types[unit_type_current(rules, world, unit.owner, unit.type)])
            == 2
        )
    if not is_worker(kind) or unit.home == NONE or board.unit_count <= WORKERS_A_CITY * board.city_count:
        return False
    for index in board.units[: board.unit_count]:
        older += index < board.row and is_worker(rules.unit_types[world.units[index].type])
    paid_for = upkeep_cost(world, board, world.cities[unit.home], kind, True) > 0
    return paid_for and older > WORKERS_A_CITY * (board.city_count + 1)


@jit
def refit(rules: Rules, world: World, board: Blackboard) -> None:
    """After its other options have been considered, since a refit takes the place of the best."""
    unit = world.units[board.row]
    kind, city, best = rules.unit_types[unit.type], own_city_at(world, unit.tile), board.scores[0]
    surplus = board.count > 0 and is_surplus(rules, world, board)
    if surplus and city == NONE and not kind.sails:
        go_home(rules, world, board, min(best, 3) + 0.3)
    if city == NONE or board.count == 0:
        return
    if surplus:
        consider(rules, world, board, Action.DISBAND, 0, min(best, 3) + 0.5, 0)
    if may_upgrade(rules, world, board.row):
        cost, urgent = upgrade_price(rules, world, unit), board.posts[city].threatened
        left = world.players[unit.owner].gold - cost
        pays = PAYBACK * upgrade_gain(rules, world, board, city) > cost * gold_price(world, board)
        if left + board.income >= 0:
            wise = pays and (urgent or left >= reserve(board)) and board.options[0].action != Action.ATTACK
            consider(rules, world, board, Action.UPGRADE, 0, best + 1 if wise else LAST_RESORT, 0)
    settled = (
        unit.action in (Action.FORTIFY, Action.SENTRY) and unit.target == unit.tile == board.options[0].target
    )
    if settled and unit.home != NONE and board.options[0].action == unit.action and not kind.founds:
        upkeep = upkeep_cost(world, board, world.cities[unit.home], kind, True)
        if may_rehome(world, unit) and upkeep_cost(world, board, world.cities[city], kind, False) < upkeep:
            consider(rules, world, board, Action.REHOME, 0, best + 0.5, 0)
        elif (
            upkeep > 0
            and world.cities[city].garrison > kind.military
            and not board.alarmed
            and board.weights.conquest < 1
            and kind.attack <= kind.defence
        ):
            consider(rules, world, board, Action.DISBAND, 0, score_of(0.15 * upkeep), 0)
