from collections.abc import Iterator
from contextlib import ExitStack

import orjson
from flask import Response

from hearts_engine.errors import invalid, quoted
from hearts_service import live
from hearts_service.games import Reading, check_after
from hearts_service.present.events import events
from hearts_service.schemas.events import AfterQuery, EventList, PollQuery
from hearts_service.web import answers
from hearts_service.web.call import Call
from hearts_service.web.operations import Resource

resource = Resource("Events", "Follow a game as it happens.")


@resource.operation(
    "GET /games/<game_id>/events",
    "listEvents",
    EventList,
    query=PollQuery,
    token="optional",
    headers=["X-Api-Key"],
)
def list_events(call: Call, game_id: str) -> Response:
    """List events, or wait for one

    From the start of the game unless `after` is given. A finished game answers at once.
    """
    reading = read_or_wait(call, game_id, call.after or 0)
    has_more = bool(reading.told) and reading.told[-1].id < reading.table.last_event_id
    return answers.answer({"events": events(reading), "has_more": has_more})


@resource.operation(
    "GET /games/<game_id>/stream",
    "streamEvents",
    "text/event-stream",
    query=AfterQuery,
    token="optional",
    headers=["Last-Event-ID", "X-Api-Key"],
    other_answers=[(204, "The game is over, and has no more events.")],
)
def stream(call: Call, game_id: str) -> Response:
    """Stream events

    Unnamed server-sent events: `id` is the event's id and `data` an Event, from the start of the
    game unless `after` is given. A comment comes at least every 15 seconds. If the stream ends,
    connect again from your last id. For a seat's view in a browser, read the stream with `fetch`:
    `EventSource` has no way to set `Authorization`.
    """
    after = _resume_after(call)
    table = call.games.read(game_id, call.token).table
    check_after(table, after)
    if table.game.finished and after == table.last_event_id:
        return Response(status=204, headers=answers.PRIVATE)
    held = ExitStack()
    held.enter_context(call.limits.streaming(call.client))
    response = Response(
        _frames(live.follow(call.games, game_id, call.token, after)),
        headers=[*answers.PRIVATE, ("X-Accel-Buffering", "no")],
        content_type="text/event-stream",
    )
    response.call_on_close(held.close)
    return response


def read_or_wait(call: Call, game_id: str, after: int | None) -> Reading:
    if wait := call.query.get("wait"):
        with call.limits.streaming(call.client):
            return live.poll(call.games, game_id, call.token, after, wait)
    return call.games.read(game_id, call.token, after)


def _resume_after(call: Call) -> int:
    header = call.request.headers.get("Last-Event-ID")
    if not header:
        return call.after or 0
    if not header.isdecimal() or len(header) > 10:
        raise invalid(f"Last-Event-ID must be an event id, not {quoted(header)}.", "Last-Event-ID")
    return int(header)


def _frames(readings: Iterator[Reading | None]) -> Iterator[bytes]:
    yield b"retry: 1000\n\n"
    yield from map(_frame, readings)


def _frame(reading: Reading | None) -> bytes:
    if reading is None:
        return b": heartbeat\n\n"
    return b"".join(
        b"id: %d\ndata: %s\n\n" % (event["id"], orjson.dumps(event)) for event in events(reading)
    )
