"""Revolutions, tax rates and war."""

from civreader.jit import jit
from civreader.model.bonuses import refresh_player_bonuses
from civreader.model.effects import player_bonus
from civreader.model.rng import roll
from civreader.world.rules import Effect, Rules
from civreader.world.state import Player, World


@jit
def rates_allowed(owner: Player, tax: int, luxury: int) -> bool:
    science = 100 - tax - luxury
    return min(tax, luxury, science) >= 0 and max(tax, luxury, science) <= owner.max_rate


@jit
def take_office(rules: Rules, world: World, player: int, government: int) -> None:
    """Rates above the new limit are cut, and the excess goes to science, then tax, then luxury."""
    owner = world.players[player]
    owner.government = government
    refresh_player_bonuses(rules, world, player)
    limit = owner.max_rate
    luxury = min(owner.luxury, limit)
    science = min(100 - luxury - min(owner.tax, limit), limit)
    owner.tax = min(100 - luxury - science, limit)
    owner.luxury = 100 - science - owner.tax


@jit
def revolt(rules: Rules, world: World, player: int, government: int) -> None:
    owner = world.players[player]
    owner.next_government = government
    if owner.instant_revolution or player_bonus(rules, world, Effect.NO_ANARCHY, player) > 0:
        take_office(rules, world, player, government)
    elif owner.government != rules.anarchy:
        turns = 1 + roll(world, rules.revolution_turns) if rules.random_revolution else rules.revolution_turns
        owner.revolution_ends = world.status.turn + turns
        take_office(rules, world, player, rules.anarchy)


@jit
def may_declare_war(rules: Rules, world: World, player: int, other: int) -> bool:
    owner = world.players[player]
    if not 0 <= other < world.status.player_count or not world.players[other].alive:
        return False
    if (owner.enemies | owner.allies) >> other & 1:
        return False
    senate = player_bonus(rules, world, Effect.HAS_SENATE, player) > 0
    return not senate or player_bonus(rules, world, Effect.NO_ANARCHY, player) > 0


@jit
def begin_war(world: World, player: int, other: int) -> None:
    for first, second in ((player, other), (other, player)):
        world.players[first].enemies |= 1 << second
        world.players[first].at_peace &= ~(1 << second)
        world.players[first].offers &= ~(1 << second)
        world.players[first].ceasefire_ends[second] = world.players[first].armistice_ends[second] = 0


@jit
def update_government(rules: Rules, world: World, player: int) -> None:
    """At the start of a turn, anarchy and ceasefires may run out."""
    owner = world.players[player]
    waiting = owner.government == rules.anarchy and owner.next_government != rules.anarchy
    if waiting and owner.revolution_ends <= world.status.turn:
        take_office(rules, world, player, owner.next_government)
    for other in range(world.status.player_count):
        if 0 < owner.ceasefire_ends[other] <= world.status.turn:
            begin_war(world, player, other)
