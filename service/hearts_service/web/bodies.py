"""A request's body as JSON, whatever its Content-Type says, within the limits."""

import json
from typing import Any, NoReturn

from flask import Request
from gunicorn.http.errors import ParseException

from hearts_engine.errors import quoted
from hearts_service.problems import Problem

LARGEST_BODY = 2**20
DEEPEST_NESTING = 16
_MOST_FIELDS = 100  # in one object; no request has a fifth as many
_MOST_DIGITS = 100


def read_json(request: Request) -> Any:
    """An empty body is an empty object."""
    raw = _read(request)
    if not raw.strip():
        return {}
    try:
        value = json.loads(raw, object_pairs_hook=_object, parse_int=_int, parse_constant=_constant)
    except RecursionError:
        raise _too_deep() from None
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        # `curl -d` calls every body a form, so go by the look of it too.
        if request.is_json or not request.mimetype or raw.lstrip()[:1] in b"{[":
            raise Problem("malformed_json", f"The body is not valid JSON: {error}.") from None
        detail = f'Send JSON, like {{"card": "2C"}}, not {quoted(request.mimetype)}.'
        raise Problem("unsupported_media_type", detail) from None
    _check_contents(value)
    return value


def _read(request: Request) -> bytes:
    promised = request.content_length or 0
    if promised <= LARGEST_BODY:
        try:
            # A chunked body has no length to check, so read one byte more than is allowed.
            raw = request.stream.read(LARGEST_BODY + 1)
        except (OSError, ParseException):
            raw = None
        if raw is None or len(raw) < promised:
            raise Problem("malformed_request", "The body was cut short or badly chunked.")
        if len(raw) <= LARGEST_BODY:
            return raw
    raise Problem("body_too_large", "The body is larger than 1 MB.")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > _MOST_FIELDS:
        raise Problem("invalid_request", f"An object has more than {_MOST_FIELDS} fields.")
    members = dict(pairs)
    if len(members) < len(pairs):
        names = [name for name, _ in pairs]
        twice = next(name for name in names if names.count(name) > 1)
        raise Problem("invalid_request", f"The field {quoted(twice)} is given twice.")
    return members


def _int(digits: str) -> int:
    if len(digits) > _MOST_DIGITS:
        raise Problem("invalid_request", f"The number {digits[:20]}… is far too large.")
    return int(digits)


def _constant(name: str) -> NoReturn:
    raise Problem("malformed_json", f"The body is not valid JSON: it has {name} for a number.")


def _check_contents(value: Any) -> None:
    level = [value]
    for depth in range(DEEPEST_NESTING + 1):
        _check_text("".join([item for item in level if type(item) is str]))
        holders = [item for item in level if type(item) is list or type(item) is dict]
        if not holders:
            return
        if depth == DEEPEST_NESTING:
            raise _too_deep()
        level = []
        for holder in holders:
            level += [*holder, *holder.values()] if type(holder) is dict else holder


def _check_text(text: str) -> None:
    try:
        text.encode()
    except UnicodeEncodeError as error:
        half = quoted(text[error.start])
        detail = f"The body holds {half}: half of a surrogate pair, which is no character."
        raise Problem("invalid_request", detail) from None


def _too_deep() -> Problem:
    return Problem("malformed_json", f"The body is nested more than {DEEPEST_NESTING} deep.")
