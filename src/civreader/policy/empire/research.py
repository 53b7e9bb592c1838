"""What to research: the first step towards the tech that gains the most for all that it still costs."""

import math

from civreader.jit import jit
from civreader.model.effects import holds
from civreader.model.research import may_research, tech_cost
from civreader.policy.blackboard import Blackboard
from civreader.policy.cities.buildings import building_gain, gain_in
from civreader.policy.defence import count_guards
from civreader.policy.empire.government import government_worth
from civreader.policy.options import LAST_RESORT, consider, score_of
from civreader.policy.roles import (
    attack_of,
    best_soldier,
    defence_of,
    is_worker,
    land_of,
    mobility,
    pace_of,
    seaworthiness,
)
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import FIRST_BUILDING, Job, Need, Rules, Span, UnitType
from civreader.world.state import World

REACH = 7
"""No goal is looked at that is more techs away."""


@jit
def missing_tech(rules: Rules, world: World, board: Blackboard, needs: Span, city: int) -> int:
    """The one tech within reach that some requirements lack, if the rest of them are met; else `NONE`."""
    seat, found, tile = world.status.seat, NONE, world.cities[city].tile
    for index in range(needs.first, needs.end):
        need = rules.requirements[index]
        if not holds(rules, world, need, seat, city, tile, max(rules.worker, 0)):
            if need.need != Need.TECH or not need.present or found != NONE or board.costs[need.value] == 0:
                return NONE
            found = need.value
    return found


@jit
def add_city_gains(rules: Rules, world: World, board: Blackboard, city: int, cities: float) -> None:
    """For the buildings and effects that each tech would bring to so many cities like this one."""
    weights = board.weights
    for building in range(rules.building_count):
        row = rules.buildings[building]
        if not (row.wonder or row.special or row.coinage or world.cities[city].buildings[building]):
            tech = missing_tech(rules, world, board, row.requirements, city)
            if tech != NONE:
                gain = building_gain(rules, world, board, city, building) - weights.interest * row.cost
                board.gains[tech] += cities * weights.building_share * max(gain, 0)
    for tech in range(rules.tech_count):
        if board.costs[tech]:
            board.gains[tech] += cities * max(gain_in(rules, world, board, city, NONE, tech, True), 0)


@jit
def punch(rules: Rules, board: Blackboard, kind: UnitType) -> float:
    """What an attacker is worth for each shield."""
    weights = board.weights
    return math.pow(attack_of(kind), weights.strength) * mobility(rules, board, kind) / (kind.cost + 10)


@jit
def add_unit_gains(rules: Rules, world: World, board: Blackboard, cities: float) -> None:
    """For a better defender or attacker, a first or faster worker, and a first or ocean-going ferry."""
    seat, weights = world.status.seat, board.weights
    owner, armour = world.players[seat], best_soldier(rules, world, seat, False)
    best_punch, work, sail, room = 0.01, 0, 0, 0
    for product in owner.products[: owner.product_count]:
        if product < FIRST_BUILDING:
            kind = rules.unit_types[product]
            best_punch = max(best_punch, punch(rules, board, kind) * kind.conquers)
            work = max(work, pace_of(rules, kind) * is_worker(kind))
            sail = max(sail, seaworthiness(rules, kind))
    stakes = 0.0
    for city in board.cities[: board.city_count]:
        room = max(room, land_of(world, board, world.cities[city].tile).room)
        stakes += min(board.posts[city].stake, 4)
    for number in range(rules.unit_type_count):
        kind = rules.unit_types[number]
        if not kind.buildable or kind.tech == NONE or board.costs[kind.tech] == 0 or kind.government != NONE:
            continue
        gain = 0.0
        if kind.conquers and not kind.flies:
            gain = weights.armour * stakes * min(max(defence_of(kind) / armour - 1, 0), 1)
            better = min(max(punch(rules, board, kind) / best_punch - 1, 0), 2)
            gain += weights.arms * cities * board.campaign.aggression * better
        elif is_worker(kind) and kind.citizens == 0:
            gain = 0.3 * weights.worker * cities * (pace_of(rules, kind) > work)
        elif seaworthiness(rules, kind) > sail:
            gain = weights.sail / (1 + room / 3) / (1 + sail)
        board.gains[kind.tech] += gain


@jit
def add_empire_gains(rules: Rules, world: World, board: Blackboard, cities: float) -> None:
    """For a better government, and for new jobs."""
    owner, city, best = world.players[world.status.seat], board.cities[0], 0.0
    for government in range(rules.government_count):
        if owner.may_govern[government] and government != rules.anarchy:
            best = max(best, government_worth(rules, world, board, government))
    for government in range(rules.government_count):
        tech = missing_tech(rules, world, board, rules.governments[government].requirements, city)
        if tech != NONE and not owner.may_govern[government]:
            gain = government_worth(rules, world, board, government) - best * (1 + board.weights.upheaval)
            board.gains[tech] += board.weights.government_share * cities * max(gain, 0)
    for extra in range(min(rules.extra_count, 63)):
        if rules.job_extras[Job.ROAD] >> extra & 1:
            tech = missing_tech(rules, world, board, rules.extras[extra].requirements, city)
            if tech != NONE:
                board.gains[tech] += cities


@jit
def list_gains(rules: Rules, world: World, board: Blackboard) -> None:
    """Fill in the cost and the gain of each unknown tech within reach; the others' cost is 0."""
    seat, unlocks, cities = world.status.seat, board.unlocks, board.city_count + 2.0
    for tech in range(rules.tech_count):
        missing = 0
        for step in unlocks.steps[unlocks.routes[tech].first : unlocks.routes[tech].end]:
            missing += not world.players[seat].techs[step]
        near = rules.techs[tech].valid and not world.players[seat].techs[tech] and missing <= REACH
        board.costs[tech] = tech_cost(rules, world, seat, tech) if near else 0
        board.gains[tech], board.merits[tech] = board.weights.tech * cities, 0
    if board.city_count:
        count_guards(rules, world, board, NONE)
        for place in (board.city_count // 4, 2 * board.city_count // 3):
            add_city_gains(rules, world, board, board.cities[place], cities / 2)
        add_empire_gains(rules, world, board, cities)
    add_unit_gains(rules, world, board, cities)


@jit
def choose_research(rules: Rules, world: World, board: Blackboard) -> None:
    """Bulbs are thrown away only under an instruction."""
    owner, unlocks = world.players[world.status.seat], board.unlocks
    if owner.researching != NONE and not owner.free_switch and owner.bulbs > 0:
        for tech in range(rules.tech_count if board.plan.actions >> Action.RESEARCH & 1 else 0):
            if may_research(rules, owner, tech):
                consider(
                    rules,
                    world,
                    board,
                    Action.RESEARCH,
                    tech,
                    8 * LAST_RESORT * (tech != owner.researching),
                    0,
                )
        return
    list_gains(rules, world, board)
    for goal in range(rules.tech_count):
        if board.costs[goal]:
            route, gain, cost = unlocks.steps[unlocks.routes[goal].first : unlocks.routes[goal].end], 0.0, 0
            for step in route:
                gain += board.gains[step] * (board.costs[step] > 0)
                cost += board.costs[step]
            for step in route:
                board.merits[step] = max(board.merits[step], gain / cost)
    for tech in range(rules.tech_count):
        if may_research(rules, owner, tech):
            # Of two steps on one route, the one that pays by itself comes first.
            own = 0.02 * score_of(board.gains[tech] / max(board.costs[tech], 1))
            consider(rules, world, board, Action.RESEARCH, tech, score_of(100 * board.merits[tech]) + own, 0)
