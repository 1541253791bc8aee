"""Errors as RFC 9457 problems."""

from collections.abc import Iterator
from http import HTTPStatus

from marshmallow import ValidationError

from hearts_engine import HeartsError, IllegalMove
from hearts_engine.cards import codes
from hearts_service.present.events import Json
from hearts_service.problems import CODES, Problem

_MOST_ERRORS = 20


def problem(error: HeartsError) -> Json:
    status = CODES[error.code].status
    errors = error.errors if isinstance(error, Problem) else ()
    errors = errors or (((error.field, error.detail),) if error.field else ())
    body = {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "code": error.code,
        "detail": error.detail,
        "errors": [{"field": field, "detail": detail} for field, detail in errors],
    }
    if isinstance(error, IllegalMove):
        body["legal_cards"] = codes(error.legal_cards)
    return body


def from_validation(error: ValidationError) -> Problem:
    """The first fault gives the code and the sentence; ``errors`` lists them all."""
    faults = list(_faults(error.messages, ""))[:_MOST_ERRORS]
    field, first = faults[0]
    if isinstance(first, HeartsError):
        found = Problem(first.code, first.detail)
    else:
        found = Problem("invalid_request", f"{field}: {first}")
    found.errors = tuple((field, str(fault)) for field, fault in faults)
    return found


def _faults(messages: object, path: str) -> Iterator[tuple[str, object]]:
    if isinstance(messages, dict):
        for name, inner in messages.items():
            yield from _faults(inner, path if name == "_schema" else f"{path}.{name}")
    elif isinstance(messages, list):
        for message in messages:
            yield from _faults(message, path)
    else:
        yield path.removeprefix(".") or "body", messages
