"""The readers on this worker that wait for a game to change.

A wake-up is only a nudge, and may be lost or spurious: a reader watches, then reads, and reads
again on every wake-up and heartbeat.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Lock


class Waiters:
    """``follow`` is told of each game that gets its first waiter."""

    def __init__(self, follow: Callable[[str], object]) -> None:
        self._follow = follow
        self._bells: dict[str, set[Event]] = {}
        self._lock = Lock()
        self.draining = False

    def games(self) -> set[str]:
        with self._lock:
            return set(self._bells)

    @contextmanager
    def watch(self, game_id: str) -> Iterator[Event]:
        bell = Event()
        with self._lock:
            bells = self._bells.setdefault(game_id, set())
            bells.add(bell)
            first = len(bells) == 1
        try:
            if first:
                self._follow(game_id)
            yield bell
        finally:
            with self._lock:
                bells.remove(bell)
                if not bells:
                    del self._bells[game_id]

    def wake(self, game_id: str) -> None:
        with self._lock:
            bells = list(self._bells.get(game_id, ()))
        for bell in bells:
            bell.set()

    def drain(self) -> None:
        """The worker is stopping: have every reader answer now."""
        self.draining = True
        for game_id in self.games():
            self.wake(game_id)
