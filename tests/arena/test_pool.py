import os
import signal

from arena_kit import obey, running

from civreader.arena.pool import Failure, Pool


def test_workers_are_kept_between_tasks_and_ended_with_the_pool():
    with Pool(2) as pool:
        first = {pid for _, pid in pool.map(obey, range(6))}
        second = {pid for _, pid in pool.map(obey, range(6))}
        assert first == second and len(first) == 2 and all(map(running, first))
    assert not any(map(running, first))


def test_each_kind_of_failure_costs_only_its_own_task():
    with Pool(1) as pool:
        results = dict(pool.map(obey, ["raise", "refuse", "die", "exit", "live"]))
    assert results["raise"].reason.startswith("KeyError: 'boom' (arena_kit.py, line ")
    assert not results["raise"].bad_input
    assert results["refuse"] == Failure("no such thing", bad_input=True)
    assert results["die"].reason.startswith("crashed: signal 9")
    assert results["exit"] == Failure("crashed: exit status 3")
    assert isinstance(results["live"], int)


def test_the_timeout_is_for_a_turn_and_not_for_a_game():
    with Pool(2, turn_timeout=1) as pool:
        results = dict(pool.map(obey, ["hang", "plod"]))
    assert results["hang"] == Failure("hung: a turn took more than 1 s")
    assert isinstance(results["plod"], int)


def test_a_worker_that_died_idle_costs_no_task():
    with Pool(1) as pool:
        ((_, pid),) = pool.map(obey, [1])
        os.kill(pid, signal.SIGKILL)
        ((_, other),) = pool.map(obey, [2])
    assert isinstance(other, int) and other != pid


def test_what_a_task_prints_goes_to_standard_error(capfd):
    with Pool(1) as pool:
        list(pool.map(obey, ["print"]))
    assert capfd.readouterr() == ("", "chatter\n")
