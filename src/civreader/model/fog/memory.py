"""What a seat remembers, put into the rows of the whole world."""

from civreader.model.turn import copy_world
from civreader.world import Rules, World
from civreader.world.record import NONE


def view_from(rules: Rules, known: World, truth: World) -> World:
    """A view for `look` to bring up to date, from the engine's exports for fair sight and for full."""
    view = World.new()
    copy_world(rules, view, known)
    view.status.city_count = truth.status.city_count
    view.tiles[: rules.map.tile_count]["worked_by"] = NONE
    for row, town in enumerate(truth.cities[: truth.status.city_count]):
        remembered = known.tiles[town.tile].city
        if remembered == NONE:
            view.cities[row].owner = NONE
        else:
            view.cities[row], view.tiles[town.tile].worked_by = known.cities[remembered], row
    return view
