"""How long computations share a worker with its other requests."""

import time

import gevent
from gevent.lock import Semaphore

from hearts_service.limits import IS_ADVICE

LONGEST_TURN_SECONDS = 0.1  # enough for nearly any move with three hard replies


class Turns:
    def __init__(self) -> None:
        self._queue = Semaphore()
        self.begin()

    def begin(self) -> None:
        self._ends = time.monotonic() + LONGEST_TURN_SECONDS

    def pause(self) -> None:
        """Advice gives way at every step. Other work does so only when it has run for long."""
        if IS_ADVICE.get():
            with self._queue:  # one step between polls, however much advice is under way
                _poll()
        elif time.monotonic() > self._ends:
            _poll()
            self.begin()


def _poll() -> None:
    gevent.sleep(1e-9)  # sleep(0) does not always look for I/O
