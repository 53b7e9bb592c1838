"""The runner's bookkeeping, on made-up games played in this process."""

from contextlib import nullcontext
from dataclasses import replace

import pytest
from arena_kit import line, recorded

from civreader.arena.folder import read
from civreader.arena.plan import Plan
from civreader.arena.pool import Failure
from civreader.arena.run import run
from civreader.errors import InputError
from civreader.match import Result

PLAN = Plan(agents=["a", "b"], games=2, first_seed=0)


class Inline:
    def map(self, task, items):
        return ((item, task(item, lambda: None)) for item in items)


def arena(plan, out, *, failing=(), start=lambda match, alive: None, **options):
    """Run `plan`, and return the games that were played."""
    played = []

    def play(match, alive):
        played.append(f"{match.agent}{match.seed}")
        fields = line(match.agent, match.seed, score=match.search.rollouts)
        del fields["agent"], fields["seed"]
        return Failure("boom") if played[-1] in failing else Result(**fields)

    run(plan, out, nullcontext(Inline()), start=start, play=play, **options)
    return played


def test_games_go_seed_by_seed_and_a_rerun_plays_only_what_is_new(tmp_path):
    assert arena(PLAN, tmp_path) == ["a0", "b0", "a1", "b1"]
    assert arena(PLAN, tmp_path) == []
    assert arena(replace(PLAN, agents=["c", "a"], games=3), tmp_path) == ["c0", "c1", "c2", "a2"]
    assert {name: len(games) for name, games in read(tmp_path).games.items()} == {"a": 3, "b": 2, "c": 3}


def test_each_game_is_on_disk_before_the_next_ends(tmp_path):
    counts = []
    arena(PLAN, tmp_path, on_start=counts.append, on_game=lambda game: counts.append(len(recorded(tmp_path))))
    assert counts == [4, 1, 2, 3, 4]


def test_a_sweep_gives_each_entry_its_budget(tmp_path):
    arena(replace(PLAN, agents=["a"], rollouts=[100, 200]), tmp_path)
    assert {name: games[0].score for name, games in read(tmp_path).games.items()} == {
        "a@100": 100,
        "a@200": 200,
    }


def test_a_failed_game_is_recorded_and_played_again_only_on_request(tmp_path):
    arena(PLAN, tmp_path, failing=["b0"])
    good, failed, *_ = recorded(tmp_path)
    assert (failed["outcome"], failed["error"], set(failed) - set(good)) == ("failed", "boom", {"error"})
    assert set(good) < set(failed)
    assert arena(PLAN, tmp_path) == []
    assert arena(PLAN, tmp_path, retry_failed=True) == ["b0"]
    assert [game.outcome for game in read(tmp_path).games["b"]] == ["undecided"] * 2


def test_bad_input_is_refused_with_nothing_left_behind(tmp_path):
    def start(match, alive):
        return Failure("no agent b", bad_input=True) if match.agent == "b" else None

    with pytest.raises(InputError, match="no agent b"):
        arena(PLAN, tmp_path / "out", start=start)
    assert not list(tmp_path.iterdir())


def test_a_crash_while_starting_does_not_stop_the_rest(tmp_path):
    assert len(arena(PLAN, tmp_path, start=lambda match, alive: Failure("crashed"))) == 4
