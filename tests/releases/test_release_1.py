"""A program written against the first release, commit 1f2561c. Never edit it to make it pass.

It uses only what that release's docs offer, so a failure here is a break in somebody's program. A later
release may add names, flags, keys and choices, widen a record, change a budget's or a retriever's default,
write a newer version of a format and play a seed differently, so nothing here depends on those.
"""

import copy
import csv
import importlib.util
import json
import os
import re
import socket
import struct
import subprocess
import sys
import time
from contextlib import contextmanager

import numpy as np
import pytest

import civreader
from civreader import Action, Agent, EngineError, Game, InputError, Orders, Rules, World, give
from civreader.engine import data_folder
from civreader.guide import default_manual
from civreader.manual import Sentence, read_manual
from civreader.retrieval import Hit, Retriever, retriever

AGENTS = """
    random scripted uct linear latent crossed relevance text shuffled literal
    best best-shuffled best-unread"""
LEVELS = "novice easy normal hard cheating"
RULESETS = "classic civ2 civ2civ3 civ1 alien experimental multiplayer sandbox"
RETRIEVERS = "learned tfidf bim bm25 clustered dense hybrid lstm"
ACTIONS = """
    IDLE GO ATTACK FOUND FORTIFY SENTRY IRRIGATE MINE ROAD TRANSFORM EXPLORE AUTO_SETTLE CHASE BOARD CONTINUE
    BUILD BUY FOCUS RESEARCH REVOLUTION RATES DECLARE_WAR"""  # numbered from 0
PLANES = """
    terrain seen river resource road irrigation mine our_land their_land our_city their_city our_units
    their_units unit_type"""

# A field that ends in [] is an array, and one that ends in $ is UTF-8 text.
FIELDS = {
    "rules": """
        terrain_count extra_count unit_type_count building_count tech_count government_count anarchy
        single_move ignoring_terrain_cost slow_landings tired_attack kill_stack kill_citizen happy_borders
        angry_citizens barbarians save_palace cities_reveal food_per_citizen happy_cost celebrate_size
        rapture_delay city_spacing border_sq raze_percent tech_penalty science_box base_tech_cost
        cost_by_count revolution_turns random_revolution size_matters worker hut_unit barbarian_unit
        centre_output[] granary[] roads restricted_roads rivers resources huts shelters free_in_cities
        always_in_cities job_extras[] unmodelled$ effects[] bonuses[] requirements[] sets[]
        terrains[] extras[] unit_types[] buildings[] techs[] governments[] map""",
    "rules.bonuses": "amount requirements",
    "rules.requirements": "need present reach value",
    "rules.terrains": """
        name$ title$ ocean no_cities no_zoc no_fortify unsafe_coast move_cost defence_percent output[]
        road_percent[] irrigation_food mining_shields job_result[] job_turns[]""",
    "rules.extras": """
        name$ title$ requirements conflicts needs_bridge_over joins output[] road_output[]
        road_increment[] road_bonus[] move_cost cardinal_only defence_percent turns[]""",
    "rules.unit_types": """
        name$ title$ cost citizens attack defence hp firepower moves min_moves capacity vision_sq upkeep[]
        unhappiness city_size tech government building obsoleted_by gait veteran_levels veteran_power[]
        veteran_moves[] veteran_chance[] buildable military fights conquers founds works explores
        defender sails flies nuclear unique homeless fanatic field_unit occupies fortifies exerts_zoc
        ignores_zoc ignores_terrain terrain_slows terrain_defends damage_slows gains_moves hugs_coast
        one_attack kills_citizens attacks_from_ship attacks_non_native city_buster bad_at_walls bad_in_city
        enters_huts native_extras useful_extras native[] carries[] reaches[] defence_factor[]""",
    "rules.buildings": """
        name$ title$ cost upkeep buy_percent wonder great_wonder coinage palace special requirements
        obsolete_when""",
    "rules.techs": "name$ title$ valid cost parents[] bridges acts",
    "rules.governments": "name$ title$ requirements",
    "rules.map": """
        width height tile_count wraps_x wraps_y isometric skewed hexagonal cardinal[] near_sq[]
        near_distance[] city_tiles places[]""",
    "rules.map.places": "x y neighbours[] near[]",
    "world": "status players[] cities[] units[] tiles[]",
    "world.status": "turn seat fair player_count city_count unit_count next_id dice techs[] wonders[]",
    "world.players": """
        alive barbarian instant_revolution skill gold tax luxury government next_government revolution_ends
        researching bulbs free_switch science_cost tech_upkeep tech_count units_built units_killed
        other_score had_city enemies allies at_peace ceasefire_ends[] techs[] facts[] name$""",
    "world.cities": """
        id owner tile citizens food_stock shield_stock product focus founded last_built last_product
        last_stock last_surplus bought was_happy disorder rapture route_trade last_plague occupied
        surplus[] buildings[] name$""",
    "world.units": "id owner type tile home hp moves veteran ship action target progress fortified moved job",
    "world.tiles": "extras terrain continent owner city worked_by known seen last_seen",
}

GAME_FLAGS = "--scenario --load --player --ruleset --opponent --turns"
SEARCH_FLAGS = "--rollouts --depth --simulator --sight --manual --retriever --parser --threads"
FLAGS = {
    "play": f"--agent --seed --out {GAME_FLAGS} {SEARCH_FLAGS}",
    "advise": "--player --ruleset --manual --retriever --rollouts --depth --seed --threads --html",
    "host": f"--port --bind --agent --seed --save {GAME_FLAGS} {SEARCH_FLAGS}",
    "replay": "--output -o --verify",
    "arena": f"""--agents --games --out --first-seed --jobs --ray --turn-timeout --retry-failed --records
        {GAME_FLAGS} {SEARCH_FLAGS}""",
    "arena report": "--markdown --write",
    "bench": "--rollouts --scaling",
    "fidelity": f"--games --first-seed --plans --samples {GAME_FLAGS}",
    "soak": "--games --first-seed --turn-timeout",
    "fit": "--out --games --first-seed --turns",
    "train": "--out --size --steps --maps --first-seed --refine",
    "language": f"--games --first-seed --off-topic {GAME_FLAGS} {SEARCH_FLAGS}",
    "manual sentences": "--ruleset",
    "manual ask": "--manual --ruleset --retriever -k --generate --weights --model",
    "manual run": "--topics --corpus --retriever -k --weights --model",
    "manual score": "--judge --normalise --sqrt",
    "manual train": "--manual --ruleset --epochs --hidden --seed --prompt --restart --plot",
    "manual judge": "--out --topics --corpus --only --no-saves",
    "manual study": "--retriever --judge --normalise --sqrt --plot",
    "manual bench": "--manual --size",
}

SHARED_SETTINGS = "scenario load player ruleset opponent turns depth simulator sight manual parser"
SETTINGS = f"agent seed rollouts retriever {SHARED_SETTINGS}"
ENDING = "outcome turns score opponent_score simulated_turns search_seconds digest"
RESULT = f"{ENDING} rank continents settings scores"
SUMMARY = "games wins losses undecided failed win_rate score_ratio turns_to_conquest seconds_per_turn"
PAIR = "a b games only_a only_b difference p p_uncorrected ahead behind standing_p standing_p_uncorrected"

INPUTS = {
    "guide.md": """# Land
Dig mines in the hills. Settlers should build cities on a river.
# Sea
Ships need water. Never build Warriors. Workers irrigate near water.
""",
    "prose.txt": "".join(f"Send {'a' * count} ship.\n" for count in range(1, 20)),
    "topics.tsv": "a\tmines in hills\nb\twater for ships\n",
    "qrels": "a 0 1 1\na 0 2 0\nb 0 3 2\nb 0 5 1\n",
    "one.run": "a Q0 1 1 2.0 one\nb Q0 3 1 2.0 one\nb Q0 5 2 1.0 one\n",
    "two.run": "a Q0 2 1 2.0 two\na Q0 1 2 1.0 two\nb Q0 4 1 1.0 two\n",
    "weights.json": """{"format": "civreader-relevance", "version": 1,
        "words": {"river": 0.5}, "pairs": {"settler": {"citi": 2.0}}, "overlap": 0.25}""",
    "release_1_agents.py": """
from civreader import Action, Orders, give

class Founder:
    def __init__(self, seed, settings):
        self.seed, self.settings = seed, settings

    def act(self, game):
        rules, world, orders = game.rules(), game.world("fair"), Orders.new()
        for unit in world.units[: world.status.unit_count]:
            if unit.owner == world.status.seat and rules.unit_types[unit.type].founds:
                give(orders, Action.FOUND, unit.id, unit.tile, 1)
        return orders

class Quitter:
    def act(self, game):
        if game.turn > 1:
            raise RuntimeError("gave up")
        return Orders.new()
""",
}

# Runs `python -m civreader` for each line of its input, so that the libraries load only once.
SHELL = """
import json, os, runpy, sys

commands, statuses = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
for line in commands:
    for number, name in ((1, "stdout"), (2, "stderr")):
        with open(name, "w") as file:
            os.dup2(file.fileno(), number)
    sys.argv[1:], status = json.loads(line), 0
    try:
        runpy.run_module("civreader", run_name="__main__")
    except SystemExit as end:
        status = end.code or 0
    except Exception:
        sys.excepthook(*sys.exc_info())
        status = "traceback"
    sys.stdout.flush()
    sys.stderr.flush()
    print(json.dumps(status), file=statuses, flush=True)
"""

benchmark = pytest.mark.skipif(
    not os.environ.get("CIVREADER_TEST_BENCHMARKS"),
    reason="a benchmark has no small setting: set CIVREADER_TEST_BENCHMARKS=1 to check its JSON",
)


@contextmanager
def shell(folder, **variables):
    """Yields `run(command, status=0)`, which gives the command's output, parsed if it has `--json`."""
    with subprocess.Popen(
        [sys.executable, "-c", SHELL],
        cwd=folder,
        env=os.environ | {"COLUMNS": "300"} | variables,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def run(command, status=0):
            print(json.dumps(command.split()), file=process.stdin, flush=True)
            ended = process.stdout.readline()
            output, errors = ((folder / name).read_text(encoding="utf-8") for name in ("stdout", "stderr"))
            assert ended == f"{status}\n", f"civreader {command}: {errors}"
            return errors if status == 2 else json.loads(output) if "--json" in command else output

        try:
            yield run
        finally:
            process.kill()


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """The user's folder: the `INPUTS`, and a save with a city."""
    folder = tmp_path_factory.mktemp("release-1")
    for name, text in INPUTS.items():
        (folder / name).write_text(text, encoding="utf-8")
    settled().save(folder / "my.sav")
    return folder


@pytest.fixture(scope="module")
def run(home):
    with shell(home) as run:
        yield run


def has(found, keys):
    """Assert that an object, or each one of a list that is not empty, has at least these keys."""
    assert found
    for one in found if isinstance(found, list) else [found]:
        assert set(keys.split()) <= set(one)


def json_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def ours(world, table):
    count = {"units": world.status.unit_count, "cities": world.status.city_count}[table]
    return [row for row in getattr(world, table)[:count] if row.owner == world.status.seat]


def leader(game):
    world = game.world()
    return world.players[world.status.seat].name.decode()


def settled():
    """A duel after one turn, in which we founded a city."""
    game, orders = Game.new(scenario="duel", seed=1), Orders.new()
    settler = next(unit for unit in ours(game.world(), "units") if game.rules().unit_types[unit.type].founds)
    give(orders, Action.FOUND, settler.id, settler.tile)
    game.step(orders)
    return game


# Games and their records


def test_a_game_steps_and_goes_back():
    game = Game.new("duel", seed=1, ruleset="classic", opponent="normal")
    mark, turn, digest = game.snapshot(), game.turn, game.digest()
    assert (game.over, game.outcome, game.ruleset, len(game.scores)) == (False, "undecided", "classic", 2)
    assert isinstance(digest, str) and digest == Game.new(seed=1).digest() != Game.new(seed=2).digest()
    twin, other = game.clone(), game.clone(seed=2)
    game.step()
    assert (game.turn, twin.turn, other.turn) == (turn + 1, turn, turn)
    twin.step(orders=None)
    assert twin.digest() == game.digest() != digest != other.digest()
    game.restore(mark)
    assert (game.turn, game.digest()) == (turn, digest)


@pytest.mark.parametrize(
    ("suffix", "start"), [("", b""), (".gz", b"\x1f\x8b"), (".bz2", b"BZh"), (".xz", b"\xfd7z")]
)
def test_a_game_is_saved_and_loaded(tmp_path, suffix, start):
    game, path = settled(), tmp_path / f"my.sav{suffix}"
    game.save(path)
    assert path.read_bytes().startswith(start)
    options = {"seed": 2, "player": leader(game), "ruleset": "classic", "opponent": "hard"}
    loaded = Game.load(str(path), **options) if suffix else Game.load(path)
    assert (loaded.turn, len(ours(loaded.world(), "cities"))) == (game.turn, 1)


def test_the_scenarios_and_levels():
    assert Game.new("standard", seed=1).world().status.player_count >= 5
    for skill, level in enumerate(LEVELS.split()):
        world = Game.new(seed=1, opponent=level).world()
        assert world.players[1 - world.status.seat].skill == skill


def test_the_rulesets_and_freecivs_scenarios():
    for name in RULESETS.split():
        assert (data_folder() / name / "units.ruleset").is_file()
        assert default_manual(name)
    assert Game.new(ruleset="civ2").ruleset == "civ2"
    assert any((data_folder() / "scenarios").glob("europe_1900_WWI.sav*"))


def test_bad_input_raises_input_error(tmp_path):
    assert issubclass(InputError, Exception) and issubclass(EngineError, Exception)
    for attempt in (
        lambda: Game.new("nonesuch"),
        lambda: Game.new(ruleset="nonesuch"),
        lambda: Game.load(tmp_path / "nonesuch.sav"),
        lambda: civreader.agent("nonesuch", seed=1),
        lambda: read_manual(tmp_path / "nonesuch.txt"),
        lambda: retriever("nonesuch", [Sentence(1, "Ships sink.")]),
    ):
        with pytest.raises(InputError, match="nonesuch"):
            attempt()


@pytest.mark.parametrize("path", FIELDS)
def test_the_fields_of_rules_and_world(path):
    assert isinstance(Rules, type) and isinstance(World, type)
    game, (top, *steps) = Game.new(seed=1), path.split(".")
    record = getattr(game, top)()
    for step in steps:
        record = getattr(record, step)
        record = record if step in ("map", "status") else record[0]
    for field in FIELDS[path].split():
        value = getattr(record, field.rstrip("[]$"))
        if field.endswith("[]"):
            assert len(value) > 0, field
        elif field.endswith("$"):
            assert isinstance(value, bytes), field
        elif field in ("requirements", "obsolete_when"):
            assert value.first <= value.end
        elif field not in ("map", "status"):
            assert isinstance(value, int | float | np.number | np.bool_), field


def test_what_the_fields_mean():
    game = Game.new(seed=1)
    rules, full, fair = game.rules(), game.world(sight="full"), game.world("fair")
    assert (rules.map.width, rules.map.height, rules.map.tile_count) == (36, 28, 36 * 28)
    assert (rules.map.places[2 * 36 + 5].x, rules.map.places[2 * 36 + 5].y) == (5, 2)
    assert (full.status.turn, full.players[full.status.seat].gold) == (game.turn, 50)
    kinds = sorted(rules.unit_types[unit.type].name for unit in ours(full, "units"))
    assert kinds == [b"Explorer", b"Settlers", b"Settlers", b"Workers", b"Workers"]
    assert fair.status.unit_count == len(kinds) < full.status.unit_count
    assert all(fair.tiles[unit.tile].seen for unit in ours(fair, "units"))


# Orders and agents


def test_the_actions_keep_their_numbers():
    assert [int(getattr(Action, name)) for name in ACTIONS.split()] == list(range(22))


def test_orders_are_obeyed_or_counted_as_refused():
    game, orders = settled(), Orders.new()
    assert (orders.count, orders.refused) == (0, 0)
    rules, world = game.rules(), game.world()
    [city] = ours(world, "cities")
    barracks = next(number for number, one in enumerate(rules.buildings) if one.name == b"Barracks")
    pottery = next(number for number, one in enumerate(rules.techs) if one.name == b"Pottery")
    explorer = next(unit for unit in ours(world, "units") if rules.unit_types[unit.type].name == b"Explorer")
    give(orders, action=Action.RATES, actor=0, target=50, detail=10)
    give(orders, Action.BUILD, city.id, 200 + barracks)
    give(orders, Action.FOCUS, city.id, 2)
    give(orders, Action.RESEARCH, target=pottery)
    give(orders, Action.SENTRY, explorer.id, explorer.tile, 1)
    give(orders, Action.BUY, 999_999)
    first = orders.given[0]
    assert (orders.count, first.action, first.actor, first.target, first.detail) == (6, 20, 0, 50, 10)
    game.step(orders)
    world = game.world()
    [city], player = ours(world, "cities"), world.players[world.status.seat]
    assert (orders.refused, city.product, city.focus) == (1, 200 + barracks, 2)
    assert (player.tax, player.luxury, player.researching) == (50, 10, pottery)


def plays_a_turn(name, **options):
    game, player = Game.new(seed=1), civreader.agent(name, seed=1, **options)
    digest, turn = game.digest(), game.turn
    orders = player.act(game)
    assert isinstance(player, Agent) and game.digest() == digest and orders.count > 0
    game.step(orders)
    assert game.turn == turn + 1
    return game.digest()


@pytest.mark.parametrize("name", AGENTS.split())
def test_each_named_agent_plays(name):
    plays_a_turn(name, rollouts=2, depth=2)


def test_the_agents_options(home):
    options = {"rollouts": 8, "depth": 2, "manual": home / "guide.md", "retriever": "bm25", "parser": None}
    options |= {"simulator": "fast", "sight": "fair"}
    assert plays_a_turn("text", threads=1, **options) == plays_a_turn("text", threads=2, **options)
    plays_a_turn("linear", rollouts=2, depth=1, simulator="exact", sight="full", threads=1)
    for name in RETRIEVERS.split():
        civreader.agent("random", seed=1, retriever=name)


def test_your_own_agent_gets_its_seed_and_settings(home, monkeypatch):
    monkeypatch.syspath_prepend(home)
    mine = civreader.agent("release_1_agents:Founder", seed=7, rollouts=3, depth=4)
    assert (mine.seed, mine.settings.rollouts, mine.settings.depth) == (7, 3, 4)


# Manuals and retrieval


def test_manuals(home):
    first, *rest = read_manual(str(home / "guide.md")) + default_manual("civ2")
    assert (first.id, first.section, first.page, first.text) == (1, "Land", None, "Dig mines in the hills.")
    assert first == Sentence(id=1, text="Dig mines in the hills.", section="Land", page=None)
    assert all(isinstance(sentence, Sentence) for sentence in rest)
    assert any("Aqueduct" in sentence.section for sentence in default_manual())


@pytest.mark.parametrize("name", ["tfidf", "bim", "bm25", "clustered", "learned"])
def test_retrievers(home, name):
    sentences = read_manual(home / "guide.md")
    ranker = retriever(
        name, sentences, weights=home / "weights.json" if name == "learned" else None, model=None
    )
    [hit] = ranker.search("river", k=1)
    sentence, score = hit
    assert isinstance(hit, Hit) and hit.sentence == sentence == sentences[1] and hit.score == score > 0
    assert list(ranker.sentences) == sentences and len(ranker.scores("river")) == len(sentences)
    assert ranker.search("") == []
    indices, scores = ranker.search_many(["river", ""])
    assert (indices[0, 0], indices[1, 0]) == (1, -1) and scores[0, 0] == pytest.approx(score)


@pytest.mark.parametrize("name", ["dense", "hybrid"])
def test_the_embedding_retrievers_look_in_a_models_folder(tmp_path, name):
    pytest.importorskip("onnxruntime")
    with pytest.raises(InputError, match=re.escape(tmp_path.name)):
        retriever(name, [Sentence(1, "Ships sink.")], model=str(tmp_path))


def test_your_own_retriever():
    class Longest(Retriever):
        sentences = (Sentence(1, "Short."), Sentence(2, "Somewhat longer."))

        def scores(self, query):
            return np.array([len(sentence.text) for sentence in self.sentences], np.float32)

    assert [hit.sentence.id for hit in Longest().search("any")] == [2, 1]


# Environments


@pytest.fixture
def gymnasium():
    module = pytest.importorskip("gymnasium")
    import civreader.envs  # noqa: F401

    return module


@pytest.mark.parametrize("simulator", ["exact", "fast"])
def test_duel_v0(gymnasium, home, simulator):
    options = {"turns": 2, "opponent": "easy", "ruleset": "classic", "manual": home / "guide.md"}
    env = gymnasium.make("civreader/Duel-v0", simulator=simulator, render_mode="rgb_array", **options)
    observation, info = env.reset(seed=1)
    assert env.action_space.nvec.tolist() == [32] * 96
    for key, shape in {
        "map": (14, 28, 36),
        "empire": (9,),
        "techs": (Game.new().rules().tech_count,),
        "actors": (96, 7),
        "state_labels": (96, 63),
        "choices": (96, 32, 4),
        "choice_labels": (96, 32, 8),
        "action_mask": (96, 32),
    }.items():
        assert observation[key].shape == env.observation_space[key].shape == shape, key
    assert env.observation_space.contains(observation) and env.render().shape[2] == 3
    has(info, "seed outcome score opponent_score")
    turn, gold, *_, cities, units = observation["empire"]
    assert (info["seed"], turn, gold, cities, units) == (1, 1, 50, 0, 5)

    inner = env.unwrapped
    assert list(inner.planes) == PLANES.split()
    assert observation["map"][11].sum() == units
    assert inner.sentences == tuple(sentence.text for sentence in read_manual(home / "guide.md"))
    row = observation["actors"][:, 0].tolist().index(6)
    assert inner.labels.actors[observation["actors"][row, 1]] in inner.describe(observation, row)
    assert inner.labels.actions[observation["choices"][row, 1, 0]] in inner.describe(
        observation, row, column=1
    )
    assert len(inner.labels.subjects) > 0 and len(inner.labels.marks) > 0
    assert np.unpackbits(observation["choice_labels"], axis=-1, bitorder="little").shape == (96, 32, 64)

    copies = [inner.clone(), inner.clone(seed=2), copy.deepcopy(env)]
    action = env.action_space.sample(observation["action_mask"])
    for one in (env, *copies):
        observation, reward, terminated, truncated, info = one.step(action)
        assert (observation["empire"][0], reward, terminated, truncated) == (2, 0, False, False)
    assert env.step(np.zeros(96, int))[3]
    env.close()


def test_parallel_env(gymnasium):
    pytest.importorskip("pettingzoo")
    table = civreader.envs.parallel_env(players=3, turns=1)
    observations, infos = table.reset(seed=1)
    assert table.agents == table.possible_agents == ["player_0", "player_1", "player_2"]
    assert all(table.observation_space(name).contains(observations[name]) for name in table.agents)
    actions = {
        name: table.action_space(name).sample(observations[name]["action_mask"]) for name in table.agents
    }
    observations, rewards, terminated, truncated, infos = table.step(actions)
    assert (rewards["player_2"], terminated["player_2"], truncated["player_2"]) == (0, False, True)
    has(list(infos.values()), "seed outcome score opponent_score")
    with pytest.raises(InputError):
        civreader.envs.parallel_env(simulator="nonesuch")


# Commands


@pytest.mark.parametrize("command", FLAGS)
def test_each_command_has_its_flags(run, command):
    # A flag that only another's description mentions does not count.
    listed = re.findall(
        r"^\W*?((?:[A-Z-]+ +)?(?:--?[a-z][\w-]*,? +)+)", run(f"{command} --help"), re.MULTILINE
    )
    has(set(re.findall(r"--?[a-z][\w-]*", " ".join(listed))), f"{FLAGS[command]} --json")


def test_bad_usage_exits_with_2(run):
    for command in ("nonesuch", "play --nonesuch", "play --agent nonesuch", "advise nonesuch.sav"):
        assert "nonesuch" in run(command, status=2)


def test_play_and_replay(run, home):
    game = "--scenario duel --ruleset classic --opponent easy --turns 2"
    search = "--rollouts 16 --depth 2 --simulator fast --sight full --retriever learned --threads 1"
    result = run(f"play --agent text --seed 1 {game} {search} --out one --json")
    has(result, RESULT)
    has(result["settings"], SETTINGS)
    assert (result["outcome"], result["turns"], result["settings"]["rollouts"]) == ("undecided", 2, 16)
    assert result["scores"][1] == [result["score"], result["opponent_score"]]
    assert Game.load(home / "one/final.sav").turn == 3 and (home / "one/replay.html").is_file()

    weights = json.loads((home / "one/relevance.json").read_text(encoding="utf-8"))
    has(weights, "format version words pairs overlap")
    assert weights["format"] == "civreader-relevance" and weights["version"] >= 1

    header, *lines = json_lines(home / "one/record.jsonl")
    assert header["format"] == "civreader-record" and header["version"] >= 1
    has(header["settings"], SETTINGS)
    turns = [line for line in lines if line["line"] == "turn"]
    has(turns, "turn orders scores")
    assert all(len(order) == 4 and hasattr(Action, order[0].upper()) for order in turns[0]["orders"])
    has([reason for turn in turns for reason in turn.get("reasons", [])], "actor id order value")
    has([sentence for turn in turns for sentence in turn.get("sentences", [])], "id text section")
    has([line for line in lines if line["line"] == "result"], ENDING)

    verified = {"turns": 2, "outcome": "undecided", "digest": result["digest"], "verified": True}
    assert run("replay one/record.jsonl --verify --json").items() >= (verified | {"page": None}).items()
    assert run("replay one/record.jsonl -o again.html --json")["page"] == "again.html"
    assert (home / "again.html").is_file()
    record = (home / "one/record.jsonl").read_text(encoding="utf-8")
    (home / "false.jsonl").write_text(
        record.replace(result["digest"], result["digest"][::-1]), encoding="utf-8"
    )
    false = run("replay false.jsonl --verify --json", status=1)
    assert false["verified"] is False and false["error"]


def test_play_takes_a_save_and_your_own_agent(run, home):
    result = run(
        "play --agent release_1_agents:Founder --load my.sav --manual guide.md --turns 1 --out two --json"
    )
    assert (result["turns"], result["continents"]) == (1, 1)
    assert json_lines(home / "two/record.jsonl")[0]["save"]


def test_play_takes_each_choice(run):
    choices = {"scenario": "standard", "opponent": LEVELS, "retriever": RETRIEVERS}
    for name, values in (choices | {"simulator": "exact", "sight": "fair"}).items():
        for value in values.split():
            result = run(f"play --agent release_1_agents:Quitter --turns 1 --{name} {value} --json")
            assert result["settings"][name] == value


def test_advise(run, home):
    options = (
        "--ruleset classic --manual guide.md --retriever bm25 --rollouts 8 --depth 2 --seed 1 --threads 1"
    )
    advice = run(f"advise my.sav {options} --html advice.html --json")
    has(advice, "actor kind order value sentence section id at note steps")
    has([step for one in advice for step in one["steps"]], "order value sentence section alternatives")
    assert {"city", "unit"} <= {one["kind"] for one in advice} and (home / "advice.html").is_file()


def test_arena(run, home):
    agents = "--agents random,release_1_agents:Quitter --games 2 --first-seed 5 --turns 2"
    report = run(f"arena {agents} --out table --jobs 1 --turn-timeout 900 --retry-failed --records --json")
    folder = home / "table"
    has(report, "version settings agents pairs failures")
    has(report["settings"], f"{SHARED_SETTINGS} first_seed rollouts retriever")
    has(report["agents"], "random release_1_agents:Quitter")
    has(list(report["agents"].values()), f"{SUMMARY} interval score_ratio_interval score_ratio_by_turn")
    has(report["pairs"], f"{PAIR} interval")
    has(report["failures"], "agent seed error")
    assert report == json.loads((folder / "report.json").read_text(encoding="utf-8"))
    assert report == run("arena report table --json")
    assert "|" in run("arena report table --markdown")

    header = json.loads((folder / "arena.json").read_text(encoding="utf-8"))
    has(header, "version settings entries")
    has(header["settings"], f"{SHARED_SETTINGS} first_seed")
    has(header["entries"], "agent rollouts retriever")
    games = json_lines(folder / "games.jsonl")
    has(games, f"version agent seed {RESULT}")
    has([game for game in games if game["outcome"] == "failed"], "error")
    played = [game for game in games if game["agent"] == "random"]
    assert sorted(game["seed"] for game in played) == [5, 6]
    assert run(f"replay table/{played[0]['record']} --verify --json")["digest"] == played[0]["digest"]

    ends = "interval_low interval_high"
    for name, columns in {
        "agents": f"agent {SUMMARY} {ends} score_ratio_interval_low score_ratio_interval_high",
        "pairs": f"{PAIR} {ends}",
        "games": f"agent seed {ENDING} rank continents error",
    }.items():
        with (folder / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            has(list(csv.DictReader(file)), columns)
    for name in ("win_rates", "conquests", "score_ratio", "search_time"):
        assert (folder / f"{name}.png").is_file()


def test_arena_sweeps(run):
    options = "--agents random --games 1 --turns 1 --jobs 1 --out sweep"
    report = run(f"arena {options} --rollouts 1,2 --retriever learned,bm25 --json")
    has(report["agents"], "random+learned@1 random+learned@2 random+bm25@1 random+bm25@2")


def surrender(port, host):
    """Join as Freeciv 3.0's client does, give up, and leave at the final scores."""
    while True:
        try:
            connection = socket.create_connection(("127.0.0.1", port), timeout=300)
            break
        except ConnectionRefusedError:
            assert host.poll() is None
            time.sleep(0.1)
    with connection, connection.makefile("rb") as packets:
        join = b"guest\0+Freeciv-3.0-network\0\0" + struct.pack("!III", 3, 0, 6)
        # A packet starts with its length and its type, which takes two bytes once the client has joined.
        for layout, kind, body, answer in (("!HB", 4, join, 5), ("!HH", 26, b"\1/surrender\0", 12)):
            header = struct.Struct(layout)
            connection.sendall(header.pack(header.size + len(body), kind) + body)
            while kind != answer:
                size, kind = header.unpack(packets.read(header.size))
                packets.read(size - header.size)


def test_host(home):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = (
        f"--port {port} --bind 127.0.0.1 --agent release_1_agents:Founder --seed 1 --save hosted.sav --json"
    )
    command = [sys.executable, "-m", "civreader", "host", *options.split()]
    with subprocess.Popen(command, cwd=home, stdout=subprocess.PIPE) as host:
        try:
            surrender(port, host)
            result = json.loads(host.communicate(timeout=300)[0])
        finally:
            host.kill()
    has(result, "outcome turns score opponent_score save")
    assert (host.returncode, result["outcome"]) == (0, "loss") and (home / result["save"]).is_file()


@benchmark
def test_bench(run):
    has(
        run("bench --rollouts 1 --json"),
        "stock exact fast search_exact search_fast restores two_threads signature",
    )


@benchmark
def test_bench_scaling(run):
    has(run("bench --scaling --rollouts 1 --json"), "tiles cities_and_units sentences fast search_fast")


def test_fidelity(run):
    report = run("fidelity --games 1 --first-seed 1 --turns 3 --plans 3 --samples 1 --json")
    has(report, "city_turns_exact rank_correlation exact_self_correlation equal_sample_correlation")
    has(report, "share_of_ceiling positions rules opponent")
    has(list(report["rules"].values()), "cases agree")
    has([report["opponent"][name] for name in ("cities", "units", "techs")], "fast exact")
    if report["share_of_ceiling"] is not None:
        has(report["share_of_ceiling"], "share interval")


def test_soak(run):
    report = run("soak --games 1 --first-seed 1 --turn-timeout 900 --json")
    has(report, "passed first_seed games turns played_to_the_end longest failures growth most_megabytes")
    has(report, "agents searchers rulesets topologies opponents players")


def test_fit(run, home):
    report = run("fit --out opponent.npz --games 1 --first-seed 0 --turns 10 --json")
    has(report, "games first_seed turns examples log_likelihood by_chance")
    assert (home / "opponent.npz").is_file()


def test_train(run, home):
    curve = run("train --out networks --size small --steps 1 --maps 1 --first-seed 1 --refine --json")
    has(curve, "step value conquests")
    assert isinstance(curve, list) and any((home / "networks").iterdir())


def test_language(run):
    rows = run(
        "language --games 1 --first-seed 1 --turns 1 --rollouts 8 --depth 2 --off-topic prose.txt --json"
    )
    has(rows, "turn orders relevance relevance_chance labelling text_share")


def test_manual_sentences_ask_and_run(run):
    has(run("manual sentences guide.md --json"), "id text section page")
    has(run("manual sentences --ruleset civ2 --json"), "id text section page")
    has(run("manual ask walls --ruleset classic --retriever clustered --json"), "id score text section page")
    [hit] = run("manual ask river --manual guide.md --retriever learned --weights weights.json -k 1 --json")
    assert hit["id"] == 2
    command = "manual run --topics topics.tsv --corpus guide.md --retriever bm25 -k 1"
    rows = [line.split() for line in run(command).splitlines()]
    assert [row[:4] for row in rows] == [["a", "Q0", "1", "1"], ["b", "Q0", "3", "1"]]
    assert run(f"{command} --json")["a"] == {"1": pytest.approx(float(rows[0][4]), rel=1e-3)}


def is_a_comparison(report):
    has(report, "queries runs pairs agreement")
    has(report["runs"], "name map map_cut_10 ndcg_cut_10 P_10 recip_rank")
    has(report["pairs"], "a b measure difference standard_error t p power queries_needed")


def test_manual_score_and_judge(run):
    report = run("manual score qrels one.run two.run --judge qrels --normalise returned --sqrt --json")
    is_a_comparison(report)
    has(report["agreement"], "a b shared same_grade kappa weighted_kappa")
    assert [row["map"] for row in run("manual score qrels two.run --normalise all --json")["runs"]] == [0.25]
    options = "--topics topics.tsv --corpus guide.md --out mine.qrels --only a --no-saves"
    left = run(f"manual judge one.run two.run {options} --json")
    has(left, "topic question position id section text")
    assert {(one["topic"], one["id"]) for one in left} == {("a", "1"), ("a", "2")}


def test_manual_study(run, home):
    report = run(
        "manual study --retriever tfidf --retriever bim --normalise all --sqrt --plot study.png --json"
    )
    is_a_comparison(report)
    has(report["runs"], "judged")
    assert report["labels"] and (home / "study.png").is_file()


@benchmark
def test_manual_bench(run):
    report = run("manual bench --manual guide.md --size 8 --json")
    has(report["queries_a_second"], "system batch single")
    has(report["indexing"], "retriever sentences seconds megabytes")


def test_manual_train_and_the_language_model(tmp_path):
    if not importlib.util.find_spec("torch"):
        pytest.skip("the extra lm is not installed")
    (tmp_path / "prose.txt").write_text(INPUTS["prose.txt"], encoding="utf-8")
    with shell(tmp_path, CIVREADER_CACHE=str(tmp_path / "cache")) as run:
        options = "--epochs 1 --hidden 4 --seed 1 --prompt send --restart --plot curve.png"
        report = run(f"manual train --manual prose.txt {options} --json")
        has(report, "perplexity best_epoch ngram_perplexity published_perplexity epochs")
        has(report["epochs"], "epoch training validation sample cpu_seconds")
        assert (tmp_path / "curve.png").is_file() and any((tmp_path / "cache/lstm").glob("*.pt"))
        ask = "manual ask ship --manual prose.txt --retriever lstm -k 1 --json"
        assert isinstance(run(ask), list)  # which may be empty, after so little training
        has(run(f"{ask} --generate"), "id score text generated")
