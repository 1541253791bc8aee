"""Waiting for a game to change: long polls and streams."""

import time
from collections.abc import Iterator
from threading import Event

from hearts_engine import HeartsError
from hearts_service.games import Games, Reading, now

HEARTBEAT_SECONDS = 15
OUTAGE_RETRY_SECONDS = 1


def poll(games: Games, game_id: str, token: str | None, after: int | None, wait: float) -> Reading:
    """Hold until an event after ``after`` (by default, the next one), for ``wait`` seconds."""
    until = time.monotonic() + wait
    with games.store.waiters.watch(game_id) as bell:
        while True:
            reading = games.read(game_id, token, after)
            left = until - time.monotonic()
            if reading.told or reading.table.game.finished or left <= 0:
                return reading
            if games.store.waiters.draining:
                return reading
            after = reading.table.last_event_id
            _doze(bell, min(left, _patience(reading)))


def follow(games: Games, game_id: str, token: str | None, after: int) -> Iterator[Reading | None]:
    """Each batch of new events, or None for a heartbeat, until the game or the seat is gone."""
    waiters = games.store.waiters
    with waiters.watch(game_id) as bell:
        while not waiters.draining:
            try:
                reading = games.read(game_id, token, after)
            except HeartsError as error:
                if error.code not in ("store_unavailable", "busy"):
                    return  # the reader learns why when it reconnects
                # Stay open: EventSource gives up for good if its reconnection meets a 503.
                yield None
                _doze(bell, OUTAGE_RETRY_SECONDS)
                continue
            after = reading.told[-1].id if reading.told else after
            yield reading if reading.told else None
            if after == reading.table.last_event_id:
                if reading.table.game.finished:
                    return
                patience = _patience(reading)
                del reading  # thousands of streams may be waiting: let their tables go
                _doze(bell, patience)


def _patience(reading: Reading) -> float:
    """How long to sleep: a reader with a seat gets up for the deadline, to run the clock."""
    deadline = reading.table.deadline
    if deadline is None or reading.seat is None:
        return HEARTBEAT_SECONDS
    return min(HEARTBEAT_SECONDS, (deadline + 1 - now()) / 1000)


def _doze(bell: Event, seconds: float) -> None:
    bell.wait(max(0, seconds))
    bell.clear()
