"""How much one client, and one worker, may be asked to do."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from hashlib import sha256
from ipaddress import IPv6Address, ip_network
from typing import Literal, NamedTuple

from hearts_service import metrics
from hearts_service.problems import Problem
from hearts_service.settings import Allowance, Settings
from hearts_service.store.base import Store

WINDOW_SECONDS = 60
STORE_REST_SECONDS = 5  # after a failure, so that hints do not each wait for a dead store
MOST_ADVICE_AT_ONCE = 256
IS_ADVICE = ContextVar("is_advice", default=False)  # the worker lets other requests go first


class Client(NamedTuple):
    name: str
    allowance: Allowance | None


class Limits:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings = settings
        self._store = store
        self._keys = {_digest(key): allowance for key, allowance in settings.api_keys.items()}
        self._window = 0
        self._counts: Counter[str] = Counter()
        self._store_rests_until = 0.0
        self._streams: Counter[str] = Counter()
        self._open_streams = 0
        self._advising = 0

    def client(self, address: str, api_key: str | None) -> Client:
        if self._settings.rate_limit is None:
            return Client("", None)
        if api_key is None:
            return Client(_network(address), self._settings.rate_limit)
        if (name := _digest(api_key)) not in self._keys:
            raise Problem("invalid_token", "That API key is not known here.", "X-Api-Key")
        return Client(name, self._keys[name])

    def spend(self, client: Client, kind: Literal["games", "advice"], amount: int = 1) -> None:
        if client.allowance is None or not amount:
            return
        window, elapsed = divmod(int(time.time()), WINDOW_SECONDS)
        limit = getattr(client.allowance, kind)
        # Work is let in while any allowance is left, so no request is too large ever to pass.
        if self._count(f"{kind}:{client.name}", window, amount) - amount >= limit:
            wait = WINDOW_SECONDS - elapsed
            what = "new games" if kind == "games" else "units of hint and review work"
            detail = f"The limit is {limit:,} {what} a minute. Try again in {wait} seconds."
            problem = Problem("rate_limited", detail)
            problem.retry_after = wait
            raise problem

    @contextmanager
    def advising(self, client: Client, units: int) -> Iterator[None]:
        self.spend(client, "advice", units)
        if self._advising >= MOST_ADVICE_AT_ONCE:
            raise Problem("busy", "Too many hints and reviews are under way. Try again shortly.")
        self._advising += 1
        earlier = IS_ADVICE.set(True)
        try:
            yield
        finally:
            IS_ADVICE.reset(earlier)
            self._advising -= 1

    @contextmanager
    def streaming(self, client: Client) -> Iterator[None]:
        if client.allowance and self._streams[client.name] >= client.allowance.streams:
            most = client.allowance.streams
            raise Problem("rate_limited", f"The limit is {most:,} open streams and long polls.")
        if self._open_streams >= self._settings.max_streams:
            raise Problem("busy", "This worker has all the open streams it can hold. Try again.")
        self._add_streams(client.name, 1)
        try:
            yield
        finally:
            self._add_streams(client.name, -1)

    def _add_streams(self, name: str, amount: int) -> None:
        self._streams[name] += amount
        if not self._streams[name]:
            del self._streams[name]
        self._open_streams += amount
        metrics.OPEN_STREAMS.inc(amount)

    def _count(self, counter: str, window: int, amount: int) -> int:
        """The count across all workers or, failing that, on this one."""
        if window != self._window:
            self._window, self._counts = window, Counter()
        self._counts[counter] += amount
        own, shared = self._counts[counter], None
        if time.monotonic() >= self._store_rests_until:
            try:
                shared = self._store.count(f"{counter}:{window}", amount, WINDOW_SECONDS)
            except Problem:
                self._store_rests_until = time.monotonic() + STORE_REST_SECONDS
        return max(own, shared or 0)


def _digest(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()[:32]


def _network(address: str) -> str:
    """One IPv6 customer holds a whole /64."""
    try:
        parsed = IPv6Address(address) if ":" in address else None
    except ValueError:
        return address.rpartition(":")[0][:64]  # some proxies add the port
    if parsed is None:
        return address[:64]
    return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
