"""Contact, ceasefires and peace, between the seat and the built-in AI."""

from civreader.jit import jit
from civreader.model.units import holder, remove_unit
from civreader.world.orders import Action
from civreader.world.record import NONE
from civreader.world.rules import Rules
from civreader.world.state import Player, World

# Freeciv fixes these in its code.
PACT_TURNS = 16
"""How long a ceasefire lasts, and an armistice."""
GRACE_TURNS = 15
"""For this long after first contact, the AI accepts any ceasefire."""
PEACE_TURNS = 4
"""It considers peace only when a ceasefire has no more turns left than this."""


@jit
def players_beside(rules: Rules, world: World, tile: int) -> int:
    found = 0
    for direction in range(8):
        other = rules.map.places[tile].neighbours[direction]
        if other != NONE and holder(world, other) != NONE:
            found |= 1 << holder(world, other)
    return found


@jit
def neighbours(rules: Rules, world: World) -> int:
    """The other players that have a unit or a city beside one of the seat's."""
    seat, found = world.status.seat, 0
    for index in range(world.status.unit_count):
        unit = world.units[index]
        if unit.owner == seat and world.tiles[unit.tile].city == NONE:
            found |= players_beside(rules, world, unit.tile)
    for city in range(world.status.city_count):
        if world.cities[city].owner == seat:
            found |= players_beside(rules, world, world.cities[city].tile)
    return found & ~(1 << seat)


@jit
def make_contact(rules: Rules, world: World) -> None:
    """The seat can meet those that were lately its neighbours, and any with an embassy either way."""
    seat, turn, beside = world.status.seat, world.status.turn, neighbours(rules, world)
    owner = world.players[seat]
    for other in range(world.status.player_count):
        stranger = world.players[other]
        if (beside & ~owner.met) >> other & 1:
            owner.met |= 1 << other
            stranger.met |= 1 << seat
            owner.met_on[other] = stranger.met_on[seat] = turn
        if beside >> other & 1 and rules.contact_turns:
            owner.contact_ends[other] = turn + rules.contact_turns + int(owner.met_on[other] == turn)
        linked = (owner.embassies >> other | stranger.embassies >> seat) & 1 != 0
        willing = rules.treaties and stranger.alive and not stranger.barbarian
        if willing and (linked or owner.contact_ends[other] > turn):
            owner.in_contact |= 1 << other


@jit
def may_treat(rules: Rules, world: World, other: int, action: int) -> bool:
    """Whether the seat could now sign this with another: a ceasefire at war, or peace under a ceasefire."""
    owner = world.players[world.status.seat]
    if not rules.treaties or not 0 <= other < world.status.player_count or not world.players[other].alive:
        return False
    if not (owner.in_contact | owner.offers) >> other & 1:
        return False
    if action == Action.CEASEFIRE:
        return (owner.enemies & owner.met) >> other & 1 != 0
    return owner.ceasefire_ends[other] > 0


@jit
def would_accept(world: World, other: int, action: int) -> bool:
    """The model's AI stands by its offers, and goes by the calendar. The real one also goes by its liking."""
    owner, turn = world.players[world.status.seat], world.status.turn
    if owner.offers >> other & 1:
        return True
    if action == Action.CEASEFIRE:
        return turn - owner.met_on[other] < GRACE_TURNS
    return owner.ceasefire_ends[other] - turn <= PEACE_TURNS


@jit
def sign(owner: Player, other: int, action: int, ends: int) -> None:
    owner.enemies &= ~(1 << other)
    owner.offers &= ~(1 << other)
    owner.ceasefire_ends[other] = ends if action == Action.CEASEFIRE else 0
    owner.armistice_ends[other] = ends if action == Action.PEACE else 0


@jit
def treat(rules: Rules, world: World, other: int, action: int) -> None:
    """The seat seeks one of `TREATIES`. Peace begins with an armistice."""
    if not may_treat(rules, world, other, action) or not would_accept(world, other, action):
        return
    seat, turn = world.status.seat, world.status.turn
    ends = turn + PACT_TURNS + int(world.players[seat].met_on[other] == turn)
    sign(world.players[seat], other, action, ends)
    sign(world.players[other], seat, action, ends)


@jit
def end_armistices(rules: Rules, world: World, player: int) -> None:
    """When peace begins, a player loses the soldiers that it still has on the other's land."""
    owner = world.players[player]
    for other in range(world.status.player_count):
        if 0 < owner.armistice_ends[other] <= world.status.turn:
            owner.armistice_ends[other] = 0
            owner.at_peace |= 1 << other
            for index in range(world.status.unit_count):
                unit = world.units[index]
                trespasses = unit.owner == player and world.tiles[unit.tile].owner == other
                if trespasses and rules.unit_types[unit.type].military:
                    remove_unit(world, index)
