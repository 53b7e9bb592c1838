import math

import pytest

from civreader.actions.labels import Label
from civreader.actions.unit_labels import odds_label
from civreader.agents.sight import prepared_view
from civreader.published.settings import PUBLISHED
from civreader.rollout.records import Trace
from civreader.rollout.reward import Asset, Reward


def value(stage, reward, *, turns=20, dead=None):
    world = prepared_view(stage.game, "full", 0)
    if dead is not None:
        world.players[dead].alive = False
    trace = Trace.new()
    trace.turns = turns
    reward.valuer()(stage.rules, world, trace)
    return trace.value


@pytest.fixture
def three_against_one(stage):
    tile = stage.inland()
    stage.unit("them", "Warriors", tile)
    for _ in range(3):
        stage.unit("us", "Warriors", stage.around(tile)[0])
    return stage


def test_each_side_counts_by_its_own_weight(three_against_one):
    reward = Reward(weights={Asset.UNITS: (1, 3)})
    assert value(three_against_one, reward) == pytest.approx(math.log(4 / 2**3))


def test_the_published_reward_is_a_sum_of_ratios(three_against_one):
    reward = Reward(weights={Asset.UNITS: 0.1, Asset.CITIES: 0.2}, geometric=False)
    assert math.exp(value(three_against_one, reward)) == pytest.approx(0.1 * 4 / 2 + 0.2 + 0.01)


@pytest.mark.parametrize("reward", [Reward(), PUBLISHED.reward])
def test_a_conquest_however_late_beats_playing_on_which_beats_defeat(three_against_one, reward):
    soon, late = (value(three_against_one, reward, turns=turns, dead=1) for turns in (1, 1000))
    assert soon >= late > value(three_against_one, reward) > value(three_against_one, reward, dead=0)


def test_an_attack_on_a_city_is_marked_once_the_besiegers_outweigh_the_garrison(stage):
    tile, marked = stage.inland(), []
    stage.city("them", tile)
    stage.unit("them", "Phalanx", tile)
    for _ in range(10):
        stage.unit("us", "Warriors", stage.around(tile)[0])
        world = prepared_view(stage.game, "full", 0)
        labels = odds_label(stage.rules, world, world.units[world.status.unit_count - 1], tile)
        marked.append(bool(labels >> Label.ARMY & 1))
    ground = 1 + stage.rules.terrains[world.tiles[tile].terrain].defence_percent / 100
    assert marked == [warriors > 2 * 1.5 * ground for warriors in range(1, 11)] and marked[-1]
