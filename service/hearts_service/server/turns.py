"""How long computations share a worker with its other requests.

They wait in line, and the worker polls for I/O between one turn and the next. Otherwise a crowd of
them would delay every request, and a store's prompt reply would be read too late and time out.
"""

import time
from contextvars import ContextVar

import gevent
from gevent.event import Event

from hearts_service.limits import IS_ADVICE

FIRST_TURN_SECONDS = 0.002  # so that a quick request never joins a line
LONGEST_TURN_SECONDS = 0.1  # enough for nearly any move with three hard replies

_TURN_ENDS = ContextVar("turn_ends", default=0.0)


class Turns:
    def __init__(self) -> None:
        self._advice, self._moves = _Line(), _Line()

    def begin(self) -> None:
        _TURN_ENDS.set(time.monotonic() + FIRST_TURN_SECONDS)

    def pause(self) -> None:
        """A turn is one step for advice, and as a rule the whole of a move."""
        if IS_ADVICE.get():
            self._advice.wait()
        elif time.monotonic() > _TURN_ENDS.get():
            self._moves.wait()
            _TURN_ENDS.set(time.monotonic() + LONGEST_TURN_SECONDS)


class _Line:
    """Strictly in order: gevent's locks let whoever has just left barge back in."""

    def __init__(self) -> None:
        self._last = Event()
        self._last.set()

    def wait(self) -> None:
        ahead, own = self._last, Event()
        self._last = own
        try:
            ahead.wait()
            gevent.sleep(1e-9)  # sleep(0) does not always poll
        finally:
            own.set()
