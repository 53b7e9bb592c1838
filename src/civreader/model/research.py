"""Bulbs and techs."""

from civreader.jit import jit
from civreader.model.bonuses import refresh_options, refresh_player_bonuses
from civreader.model.effects import player_bonus
from civreader.model.rng import roll
from civreader.world.record import NONE
from civreader.world.rules import Effect, Leakage, Rules
from civreader.world.state import Player, World


@jit
def may_research(rules: Rules, owner: Player, tech: int) -> bool:
    if owner.techs[tech] or not rules.techs[tech].valid:
        return False
    parents = rules.techs[tech].parents
    return owner.techs[parents[0]] and owner.techs[parents[1]] and owner.techs[parents[2]]


@jit
def leaked_share(rules: Rules, world: World, player: int, tech: int) -> float:
    """The share of a tech's cost that is saved because others know it."""
    counted, knowing = 0, 0
    for index in range(world.status.player_count):
        other = world.players[index]
        if other.alive and not (other.barbarian and rules.leakage == Leakage.CIVILISED):
            heard = rules.leakage != Leakage.EMBASSIES or world.players[player].embassies >> index & 1 != 0
            counted += 1
            knowing += int(heard and other.techs[tech] != 0)
    return min(knowing * rules.leak_percent / (100 * max(counted, 1)), 1.0)


@jit
def tech_upkeep(rules: Rules, world: World, player: int) -> int:
    """The bulbs that a player pays each turn to keep what it knows."""
    if rules.tech_upkeep_divider == 0:
        return 0
    owner, total = world.players[player], 0.0
    if rules.cost_by_count:
        total = rules.base_tech_cost * (owner.tech_count + 1) * (owner.tech_count + 2) / 2
    else:
        for tech in range(rules.tech_count):
            total += rules.techs[tech].cost if owner.techs[tech] else 0.0
    total *= player_bonus(rules, world, Effect.TECH_COST_FACTOR, player) + owner.science_cost / 100
    total = total * (rules.science_box / 100) / rules.tech_upkeep_divider
    total -= player_bonus(rules, world, Effect.TECH_UPKEEP_FREE, player)
    return int(max(total * owner.city_count if rules.tech_upkeep_per_city else total, 0.0))


@jit
def tech_cost(rules: Rules, world: World, player: int, tech: int) -> int:
    """In bulbs. With no tech named, the cost of a future tech."""
    owner = world.players[player]
    cost = float(rules.base_tech_cost * (owner.tech_count + 1))
    if tech != NONE and not rules.cost_by_count:
        cost = rules.techs[tech].cost
    cost *= player_bonus(rules, world, Effect.TECH_COST_FACTOR, player)
    if tech != NONE and rules.leakage != Leakage.NOBODY:
        cost -= cost * leaked_share(rules, world, player, tech)
    return max(int(cost * owner.science_cost / 100 * rules.science_box / 100), 1)


@jit
def random_tech(rules: Rules, world: World, player: int, teacher: int) -> int:
    """A tech that the player could research, or with a teacher, one that only the teacher knows."""
    choice, seen = NONE, 0
    for tech in range(rules.tech_count):
        if teacher == NONE:
            possible = may_research(rules, world.players[player], tech)
        else:
            possible = world.players[teacher].techs[tech] and not world.players[player].techs[tech]
        if possible:
            seen += 1
            if roll(world, seen) == 0:
                choice = tech
    return choice


@jit
def learn(rules: Rules, world: World, player: int, tech: int) -> None:
    """Give a player a tech; `NONE` gives nothing."""
    if tech == NONE:
        return
    owner = world.players[player]
    owner.techs[tech] = world.status.techs[tech] = True
    owner.tech_count += 1
    if owner.researching == tech:
        owner.researching, owner.free_switch = NONE, True
    if rules.techs[tech].acts:
        refresh_player_bonuses(rules, world, player)
    else:
        refresh_options(rules, world, player)


@jit
def choose_research(rules: Rules, world: World, player: int, tech: int) -> None:
    owner = world.players[player]
    if tech == owner.researching:
        return
    if not owner.free_switch and owner.bulbs > 0:
        owner.bulbs -= owner.bulbs * rules.tech_penalty // 100
    owner.researching = tech


@jit
def finish_research(rules: Rules, world: World, player: int) -> None:
    owner = world.players[player]
    cost = tech_cost(rules, world, player, owner.researching)
    if owner.bulbs < cost:
        return
    if owner.researching != NONE:
        owner.bulbs -= cost
        learn(rules, world, player, owner.researching)
    elif random_tech(rules, world, player, NONE) == NONE:
        owner.bulbs -= cost
        owner.tech_count += 1


@jit
def is_built_upon(rules: Rules, owner: Player, tech: int) -> bool:
    for other in range(rules.tech_count):
        parents = rules.techs[other].parents
        if owner.techs[other] and (parents[0] == tech or parents[1] == tech or parents[2] == tech):
            return True
    return False


@jit
def settle_bulbs(rules: Rules, world: World, player: int) -> None:
    """A player too deep in debt for upkeep loses a random tech that no other depends on."""
    owner, lost, seen = world.players[player], NONE, 0
    if owner.bulbs >= 0 or rules.debt_percent < 0:
        return
    if -owner.bulbs <= tech_cost(rules, world, player, owner.researching) * rules.debt_percent // 100:
        return
    for tech in range(rules.tech_count):
        if owner.techs[tech] and rules.techs[tech].valid and not is_built_upon(rules, owner, tech):
            seen += 1
            lost = tech if roll(world, seen) == 0 else lost
    if lost != NONE:
        refund = tech_cost(rules, world, player, lost) * rules.refund_percent // 100
        owner.bulbs = owner.bulbs + refund if rules.refund_percent >= 0 else 0
        owner.techs[lost], owner.tech_count = False, owner.tech_count - 1
        refresh_player_bonuses(rules, world, player)
