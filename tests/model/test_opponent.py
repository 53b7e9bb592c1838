"""The opponent's fixed rules and the explorers. Its fitted habits are tested with their training."""

import pytest
from model_kit import both, imagine, unit

from civreader import Action
from civreader.model.opponent.features import new_opponent
from civreader.model.opponent.play import move_soldiers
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


def test_a_rider_that_takes_a_city_goes_on_alike_whatever_an_earlier_roll_out_left(stage):
    tile = stage.inland()
    stage.city("us", tile)
    stage.city("us", next(at for at in range(200, 800) if stage.land(at) and at not in stage.around(tile)))
    rider = stage.unit("them", "Armor", stage.around(tile)[0])

    def ends(danger):
        for seed in range(20):
            sandbox, opponent = imagine(stage.game, seed), new_opponent(stage.rules)
            sandbox.world.cities[0].citizens = 3
            unit(sandbox.world, rider).moves = 9 * stage.rules.single_move
            opponent.outlook.posts[:]["danger"] = opponent.outlook.posts[:]["defence"] = danger
            opponent.outlook.posts[:]["threat_steps"] = 9
            move_soldiers(stage.rules, sandbox, opponent, 1)
            assert sandbox.world.players[1].city_count == 1
            yield int(unit(sandbox.world, rider).tile), int(unit(sandbox.world, rider).action)

    assert list(ends(0)) == list(ends(0.5)) == list(ends(99))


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
