"""How the army gathers, advances and storms its target."""

from civreader.actions.labels import Label, label_if
from civreader.actions.unit_labels import nearest_enemy
from civreader.jit import jit
from civreader.model.combat import may_attack
from civreader.model.movement import can_stand, may_step
from civreader.model.ratings import attack_rating
from civreader.policy.blackboard import Blackboard
from civreader.policy.campaign import is_enough
from civreader.policy.defence import peril
from civreader.policy.fields import is_foreign, steps_to
from civreader.policy.options import consider, score_of
from civreader.policy.roles import guard_strength, land_of, pace_of
from civreader.policy.units.travel import embark, may_land, nearest_port, rest_action, stay
from civreader.world.geometry import distance
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import Rules
from civreader.world.state import World

BEST_CAMP = 2.0
"""A tile is not looked at if it would have to be worth more than this to win."""


@jit
def camp_worth(rules: Rules, world: World, board: Blackboard, tile: int) -> float:
    """Good ground, out of the enemy's reach, and with no comrade on it but one that would shield it."""
    square, ours, shielded = world.tiles[tile], guard_strength(rules, world.units[board.row]), False
    worth = rules.terrains[square.terrain].defence_percent / 100 + 0.25 * (square.extras & rules.rivers != 0)
    for index in board.units[: board.unit_count if square.city == NONE else 0]:
        other = world.units[index]
        if other.target == tile and other.action == Action.FORTIFY and index != board.row:
            worth -= board.weights.stacking
            shielded |= guard_strength(rules, other) > 1.4 * ours
    ours, theirs = ours * (1 + max(worth, 0)) * (1 + shielded), peril(rules, world, board, tile)
    worth += board.weights.escort * shielded
    return worth + (square.city != NONE) - board.weights.wariness * theirs**2 / (theirs**2 + ours**2 + 0.01)


@jit
def camp_by(rules: Rules, world: World, board: Blackboard, steps: int) -> int:
    """The best tile so many steps from the target, for how far it is; or `NONE`."""
    unit, best, best_worth = world.units[board.row], NONE, -1e9
    for tile in board.campaign.march.reached[: board.campaign.march.count]:
        if steps_to(board.campaign.march, tile) > steps:
            break
        if (
            steps_to(board.campaign.march, tile) == steps
            and BEST_CAMP - distance(rules.map, unit.tile, tile) > best_worth
            and not is_foreign(world, tile)
            and can_stand(rules, world, unit.type, tile)
        ):
            worth = camp_worth(rules, world, board, tile) - distance(rules.map, unit.tile, tile)
            if worth > best_worth:
                best, best_worth = tile, worth
    return best


@jit
def next_camp(rules: Rules, world: World, board: Blackboard, wanted: int) -> int:
    """Its own tile or one that it may step to, as near as can be to so many steps from the target."""
    unit, march = world.units[board.row], board.campaign.march
    best = unit.tile
    best_worth = camp_worth(rules, world, board, best) + 0.3 - 3 * abs(steps_to(march, best) - wanted)
    best_worth -= board.weights.sidestep * (steps_to(march, best) > wanted)
    for tile in rules.map.places[unit.tile].neighbours:
        if (
            tile != NONE
            and steps_to(march, tile) >= wanted
            and may_step(rules, world, unit, tile)
            and not is_foreign(world, tile)
        ):
            worth = camp_worth(rules, world, board, tile) - 3 * (steps_to(march, tile) - wanted)
            if worth > best_worth:
                best, best_worth = tile, worth
    return best


@jit
def is_outnumbered(rules: Rules, world: World, board: Blackboard) -> bool:
    """By the enemies in sight nearby, counting our attackers that are at hand."""
    tile, ours, theirs = world.units[board.row].tile, 0.0, 0.0
    for index in board.enemies[: board.enemy_count]:
        theirs += attack_rating(rules, world.units[index]) * (
            distance(rules.map, tile, world.units[index].tile) <= 3
        )
    for index in board.campaign.attackers[: board.campaign.count if theirs else 0]:
        ours += attack_rating(rules, world.units[index]) * (
            distance(rules.map, tile, world.units[index].tile) <= 1
        )
    return ours < board.weights.caution * theirs


@jit
def is_gathered(rules: Rules, world: World, board: Blackboard, steps: int) -> bool:
    """Whether enough attackers are within so many steps of the target."""
    campaign, strength = board.campaign, 0.0
    for index in campaign.attackers[: campaign.count]:
        strength += attack_rating(rules, world.units[index]) * (
            steps_to(campaign.march, world.units[index].tile) <= steps
        )
    return is_enough(board, strength, board.weights.close)


@jit
def besiege(rules: Rules, world: World, board: Blackboard, goal: int, score: float) -> None:
    """Wait for comrades where the enemy is stronger and short of the target, and attack together."""
    unit, campaign, weights = world.units[board.row], board.campaign, board.weights
    steps, pace = steps_to(campaign.march, unit.tile), pace_of(rules, rules.unit_types[unit.type])
    able, rally = may_attack(rules, world, unit, goal), max(int(weights.rally + 0.5), 2)
    if able and steps == 1 and is_enough(board, campaign.striking, weights.storm):
        consider(rules, world, board, Action.ATTACK, goal, score + 2, 0)
        return
    gathered = steps <= rally and is_gathered(rules, world, board, max(steps, 2) + pace - 1)
    if able and gathered and 1 < steps <= pace and is_enough(board, campaign.near, weights.charge):
        consider(rules, world, board, Action.ATTACK, goal, score + 0.5, 0)
        return
    wanted = 1 if gathered else min(steps, rally)
    wanted = steps if unit.ship == NONE and is_outnumbered(rules, world, board) else wanted
    # Paths take no account of units, so among the enemy it picks each step itself.
    beset = steps <= wanted + 1 or nearest_enemy(rules, world, unit.owner, unit.tile, 1) != NONE
    camp = (
        next_camp(rules, world, board, wanted)
        if beset and unit.ship == NONE
        else camp_by(rules, world, board, wanted)
    )
    if camp != NONE:
        consider(
            rules,
            world,
            board,
            rest_action(rules, world, unit, camp),
            camp,
            score,
            label_if(Label.TOWARD, True),
        )
    elif able:
        consider(rules, world, board, Action.ATTACK, goal, score, 0)


@jit
def join_campaign(rules: Rules, world: World, board: Blackboard) -> None:
    """Muster until the army is strong enough, and then march or sail. One that is past the muster goes on."""
    unit, campaign, weights = world.units[board.row], board.campaign, board.weights
    kind, goal, muster = rules.unit_types[unit.type], world.cities[campaign.target].tile, campaign.muster
    fitness = (
        min(attack_rating(rules, unit) / max(campaign.each, 0.1), 1)
        * min(kind.attack / max(kind.defence, 1), 1) ** 2
    )
    score = score_of(weights.campaign * campaign.aggression * fitness)
    at_war = world.players[unit.owner].enemies >> world.cities[campaign.target].owner & 1 != 0
    ashore = world.tiles[unit.tile].continent == world.tiles[goal].continent
    mustering = muster != NONE and world.tiles[muster].continent == world.tiles[unit.tile].continent
    past = mustering and steps_to(campaign.march, unit.tile) < steps_to(campaign.march, muster)
    ready = at_war and is_enough(board, campaign.total, weights.march * (0.6 if past else 1))
    if unit.ship != NONE and not may_land(rules, world, unit, goal):
        stay(rules, world, board, score + 3)
    elif unit.ship != NONE or (ashore and (ready or not mustering)):
        besiege(rules, world, board, goal, score)
    elif ready:
        seas = land_of(world, board, goal).shores
        embark(
            rules,
            world,
            board,
            seas,
            muster if mustering else nearest_port(rules, world, board, seas, goal),
            score,
        )
    elif mustering:
        consider(rules, world, board, rest_action(rules, world, unit, muster), muster, score - 1, 0)
