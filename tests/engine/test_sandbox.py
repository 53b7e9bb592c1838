"""Saves and rulesets carry Lua and settings, and neither may reach outside the game."""

import pytest

from civreader.engine import Game
from civreader.engine.access import run_lua
from civreader.engine.game import start_game
from civreader.errors import EngineError, InputError
from civreader.settings import GameSettings


def test_lua_has_no_way_to_files_programs_or_raw_code(engine):
    run_lua(
        Game.new(engine=engine),
        """
        assert(not (os or io or package or require or debug or dofile or loadfile))
        assert(load("return 1")() == 1)
        assert(load(string.dump(function() end), "chunk", "b") == nil)
    """,
    )
    with pytest.raises(EngineError, match="assertion failed"):
        run_lua(Game.new(engine=engine), "assert(os)")


@pytest.mark.parametrize(
    "code",
    [
        "while true do pcall(function() while true do end end) end",
        "setmetatable({}, {__gc = function() while true do end end}) collectgarbage()",
        "string.rep('', 2^60)",
        "string.find(('a'):rep(60), ('a*'):rep(60) .. 'b')",
        "table.move({}, 1, 2^60, 2)",
    ],
)
def test_lua_cannot_loop_for_ever(code, engine):
    with pytest.raises(EngineError, match="Lua script ran for more than"):
        run_lua(Game.new(engine=engine), code)


def test_a_save_whose_script_never_ends_is_refused(duel_save, tmp_path):
    text = duel_save.read_bytes().replace(b"[script]\n", b"[script]\ncode=$while true do end$\n")
    (tmp_path / "game.sav").write_bytes(text)
    with pytest.raises(InputError, match="Lua script ran for more than"):
        Game.load(tmp_path / "game.sav")


def test_neither_lua_nor_a_setting_writes_a_file(tmp_path, monkeypatch, advance, engine):
    monkeypatch.chdir(tmp_path)
    game = start_game(
        GameSettings(engine=engine), seed=1, server={"scorelog": "ENABLED", "scorefile": "scores"}
    )
    run_lua(game, f'server.save("{tmp_path}/absolute") server.save("folder/relative")')
    advance(game, 2)
    assert list(tmp_path.iterdir()) == []


def test_luas_own_dice_are_part_of_a_snapshot(engine):
    game = Game.new(engine=engine)
    first, second = game.clone(), game.clone()
    for copy in (first, second):
        run_lua(copy, "drawn = math.random(1000000)")
    assert first.digest() == second.digest() != game.digest()


@pytest.mark.parametrize("server", [{"gold": "1; quit"}, {"quit": 1}, {"gold": -1}, {"topology": "ROUND"}])
def test_a_bad_setting_is_refused(server):
    with pytest.raises(InputError, match=r"cannot set|no server setting"):
        start_game(GameSettings(), seed=1, server=server)
