"""Saves and games that are larger than a `World`."""

import re

import pytest

from civreader import agent
from civreader.engine import Game
from civreader.engine.access import run_lua, save_text
from civreader.engine.game import start_game
from civreader.errors import EngineError, InputError
from civreader.settings import GameSettings
from civreader.world.state import MAX_UNITS


def with_rows(text: bytes) -> bytes:
    return text.replace(b"\nt0000=", b'\nt0099="%b"\nt0000=' % (b":" * (32_768 - 36 * 28)))


@pytest.mark.parametrize(
    ("enlarge", "cause"),
    [
        (with_rows, "32,768 tiles, and the limit is 32,767"),
        (lambda text: text.replace(b"nplayers=2", b"nplayers=63"), "63 players, and the limit is 62"),
        (lambda text: re.sub(rb"ncities=\d+", b"ncities=1025", text), "2,050 cities, and the limit is 2,048"),
        (lambda text: re.sub(rb"nunits=\d+", b"nunits=4097", text), "8,194 units, and the limit is 8,192"),
    ],
)
def test_a_save_past_a_limit_is_refused_before_freeciv_reads_it(enlarge, cause, duel_save, tmp_path):
    (tmp_path / "big.sav").write_bytes(enlarge(duel_save.read_bytes()))
    with pytest.raises(InputError, match=f"big.sav: it has {cause}"):
        Game.load(tmp_path / "big.sav")


def add_units(game: Game, count: int) -> None:
    """Spread over the sea, since Freeciv is slow to add to a tall stack."""
    run_lua(
        game,
        f"""local them, kind, made = find.player(1), find.unit_type("Transport"), 0
        for _ = 1, 20 do for tile in whole_map_iterate() do
            if made < {count} and tile.terrain:class_name() == "Oceanic" then
                them:create_unit(tile, kind, 0, nil, -1)
                made = made + 1
            end
        end end""",
    )


@pytest.fixture(scope="module")
def nearly_full() -> Game:
    """A duel with cities on both sides, and room for one more unit."""
    game = start_game(GameSettings(), seed=1, autoplay=True)
    for _ in range(10):
        game.step()
    add_units(game, MAX_UNITS - 1 - game.world().status.unit_count)
    return game


def test_an_imagined_game_stops_making_units_when_its_world_is_full(nearly_full):
    player = agent("linear", rollouts=1, depth=20, threads=1)
    player.act(nearly_full)
    start, end = nearly_full.world(), player.search.pool.workers[0].sandbox.world
    assert end.status.unit_count == MAX_UNITS and end.status.next_id > start.status.next_id
    # The tiles lie right after the units.
    assert end.tiles[:36]["terrain"].tolist() == start.tiles[:36]["terrain"].tolist()


def test_a_game_that_outgrows_a_world_is_refused_a_view_and_stays_whole(nearly_full):
    game = nearly_full.clone()
    add_units(game, 1)
    full, mark = game.world(), game.snapshot()
    assert full.status.unit_count == len(set(full.units["id"])) == MAX_UNITS
    add_units(game, 1)
    with pytest.raises(EngineError, match=r"past the limit of .* 8192 units"):
        agent("scripted").act(game)
    assert sum(map(int, re.findall(rb"\nnunits=(\d+)", save_text(game)))) == MAX_UNITS + 1
    known = game.world("fair")
    shown, seat = known.units[: known.status.unit_count], full.status.seat
    assert set(shown["id"][shown["owner"] == seat]) == set(full.units["id"][full.units["owner"] == seat])
    afloat = (full.tiles[full.units["tile"]]["continent"] < 0) & (full.units["owner"] != seat)
    in_sight = set(full.units["id"][afloat & known.tiles[full.units["tile"]]["seen"]])
    assert in_sight <= set(shown["id"]) and known.tiles[shown["tile"]]["seen"].all()
    assert 0 < len(in_sight) < len(shown) < MAX_UNITS // 4
    game.restore(mark)
    assert game.world().tobytes() == full.tobytes()
