import pytest

import civreader
from civreader import Action, Game
from civreader.actions.labels import Label
from civreader.actions.vocabulary import Vocabulary
from civreader.directives.reading import DirectiveReader
from civreader.engine.access import run_lua, status_of
from civreader.engine.game import start_game
from civreader.match import Match
from civreader.settings import GameSettings, SearchSettings
from civreader.training.starts import ISLANDS
from civreader.world.record import NONE


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary.of(Game.new().rules())


def spoken(vocabulary, meaning):
    labels = [
        name for label, name in vocabulary.marks.items() if (meaning.labels | meaning.state) >> label & 1
    ]
    names = [
        vocabulary.actors.get(meaning.actor),
        Action(meaning.action).name,
        vocabulary.subjects.get(meaning.subject),
    ]
    return " ".join(["do" if meaning.urged else "don't", *filter(None, names), *labels])


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Build Warriors first.", ["do BUILD Warriors"]),
        ("Never build Warriors.", ["don't BUILD Warriors"]),
        ("You shouldn\u2019t research Pottery.", ["don't RESEARCH Pottery"]),
        ("Don't forget to research Pottery.", ["do RESEARCH Pottery"]),
        ("A Temple is a waste of shields.", ["don't BUILD Temple"]),
        ("Build a Phalanx instead of Horsemen.", ["do BUILD Phalanx", "don't BUILD Horsemen"]),
        ("If a city is undefended, buy a Phalanx.", ["do BUY Phalanx undefended"]),
        ("Settlers should build cities on hills.", ["do Settlers FOUND Hills"]),
        ("Research Warrior Code, because Archers are strong.", ["do RESEARCH Warrior Code"]),
        ("Keep the science rate high.", ["do RATES science"]),
        ("Warriors are the weakest unit.", []),
        ("Should I build Warriors?", []),
        ("If it rains on Tuesday, build Warriors.", []),
    ],
)
def test_advice_is_read_with_its_negations_and_conditions(vocabulary, text, meant):
    assert [spoken(vocabulary, meaning) for meaning in DirectiveReader(vocabulary).meanings(text)] == meant


def test_a_condition_is_about_the_actor_and_a_place_about_the_order(vocabulary):
    (meaning,) = DirectiveReader(vocabulary).meanings("When wounded, fortify on a river.")
    assert (meaning.actor, meaning.state, meaning.labels) == (NONE, 1 << Label.WOUNDED, 1 << Label.RIVER)


def opening(tmp_path, text, product):
    """The share of the first twelve turns' build orders, on three maps, that are for a product."""
    (tmp_path / "manual.txt").write_text(text)
    products = []
    for seed in range(3):
        game = Game.new(seed=seed)
        agent = civreader.agent("best", seed=seed, rollouts=25, manual=tmp_path / "manual.txt")
        for _ in range(12):
            orders = agent.act(game)
            products += [
                order.target for order in orders.given[: orders.count] if order.action == Action.BUILD
            ]
            game.step(orders)
    return [agent.vocabulary.subjects[target] for target in products].count(product) / len(products)


def test_a_short_manual_shifts_the_opening_both_ways(tmp_path):
    silent = "The sea is deep."
    assert (
        opening(tmp_path, "Build Settlers first.", "Settlers") > opening(tmp_path, silent, "Settlers") + 0.2
    )
    assert (
        opening(tmp_path, "Never build Warriors.", "Warriors") < opening(tmp_path, silent, "Warriors") - 0.2
    )


def test_an_order_that_follows_advice_quotes_it_before_a_closer_match(tmp_path):
    (tmp_path / "manual.txt").write_text(
        "Cities build Warriors.\nYou should always have a lot of Warriors.\n"
    )
    game, agent = Game.new(seed=1), civreader.agent("best", rollouts=1, manual=tmp_path / "manual.txt")
    reasons = []
    for _ in range(6):
        orders = agent.act(game)
        reasons += agent.reasons()
        game.step(orders)
    building = [reason for reason in reasons if "build" in reason.order and "Warriors" in reason.order]
    assert building and {reason.sentence.id for reason in building} == {2}
    for reason in building:
        assert reason.value + sum(value for _, value in reason.alternatives) == pytest.approx(1, abs=0.01)


def test_best_conquers_the_built_in_ai_through_fog_on_its_policy_alone():
    wins = 0
    for seed in range(6):
        game, agent = Game.new(seed=seed), civreader.agent("best", seed=seed, rollouts=1)
        while not game.over and game.turn <= 100:
            game.step(agent.act(game))
        wins += game.outcome == "win"
    assert wins >= 3


@pytest.mark.parametrize(("name", "sight"), [("best", "fair"), ("best-unread", "fair"), ("text", "full")])
def test_a_result_states_the_sight_that_was_used(name, sight):
    match = Match(agent=name, seed=0, game=GameSettings(), search=SearchSettings())
    assert match.settings()["sight"] == match.start()[1].settings.sight == sight


@pytest.mark.parametrize(
    ("scenario", "players", "size"),
    [("duel", 2, "small"), ("standard", 2, "small"), ("standard", 3, "large")],
)
def test_the_large_networks_are_for_several_rivals_on_a_large_map(scenario, players, size):
    game = start_game(GameSettings(scenario=scenario), seed=1, server={"aifill": players})
    agent = civreader.agent("best-unread", rollouts=1)
    agent.act(game)
    assert agent.search.size == size


def test_best_ships_settlers_from_a_small_island_to_another():
    continents = []
    for seed in range(4):
        game = start_game(GameSettings(scenario="standard"), seed=seed, server=ISLANDS)
        run_lua(game, 'find.player(0):give_tech(find.tech_type("Map Making"), 0, false, "stolen")')
        agent = civreader.agent("best", seed=seed, rollouts=1)
        while game.turn < 100 and not game.over and max(continents, default=0) < 2:
            game.step(agent.act(game))
            continents.append(status_of(game).continents)
    assert max(continents) > 1
