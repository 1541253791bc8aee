"""The connections to one Redis server.

These are redis-py's connections without its clients, which cost several times as much a call,
and whose Cluster pipeline cannot send WAIT behind a write.
"""

from collections import deque
from queue import Empty, SimpleQueue
from threading import Lock
from typing import Any

from hiredis import pack_command
from redis import Connection, ResponseError, SSLConnection, UnixDomainSocketConnection
from redis.connection import AbstractConnection
from redis.exceptions import ReadOnlyError, TimeoutError

from hearts_service.store.redis.url import Endpoint

POOL_SIZE = 64

Command = tuple[str | bytes | int, ...]


class _UnixConnection(UnixDomainSocketConnection):
    host, port = "", 0  # redis-py reads these when connecting times out


class Node:
    """Connects on demand. Nothing here is ever sent twice: that is for the caller to decide."""

    def __init__(self, endpoint: Endpoint, options: dict[str, Any], timeout: float) -> None:
        self.endpoint = endpoint
        self._timeout = timeout
        self._options: dict[str, Any] = {**options, "protocol": 2, "driver_info": None}
        self._options |= {"socket_timeout": timeout, "socket_connect_timeout": timeout}
        self._idle: list[AbstractConnection] = []
        self._made = 0
        self._line: deque[SimpleQueue[AbstractConnection]] = deque()
        self._lock = Lock()

    def __str__(self) -> str:
        host, port = self.endpoint
        return f"{host}:{port}" if port else host

    def new_connection(self) -> AbstractConnection:
        host, port = self.endpoint
        if not port:
            return _UnixConnection(host, **self._options)  # type: ignore[no-untyped-call]
        kind = SSLConnection if "ssl_cert_reqs" in self._options else Connection
        return kind(host=host, port=port, **self._options)

    def send(self, *commands: Command) -> list[Any]:
        """One round trip on one connection. If Redis refuses any command, raises the first."""
        connection = self._borrow()
        replies, refusals = [], []
        try:
            packed = b"".join(map(pack_command, commands))  # type: ignore[arg-type]
            connection.send_packed_command((packed,), False)  # type: ignore[no-untyped-call]
            for _ in commands:
                try:
                    replies.append(connection.read_response())
                except ReadOnlyError:
                    raise  # and hang up: the host's name may lead to the new master by now
                except ResponseError as refusal:
                    refusals.append(refusal)
        except BaseException:
            connection.disconnect()  # type: ignore[no-untyped-call]
            self.hang_up()  # the others are likely as dead, and each would fail a request
            raise
        finally:
            self._give_back(connection)
        if refusals:
            raise refusals[0]
        return replies

    def hang_up(self) -> None:
        """Close the connections that are not in use."""
        with self._lock:
            for connection in self._idle:
                connection.disconnect()  # type: ignore[no-untyped-call]

    def _borrow(self) -> AbstractConnection:
        """First come, first served: with a plain queue, newcomers starve those who wait."""
        with self._lock:
            if self._idle:
                return self._idle.pop()
            if self._made < POOL_SIZE:
                self._made += 1
                return self.new_connection()
            place: SimpleQueue[AbstractConnection] = SimpleQueue()
            self._line.append(place)
        try:
            return place.get(timeout=self._timeout)
        except Empty:
            with self._lock:
                if place.empty():
                    self._line.remove(place)
                    raise TimeoutError("Every connection is in use") from None
            return place.get()

    def _give_back(self, connection: AbstractConnection) -> None:
        with self._lock:
            if self._line:
                self._line.popleft().put(connection)
            else:
                self._idle.append(connection)
