import asyncio
import os
import re
import runpy
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

import civreader
from civreader import Game, InputError
from civreader.cli import main
from civreader.interface.tools import Tools
from civreader.settings import SearchSettings

SMALL = {"rollouts": 8, "depth": 2}


def test_the_sdks_client_plays_a_game_through_its_mistakes():
    arguments = ["-m", "civreader", "mcp", "--seed", "1", "--turns", "4", "--rollouts", "8", "--depth", "2"]
    server, game = (
        StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ)),
        Game.new(seed=1),
    )

    async def play():
        async with Client(server) as client:

            async def call(tool, fails=False, **arguments):
                result = await client.call_tool(tool, arguments)
                assert bool(result.is_error) == fails, result
                return result.content[0].text

            tools = (await client.list_tools()).tools
            assert [tool.name for tool in tools] == list(Tools.NAMES) and all(t.description for t in tools)
            assert await call("look", max_chars=600) == game.describe(600)
            assert "irrigat" in (await call("ask_manual", question="irrigation water", count=1)).lower()
            site = re.search(r"\S+:found:\S+", await call("list_choices", actor="settlers"))[0]
            assert site in await call("give_orders", True, ids=[site.replace("found", "fund")])
            assert "Settlers" in await call("list_choices", True, actor="Nobody")
            assert "ids" in await call("give_orders", True, ids=7)
            assert "from 2 to" in await call("try_orders", True, ids=[site], rollouts=0)
            assert "standard error" in await call("try_orders", ids=[site], rollouts=4, depth=3)
            assert "It would understand" in await call(
                "instruct_best", True, instructions=["Polish the moon"]
            )
            assert "Gain" in await call("try_plan", instructions=["build workers"], rollouts=2)
            assert "build city" in await call("give_orders", ids=[site])
            game.step(game.orders([site]))
            assert await call("end_turn") == game.describe(1000)
            assert "ended: undecided.\nTurn 5." in await call("let_best_play", turns=9)
            assert "has ended" in await call("end_turn", True)

    asyncio.run(play())


def tools_for(game):
    return Tools(game, turns=0, seed=0, search=SearchSettings(**SMALL))


def test_best_plays_as_it_would_alone_but_for_the_orders_given(midgame):
    alone, tools = midgame.clone(), tools_for(midgame)
    alone.step(civreader.agent("best", **SMALL).act(alone))
    tools.give_orders(["continue"])
    tools.give_orders([])
    tools.let_best_play()
    assert midgame.digest() == alone.digest()
    city = next(choice.id for choice in midgame.choices() if choice.id.endswith(":build:Barracks")).split(
        ":"
    )[0]
    tools.give_orders([f"{city}:build:Warriors", "rates:30,30"])
    assert "Warriors" not in tools.give_orders([f"{city}:build:Barracks"])
    tools.let_best_play()
    seen = midgame.observe()
    assert seen["player"]["rates"]["luxury"] == 30
    assert next(each for each in seen["cities"] if each["id"] == int(city))["product"] == "Barracks"


def test_trying_orders_finds_a_bad_one_and_changes_nothing():
    game = Game.new(seed=1)
    tools, digest = tools_for(game), game.digest()
    wandering = [
        choice.id for choice in game.choices() if "Settlers" in choice.actor and "explore" in choice.id
    ]
    assert float(re.search(r"Gain (\S+),", tools.try_orders(wandering, depth=4))[1]) < 0
    assert "Gain +0.000" in tools.try_orders([], depth=4) and game.digest() == digest
    with pytest.raises(InputError, match="turns"):
        tools.let_best_play(0)


def test_best_carries_out_instructions_until_they_are_replaced(midgame):
    tools = tools_for(midgame)
    assert "luxury rate to at least 30%" in tools.instruct_best(["set luxury to 30%"])
    with pytest.raises(InputError, match="contradict"):
        tools.instruct_best(["Build Workers", "Never build Workers"])
    tools.let_best_play(2)
    assert midgame.observe()["player"]["rates"]["luxury"] >= 30
    assert tools.instruct_best([]) == "No instructions."
    tools.let_best_play(2)
    assert midgame.observe()["player"]["rates"]["luxury"] < 30


def test_trying_a_plan_finds_a_bad_one_and_gives_no_instruction():
    game = Game.new(seed=1)
    tools, alone = Tools(game, turns=0, seed=0, search=SearchSettings(rollouts=1)), game.clone()
    gain, error = re.search(
        r"Gain (\S+), standard error (\S+)\.", tools.try_plan(["Never build units"], 16)
    ).groups()
    assert float(gain) < -2 * float(error) < 0 and "Gain +0.000" in tools.try_plan([], 2)
    player = civreader.agent("best", rollouts=1)
    for _ in range(5):
        alone.step(player.act(alone))
    tools.let_best_play(5)
    assert game.digest() == alone.digest()


def test_a_bad_option_ends_the_command_before_it_serves(capsys, tmp_path):
    assert main(["mcp", "--load", str(tmp_path / "none.sav")]) == 2
    assert "none.sav" in capsys.readouterr().err


def test_ctrl_c_ends_a_server_whose_input_is_still_open(ctrl_c):
    command = [sys.executable, "-m", "civreader", "mcp"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        print('{"jsonrpc": "2.0", "id": 1, "method": "ping"}', file=server.stdin, flush=True)
        assert "jsonrpc" in server.stdout.readline()
        server.send_signal(signal.SIGINT)
        assert server.wait(60) == 130


def test_the_example_has_a_small_language_model_give_an_order(capsys):
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples/language_model.py"))
    try:
        model = example["Model"]()
    except OSError as error:
        pytest.skip(f"the model cannot be fetched: {error}")
    capitals = [f"It is {city}." for city in ("Rome", "Paris", "Tokyo")]
    countries = ("Italy", "France", "Japan")
    assert [model.likeliest(f"What is the capital of {one}?", capitals) for one in countries] == [0, 1, 2]
    asyncio.run(example["play"](model, seed=1, turns=1, actors=1))
    order, ending, *_ = capsys.readouterr().out.splitlines()
    assert order in [f"{choice.actor}: {choice.text}" for choice in Game.new(seed=1).choices()]
    assert ending == "The game has ended: undecided."
