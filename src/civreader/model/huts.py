"""What a hut holds, with the odds of Freeciv's default script."""

from civreader.jit import jit
from civreader.model.cities import found_city
from civreader.model.movement import can_stand
from civreader.model.research import learn, random_tech
from civreader.model.rng import roll
from civreader.model.tiles import may_found
from civreader.model.units import create_unit, holder, remove_unit
from civreader.world.record import NONE
from civreader.world.rules import Rules
from civreader.world.state import World


@jit
def unleash_barbarians(rules: Rules, world: World, index: int) -> None:
    """A horde springs up around a unit. Until barbarians exist as a player, the unit is simply lost."""
    tile = world.units[index].tile
    for player in range(world.status.player_count):
        if world.players[player].barbarian and world.players[player].alive:
            for _ in range(3):
                other = rules.map.places[tile].neighbours[roll(world, 8)]
                free = other != NONE and (holder(world, other) == NONE or holder(world, other) == player)
                if free and can_stand(rules, world, rules.barbarian_unit, other):
                    create_unit(rules, world, player, rules.barbarian_unit, other, NONE)
            return
    remove_unit(world, index)


@jit
def enter_hut(rules: Rules, world: World, index: int) -> None:
    unit = world.units[index]
    player, square = unit.owner, world.tiles[unit.tile]
    square.extras &= ~rules.huts
    draw = roll(world, 12)
    if draw <= 4:
        world.players[player].gold += (25, 50, 50, 50, 100)[draw]
    elif draw <= 7:
        learn(rules, world, player, random_tech(rules, world, player, NONE))
    elif draw <= 9 and rules.hut_unit != NONE:
        create_unit(rules, world, player, rules.hut_unit, unit.tile, unit.home)
    elif draw == 10:
        if rules.barbarians and rules.barbarian_unit != NONE and square.crowding == 0:
            unleash_barbarians(rules, world, index)
    elif may_found(rules, world, player, unit.tile):
        found_city(rules, world, player, unit.tile, 1)
    else:
        world.players[player].gold += 25
