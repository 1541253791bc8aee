"""A worker's one pub/sub connection, subscribed to the games that its readers wait for."""

import time
from collections.abc import Callable
from contextlib import suppress
from threading import Lock, Thread

from redis import RedisError
from redis.client import PubSub

from hearts_service.store.waiters import Waiters

CHANNEL = "hearts:changed:"  # and the game id
UPKEEP_SECONDS = 2
RECONNECT_SECONDS = 0.25


class Listener:
    def __init__(self, connect: Callable[[], PubSub]) -> None:
        self.waiters = Waiters(self._follow)
        self._connect = connect
        self._pubsub: PubSub | None = None
        self._followed: set[str] = set()
        self._sending = Lock()
        self._thread: Thread | None = None
        self._closed = False

    def close(self) -> None:
        self._closed = True

    def _follow(self, game_id: str) -> None:
        with self._sending:
            if self._thread is None:
                self._thread = Thread(target=self._run, daemon=True)
                self._thread.start()
            if self._pubsub and game_id not in self._followed:
                with suppress(RedisError, OSError):  # the next upkeep makes up for it
                    self._pubsub.subscribe(CHANNEL + game_id)
                    self._followed.add(game_id)

    def _run(self) -> None:
        while not self._closed:
            with suppress(RedisError, OSError), self._connect() as pubsub:
                try:
                    self._listen(pubsub)
                finally:
                    with self._sending:
                        self._pubsub, self._followed = None, set()
            time.sleep(RECONNECT_SECONDS)

    def _listen(self, pubsub: PubSub) -> None:
        """Return when the server stops answering."""
        heard = True
        while heard and not self._closed:
            self._upkeep(pubsub)
            heard, until = False, time.monotonic() + UPKEEP_SECONDS
            while (left := until - time.monotonic()) > 0:
                if message := pubsub.get_message(timeout=left):
                    heard = True
                    # A confirmed subscription wakes too: the game may have changed before it.
                    if message["type"] in ("message", "subscribe"):
                        self.waiters.wake(message["channel"].decode().removeprefix(CHANNEL))

    def _upkeep(self, pubsub: PubSub) -> None:
        """Unsubscribing only here spares a reader that polls again at once a new subscription."""
        with self._sending:
            wanted = self.waiters.games()
            # The bare channel has no messages; its confirmation shows that the server is alive.
            pubsub.subscribe(CHANNEL, *(CHANNEL + game for game in wanted - self._followed))
            if unwanted := self._followed - wanted:
                pubsub.unsubscribe(*(CHANNEL + game for game in unwanted))  # type: ignore[no-untyped-call]
            self._pubsub, self._followed = pubsub, wanted
