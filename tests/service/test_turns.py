"""Who waits for whom on a worker. The order of steps is checked, and no time."""

import gevent

from hearts_service.limits import IS_ADVICE
from hearts_service.server import turns


def steps_taken(*workers):
    shared, steps = turns.Turns(), []

    def work(name):
        IS_ADVICE.set(name == "advice")
        for _ in range(5):
            steps.append(name)
            shared.pause()

    gevent.joinall([gevent.spawn(work, name) for name in workers], raise_error=True)
    return steps


def test_a_move_waits_for_one_step_of_each_hint_and_no_more(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN_SECONDS", 3600)
    assert steps_taken("advice", "advice", "move")[:7] == ["advice"] * 2 + ["move"] * 5


def test_a_request_that_runs_for_long_gives_way(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN_SECONDS", -1)
    assert steps_taken("long", "move")[:2] == ["long", "move"]
