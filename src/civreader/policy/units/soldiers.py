"""What a soldier may do: guard, strike a neighbour, heal, join the campaign, or look for the enemy."""

from civreader.actions.labels import Label, label_if
from civreader.jit import jit
from civreader.model.combat import may_attack, win_chance
from civreader.model.ratings import attack_rating, defence_rating, power_beside
from civreader.model.sight import in_sight
from civreader.policy.blackboard import Blackboard
from civreader.policy.campaign import WARLIKE, is_enough, resistance
from civreader.policy.conditions import GOOD_ODDS
from civreader.policy.defence import count_guards
from civreader.policy.fields import steps_to
from civreader.policy.options import LAST_RESORT, consider, score_of
from civreader.policy.roles import land_of, pace_of
from civreader.policy.units.guards import guard
from civreader.policy.units.scouting import hunt, scout
from civreader.policy.units.sieges import join_campaign
from civreader.policy.units.travel import stay
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import NEAR, Rules
from civreader.world.state import World

OPEN_CITY = 200.0
"""The gain of walking into an enemy city."""


@jit
def spoils(rules: Rules, world: World, tile: int) -> float:
    """The shields that would die with a tile's defender, citizens included."""
    total, index = 0.0, world.tiles[tile].first_unit
    while index != NONE:
        kind = rules.unit_types[world.units[index].type]
        total = kind.cost + 30 * kind.citizens + total * rules.kill_stack
        index = world.units[index].next_unit
    return total


@jit
def strike(rules: Rules, world: World, board: Blackboard, most: int) -> None:
    """Within so many steps: take an empty city, storm a weak one, or attack in the open if the odds pay."""
    unit, weights, campaign = world.units[board.row], board.weights, board.campaign
    for near in range(1, NEAR):
        tile, steps = rules.map.places[unit.tile].near[near], rules.map.near_distance[near]
        if rules.map.near_sq[near] > 2 * most * most:
            break
        if tile == NONE or steps > most:
            continue
        square = world.tiles[tile]
        if (square.city == NONE and square.first_unit == NONE) or not in_sight(world, tile):
            continue
        apart = (
            steps > 1
            and square.continent != world.tiles[unit.tile].continent
            and not rules.unit_types[unit.type].flies
        )
        if apart or not may_attack(rules, world, unit, tile):
            continue
        if square.city != NONE and square.first_unit != NONE:
            if steps == 1 and is_enough(
                board,
                power_beside(rules, world, unit.owner, tile)
                * campaign.needed
                / resistance(rules, world, board, square.city),
                weights.storm,
            ):
                consider(
                    rules,
                    world,
                    board,
                    Action.ATTACK,
                    tile,
                    score_of(weights.campaign * campaign.aggression) + 1.5,
                    0,
                )
            continue
        moves = unit.moves if steps == 1 else rules.single_move
        odds = win_chance(rules, world, unit, tile, moves)
        gain = OPEN_CITY
        if square.city == NONE:
            # A blow that fails still wounds, for a comrade to finish.
            others = max(
                power_beside(rules, world, unit.owner, tile) - attack_rating(rules, unit) * (steps == 1), 0
            )
            backing = min(
                weights.comrades
                * others
                / (defence_rating(rules, world, world.units[square.first_unit]) + 0.1),
                1,
            )
            gain = (odds + (1 - odds) * backing * odds**0.5) * weights.prey * spoils(rules, world, tile)
            blocks = steps_to(campaign.march, tile) < steps_to(campaign.march, unit.tile) and is_enough(
                board, campaign.total, weights.march
            )
            gain += blocks * weights.breakthrough * odds**0.5 * min(campaign.total / campaign.needed, 8) / 4
            gain -= (1 - odds) * rules.unit_types[unit.type].cost
        turns = max(steps - pace_of(rules, rules.unit_types[unit.type]), 0)
        score = score_of(gain) - 1.5 * turns - 0.1 * steps if gain > 0 else LAST_RESORT
        consider(
            rules, world, board, Action.ATTACK, tile, score, label_if(Label.GOOD_ODDS, odds >= GOOD_ODDS)
        )


@jit
def soldier(rules: Rules, world: World, board: Blackboard) -> None:
    unit, campaign, weights = world.units[board.row], board.campaign, board.weights
    kind, land = rules.unit_types[unit.type], land_of(world, board, unit.tile)
    zeal = weights.campaign * max(campaign.aggression, 0.1)
    count_guards(rules, world, board, board.row)
    guard(rules, world, board)
    if unit.hp < weights.fitness * kind.hp and unit.hp < kind.hp and unit.ship == NONE:
        stay(rules, world, board, score_of(weights.rest * zeal) - 9 * (world.tiles[unit.tile].city != NONE))
    strike(rules, world, board, 1 if unit.ship != NONE else 1 + pace_of(rules, kind))
    if campaign.target != NONE and kind.attack > 0:
        join_campaign(rules, world, board)
    elif campaign.foes and (weights.conquest >= 1 or campaign.aggression >= WARLIKE):
        hunt(rules, world, board, score_of(zeal))
        scout(rules, world, board, score_of(zeal) - 1)
    if land.unexplored and (board.scouts == 0 or unit.action == Action.EXPLORE):
        consider(rules, world, board, Action.EXPLORE, NONE, score_of(weights.scout), 0)
    stay(rules, world, board, score_of(0.0))
