"""Every public object either survives pickling or refuses it clearly."""

import copy
import pickle

import pytest

import civreader
from civreader import Action, Game, Orders, give
from civreader.manual import Sentence
from civreader.retrieval import retriever


def revived(thing):
    return pickle.loads(pickle.dumps(thing))


COPIES = pytest.mark.parametrize("again", [revived, copy.deepcopy])


@COPIES
def test_orders_can_be_added_to_and_obeyed(again):
    game, orders = Game.new(seed=1), Orders.new()
    give(orders, Action.BUY, 999_999)
    other = again(orders)
    give(other, Action.RATES, target=50, detail=10)
    game.step(other)
    assert (orders.count, other.count, other.refused, game.world().players[0].luxury) == (1, 2, 1, 10)


def test_a_world_and_rules_and_their_rows_can_be_written_to():
    game = Game.new(seed=1)
    rules, world, player = revived((game.rules(), game.world(), game.world().players[1]))
    assert (rules.tobytes(), world.tobytes()) == (game.rules().tobytes(), game.world().tobytes())
    world.players[1].gold, player.techs[3] = 7, 1
    assert (world.players[1].gold, player.techs[3], player.gold) == (7, 1, 50)


def test_a_game_refuses():
    game = Game.new()
    for thing in (game, game.snapshot()):
        with pytest.raises(TypeError, match=r"use Game\.save"):
            pickle.dumps(thing)


@COPIES
@pytest.mark.parametrize("name", ["random", "scripted"])
def test_an_agent_without_a_search_plays_on_alike(name, again):
    game, agent = Game.new(seed=1), civreader.agent(name, seed=1)
    game.step(agent.act(game))
    other = again(agent)
    for _ in range(3):
        orders = agent.act(game)
        assert other.act(game).tobytes() == orders.tobytes()
        game.step(orders)


@pytest.mark.parametrize("name", ["text", "best"])
def test_a_searching_agent_survives_until_it_has_searched(name):
    game, agent = Game.new(seed=1), civreader.agent(name, seed=1, rollouts=8, depth=2, threads=1)
    assert revived(agent).act(game).tobytes() == agent.act(game).tobytes()
    for again in (pickle.dumps, copy.deepcopy):
        with pytest.raises(TypeError, match="has searched"):
            again(agent)


@pytest.mark.parametrize("name", ["tfidf", "bim", "bm25", "clustered"])
def test_a_retriever_ranks_alike(name):
    ranker = retriever(name, [Sentence(1, "Ships sink."), Sentence(2, "Walls protect cities.")])
    hits = ranker.search("city walls")
    assert revived(ranker).search("city walls") == revived(hits) == hits


def test_a_fast_environment_plays_on_alike_and_an_exact_one_refuses():
    gymnasium = pytest.importorskip("gymnasium")
    import civreader.envs  # noqa: F401

    fast, exact = (gymnasium.make("civreader/Duel-v0", simulator=name) for name in ("fast", "exact"))
    exact.reset(seed=1)
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(exact)
    observation, _ = fast.reset(seed=1)
    other = revived(fast)
    for _ in range(4):
        action = observation["action_mask"].sum(axis=1) - 1
        observation, *rest = fast.step(action)
        theirs, *their_rest = other.step(action)
        assert all((observation[key] == theirs[key]).all() for key in observation) and rest == their_rest
