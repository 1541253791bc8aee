"""Who waits for whom on a worker. The order of steps is checked, and no time."""

import gevent
import pytest

from hearts_service.limits import IS_ADVICE
from hearts_service.server import turns

STEPS = 10


@pytest.fixture(autouse=True)
def endless_turns(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN_SECONDS", 3600)


def steps_taken(*names):
    shared, steps = turns.Turns(), []

    def work(name):
        IS_ADVICE.set(name.startswith("advice"))
        if name == "reader":
            gevent.sleep(1e-9)  # wakes only when the worker polls
            steps.append(name)
            return
        for _ in range(STEPS):
            shared.pause()
            steps.append(name)

    gevent.joinall([gevent.spawn(work, name) for name in names], raise_error=True)
    return steps


def test_a_move_runs_whole_however_much_advice_is_waiting():
    steps = steps_taken(*["advice"] * 20, "move")
    assert steps[: 1 + STEPS].count("move") == STEPS


def test_advice_takes_turns_so_a_hint_does_not_wait_for_a_whole_batch():
    assert steps_taken("advice A", "advice B") == ["advice A", "advice B"] * STEPS


def test_a_crowd_of_moves_does_not_keep_the_worker_from_polling():
    assert steps_taken(*["move"] * 20, "reader").index("reader") <= STEPS


def test_a_request_that_runs_for_long_gives_way(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN_SECONDS", -1)
    assert "move" in steps_taken("long", "move")[:STEPS]
