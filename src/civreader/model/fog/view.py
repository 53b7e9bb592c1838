"""A seat's view of a simulated world, like the engine's export for fair sight. It is also its memory."""

from civreader.jit import jit
from civreader.model.sight import look_around
from civreader.world.record import NONE
from civreader.world.rules import Rules
from civreader.world.state import World


@jit
def look_at_tiles(rules: Rules, truth: World, view: World) -> None:
    for tile in range(rules.map.tile_count):
        view.tiles[tile].seen = False
    look_around(rules, truth, view)
    for tile in range(rules.map.tile_count):
        real, square = truth.tiles[tile], view.tiles[tile]
        # The model labels as known what a unit passes on its way.
        if square.seen or (real.known and not square.known):
            square.known, square.last_seen = True, truth.status.turn
            square.terrain, square.extras = real.terrain, real.extras
            square.further_extra = real.further_extra
            square.continent = 1 if real.continent > 0 else -1
            square.owner, square.worked_by = real.owner, NONE
        square.city = NONE


@jit
def look(rules: Rules, truth: World, view: World) -> None:
    """Update the view of the truth's seat. Cities and units keep their rows; unknown ones have no owner."""
    seat, cities_before = truth.status.seat, view.status.city_count
    view.status = truth.status
    for player in range(truth.status.player_count):
        view.players[player] = truth.players[player]
    look_at_tiles(rules, truth, view)
    for index in range(truth.status.city_count):
        town = truth.cities[index]
        if index >= cities_before:
            view.cities[index].owner = NONE
        if view.tiles[town.tile].seen or view.cities[index].owner == seat:
            view.cities[index] = town
            view.cities[index].occupied = truth.tiles[town.tile].first_unit != NONE
        if view.cities[index].owner != NONE:
            view.tiles[town.tile].city = index
    for tile in range(rules.map.tile_count):
        city = truth.tiles[tile].worked_by
        if view.tiles[tile].seen:
            view.tiles[tile].worked_by = city if city != NONE and view.cities[city].owner != NONE else NONE
    for index in range(truth.status.unit_count):
        view.units[index] = truth.units[index]
        unit = view.units[index]
        if unit.owner != seat and unit.owner != NONE:
            hidden = truth.tiles[unit.tile].city != NONE or unit.ship != NONE
            unit.owner, unit.home = (unit.owner if view.tiles[unit.tile].seen and not hidden else NONE), NONE
