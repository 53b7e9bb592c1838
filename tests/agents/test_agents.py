import numpy as np
import pytest

import civreader
from civreader import Action, Game, InputError
from civreader.agents import NAMES
from civreader.guide import default_manual
from civreader.manual import words
from civreader.manual.shuffling import shuffled
from civreader.search.tree import Bandit, Node


def digest(name, turns=4, *, seed=1, **options):
    game, agent = Game.new(seed=seed), civreader.agent(name, seed=seed, **options)
    for _ in range(turns):
        orders = agent.act(game)
        game.step(orders)
    return game.digest()


@pytest.mark.parametrize("name", NAMES)
def test_one_seed_gives_one_game_on_any_number_of_threads(name):
    assert len({digest(name, rollouts=44, depth=8, threads=threads) for threads in (1, 2, 3)}) == 1


def test_the_exact_simulator_gives_one_game_on_any_number_of_processes():
    assert (
        len({digest("text", 2, rollouts=10, depth=3, simulator="exact", threads=count) for count in (1, 2)})
        == 1
    )


@pytest.mark.parametrize("simulator", ["fast", "exact"])
def test_search_spends_its_whole_budget_and_leaves_the_game_and_its_dice_alone(simulator):
    game, twin = Game.new(seed=2), Game.new(seed=2)
    agent = civreader.agent("text", rollouts=11, depth=3, simulator=simulator)
    orders = agent.act(game)
    assert agent.simulated_turns == 33
    for each in (game, twin):
        each.step(orders)
        each.step()
    assert game.digest() == twin.digest()


@pytest.mark.parametrize("simulator", ["fast", "exact"])
def test_search_does_not_see_the_real_dice(simulator):
    game = Game.new(seed=2)
    given = [
        civreader.agent("text", rollouts=9, depth=5, simulator=simulator)
        .act(game.clone(seed))
        .given[:30]
        .tolist()
        for seed in (1, 2)
    ]
    assert given[0] == given[1]


def test_an_agent_asked_again_after_a_restore_gives_the_same_game():
    game, agent, digests = Game.new(seed=2), civreader.agent("text", rollouts=64, depth=8), []
    mark = game.snapshot()
    for _ in range(2):
        game.restore(mark)
        for _ in range(3):
            game.step(agent.act(game))
        digests.append(game.digest())
    assert digests[0] == digests[1]


@pytest.mark.parametrize("name", ["scripted", "uct", "linear", "latent", "text"])
def test_a_city_there_for_the_taking_is_taken(stage, name):
    tile = stage.inland()
    stage.city("them", tile)
    stage.unit("us", "Legion", stage.around(tile)[0])
    stage.game.step(civreader.agent(name, rollouts=200).act(stage.game))
    assert stage.game.outcome == "win"


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_text_gets_ahead_of_random(seed):
    leads = []
    for name in ("random", "text"):
        game, agent = Game.new(seed=seed), civreader.agent(name, seed=seed, rollouts=64)
        for _ in range(50):
            game.step(agent.act(game))
        leads.append(game.scores[0] * (game.outcome != "loss") / game.scores[1])
    assert leads[1] > leads[0]


@pytest.mark.parametrize("retriever", ["learned", "tfidf", "bm25"])
def test_reasons_quote_a_sentence_that_names_the_actor(tmp_path, retriever):
    lines = [
        "Settlers build a city on good land.",
        "Settlers are slow.",
        "Workers irrigate.",
        "Workers build a road.",
    ]
    (tmp_path / "manual.txt").write_text("\n".join(lines))
    agent = civreader.agent("text", rollouts=64, manual=tmp_path / "manual.txt", retriever=retriever)
    game, reasons = Game.new(seed=1), []
    for _ in range(5):
        orders = agent.act(game)
        assert len(agent.reasons()) == orders.count
        reasons += agent.reasons()
        game.step(orders)
    quoting = [reason for reason in reasons if reason.sentence and reason.actor in ("Settlers", "Workers")]
    assert quoting and all(reason.sentence.text.startswith(reason.actor) for reason in quoting)
    if retriever != "learned":
        founding = [reason.sentence.text for reason in quoting if reason.order.startswith("build city")]
        assert founding and set(founding) == {lines[0]}


def test_parse_features_change_the_labelling():
    pytest.importorskip("en_core_web_sm", reason="the spaCy model en_core_web_sm is not installed")
    game, documents = Game.new(seed=1), []
    for parser in (None, "en_core_web_sm"):
        agent = civreader.agent("text", rollouts=16, depth=2, parser=parser)
        agent.act(game)
        documents.append(agent.learner.network.text.document)
    assert [document.tokens[0].clue_count for document in documents] == [4, 9]


def test_shuffling_keeps_the_words_and_the_sentence_lengths():
    before = [words(sentence.text) for sentence in default_manual()]
    after = [words(sentence.text) for sentence in shuffled(default_manual(), 1)]
    assert list(map(len, before)) == list(map(len, after))
    assert sorted(np.concatenate(before)) == sorted(np.concatenate(after))
    assert np.mean([first == second for first, second in zip(before, after, strict=True)]) < 0.02


def test_the_tree_grows_deep_under_the_best_move():
    root, bandit, rng = Node(), Bandit(), np.random.default_rng(0)
    for _ in range(400):
        moves = rng.integers(100, size=3).tolist()
        for node in bandit.descend(root, moves, 10):
            node.finished += 1
            node.total += moves[0]
    move, favourite = max(root.children.items(), key=lambda edge: edge[1].visits)
    assert move >= 85 and len(root.children) < 45
    assert any(child.children for child in favourite.children.values())


def test_scripted_conquers_the_built_in_ai_on_some_map():
    outcomes = []
    for seed in range(4):
        game, agent = Game.new(seed=seed), civreader.agent("scripted")
        while not game.over and game.turn <= 100 and "win" not in outcomes:
            game.step(agent.act(game))
        outcomes.append(game.outcome)
    assert "win" in outcomes


def test_the_example_agent_founds_cities(monkeypatch, request):
    monkeypatch.chdir(request.config.rootpath)
    game, agent = Game.new(seed=1), civreader.agent("examples.settler:Settler")
    assert Action.FOUND in agent.act(game).given[:50]["action"]
    for _ in range(6):
        game.step(agent.act(game))
    world = game.world()
    assert (world.cities[: world.status.city_count]["owner"] == world.status.seat).sum() == 2


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("nobody", "unknown agent"),
        ("no.such:Agent", "No module named"),
        ("json:Missing", "no attribute"),
        ("json:JSONDecoder", "no method act"),
        ("json:loads", "cannot make"),
    ],
)
def test_an_unknown_agent_is_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        civreader.agent(name)
