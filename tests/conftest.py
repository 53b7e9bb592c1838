import resource
import shutil
import signal
from contextlib import contextmanager

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from civreader import Game
from civreader.engine import data_folder
from civreader.engine.access import run_lua
from civreader.engine.data import built_engines
from civreader.engine.versions import VERSIONS

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.register_profile("fuzz", settings.get_profile("seeded"), derandomize=False, max_examples=1_000)
settings.load_profile("seeded")


def built(engine):
    if engine not in built_engines():
        pytest.skip(f"the engine for Freeciv {engine} is not built")
    return engine


@pytest.fixture(params=list(VERSIONS))
def engine(request):
    """Each version of Freeciv in turn."""
    return built(request.param)


@pytest.fixture(scope="session")
def newest():
    return built(max(VERSIONS))


class Stage:
    """A duel in which a test places what it needs. Player 0 is ours."""

    def __init__(self, game):
        self.game, self.rules = game, game.rules()

    def lua(self, code):
        run_lua(self.game, f"local us, them = find.player(0), find.player(1) {code}")

    def clear(self):
        for player in ("us", "them"):
            self.lua(f"""local all = {{}}
                for unit in {player}:units_iterate() do all[#all + 1] = unit end
                for _, unit in ipairs(all) do unit:kill("editor", nil) end""")

    def unit(self, player, kind, tile):
        self.lua(f'{player}:create_unit(find.tile({tile}), find.unit_type("{kind}"), 0, nil, -1)')
        world = self.game.world()
        return int(world.units[world.status.unit_count - 1].id)

    def city(self, player, tile):
        self.lua(f'{player}:create_city(find.tile({tile}), "")')

    def land(self, tile):
        return self.game.world().tiles[tile].continent > 0

    def inland(self):
        """A tile with land all around it."""
        tiles, places = self.game.world().tiles, self.rules.map.places
        return next(
            tile
            for tile in range(self.rules.map.tile_count)
            if all(other >= 0 and tiles[other].continent > 0 for other in places[tile].near[:21])
        )

    def around(self, tile):
        return [int(other) for other in self.rules.map.places[tile].near[1:]]


@pytest.fixture(scope="session")
def damaged():
    """Makes a strategy for some bytes after up to three cuts, overwrites or insertions."""

    @st.composite
    def damaged(draw, content):
        for _ in range(draw(st.integers(1, 3))):
            at = draw(st.randoms(use_true_random=True)).randint(0, len(content))
            new = draw(
                st.binary(max_size=3) | st.sampled_from([b"\n", b'"', b"-", b"9" * 30, b"e999", b"[" * 999])
            )
            content = content[:at] + new + content[at + draw(st.sampled_from([len(new), 0, 9, 2**30])) :]
        return content

    return damaged


@pytest.fixture
def full_disk():
    """Makes a block in which no file can grow past some bytes."""

    @contextmanager
    def full_disk(room=0):
        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)

    return full_disk


@pytest.fixture
def stage_engine():
    """A module overrides this to stage its tests in other versions."""
    return None


@pytest.fixture
def stage_ruleset():
    return None


@pytest.fixture
def stage(stage_engine, stage_ruleset):
    stage = Stage(Game.new(seed=3, engine=stage_engine, ruleset=stage_ruleset))
    stage.clear()
    return stage


@pytest.fixture
def edited_ruleset(tmp_path):
    """Makes a copy of `classic`, with each file named passed through a function."""

    def make(**edits):
        folder = shutil.copytree(data_folder() / "classic", tmp_path / "edited")
        for name, edit in edits.items():
            path = folder / f"{name}.ruleset"
            text = path.read_text(encoding="utf-8")
            assert edit(text) != text
            path.write_text(edit(text), encoding="utf-8")
        return str(folder)

    return make


@pytest.fixture
def ctrl_c():
    """Python's usual handling of Ctrl-C, which a job in a shell's background starts without."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)
