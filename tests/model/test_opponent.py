"""The opponent's fixed rules and the explorers. Its fitted habits are tested with their training."""

import pytest
from model_kit import both, imagine, unit

from civreader import Action
from civreader.model.opponent.soldiers import easy_prey
from civreader.model.opponent.survey import march
from civreader.model.production import intent_of
from civreader.world.rules import FIRST_BUILDING
from civreader.world.state import Intent


def test_a_soldier_walks_into_an_empty_city_as_the_built_in_ais_does(stage):
    tile = stage.inland()
    stage.city("us", tile)
    stage.unit("them", "Warriors", stage.around(tile)[0])
    for world in both(stage.game, []):
        assert not world.players[0].alive


@pytest.mark.parametrize(
    ("hunter", "prey", "strikes"),
    [("Armor", "Settlers", True), ("Warriors", "Musketeers", False), ("Explorer", "Settlers", False)],
)
def test_a_soldier_in_the_field_strikes_only_where_it_stands_to_gain(stage, hunter, prey, strikes):
    tile = stage.inland()
    stage.unit("us", prey, tile)
    id = stage.unit("them", hunter, stage.around(tile)[0])
    world = imagine(stage.game).world
    unit(world, id).moves = stage.rules.single_move
    assert easy_prey(stage.rules, world, unit(world, id)) == (tile if strikes else -1)


def test_a_product_has_the_intent_of_its_use(stage):
    names = list(stage.rules.unit_types[:]["name"])
    products = [*map(names.index, (b"Legion", b"Phalanx", b"Settlers", b"Workers")), FIRST_BUILDING, -1]
    intents = [Intent.ATTACKER, Intent.DEFENDER, Intent.SETTLER, Intent.OTHER, Intent.OTHER, Intent.UNKNOWN]
    assert [intent_of(stage.rules, product) for product in products] == intents


def test_a_march_to_a_city_takes_a_turn_for_each_step(stage):
    tile = stage.inland()
    stage.city("them", tile)
    sandbox, near = imagine(stage.game), stage.around(tile)
    assert [march(stage.rules, sandbox, start, tile) for start in (tile, near[0], near[19])] == [0, 1, 2]


def test_an_explorer_stops_when_its_land_is_known(stage):
    tile = stage.inland()
    stage.unit("them", "Caravel", next(at for at in range(200, 400) if not stage.land(at)))
    explorer = stage.unit("us", "Explorer", tile)
    for world in both(stage.game.clone(), [(Action.EXPLORE, explorer)]):
        assert unit(world, explorer).action == Action.EXPLORE
    for world in both(stage.game, [(Action.EXPLORE, explorer)], *[[]] * 40):
        land = world.tiles[:][world.tiles[:]["continent"] == world.tiles[tile].continent]
        assert land["known"].all() and unit(world, explorer).action == Action.IDLE
