"""An operation's entry in the OpenAPI document."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from itertools import groupby
from typing import Any, Literal

from marshmallow import Schema

from hearts_service.problems import CODES
from hearts_service.schemas import fields
from hearts_service.schemas.problems import Problem
from hearts_service.web.call import LONGEST_KEY
from hearts_service.web.errors import PROBLEM_JSON

Json = dict[str, Any]

# Real requests and answers, by operation: `make examples` records them.
_EXAMPLES = json.loads((files(__package__) / "examples.json").read_bytes())
_TEXT: Json = {"type": "string"}
# A stream has no type, as some tools would hold the whole body to it and others each event.
_TEXTS = {"text/plain": _TEXT, "text/event-stream": {"description": "Each `data` is an Event."}}
_PATH_PARAMETERS: dict[str, tuple[str, Json]] = {
    "game_id": ("The game's `id`.", _TEXT),
    "seat": ("The seat to hand over.", fields.SEAT),
    "round_number": ("From 1.", {"type": "integer", "minimum": 1}),
}
_HEADERS: dict[str, tuple[str, Json]] = {
    "Idempotency-Key": (
        "Any text that is new for each move. Sent again, the move is not made again: the answer"
        " is the current Game, with every event since the first attempt. A seat's last 8 are kept.",
        _TEXT | {"minLength": 1, "maxLength": LONGEST_KEY},
    ),
    "If-Match": (
        'Act only if the game is at this version, such as `"3"`. For a pass, any version since'
        " the deal will do.",
        _TEXT,
    ),
    "If-None-Match": ("An earlier `ETag`: the answer is 304 if nothing has changed.", _TEXT),
    "Last-Event-ID": ("Overrides `after`. A browser sends it when it reconnects.", _TEXT),
    "X-Api-Key": ("A key from the operator, with rate limits of its own.", _TEXT),
}
_HEADER_ERRORS = {
    "Idempotency-Key": ["idempotency_key_reused"],
    "If-Match": ["stale_version"],
    "X-Api-Key": ["invalid_token", "rate_limited", "busy"],
}
_TOKEN_ERRORS = {"needed": ["token_required", "invalid_token"], "optional": ["invalid_token"]}
_SECURITY: dict[str, list[Json]] = {
    "needed": [{"seatToken": []}],
    "optional": [{"seatToken": []}, {}],
    "unused": [],
}
_BODY_ERRORS = ["malformed_json", "body_too_large", "unsupported_media_type"]
_GAME_ERRORS = [
    *("game_not_found", "not_found", "game_damaged", "game_too_new"),
    *("store_unavailable", "busy"),
]


@dataclass(frozen=True)
class Operation:
    """The route's docstring gives the summary and the description."""

    id: str
    answer: type[Schema] | str | None  # a schema, a media type, or no body
    status: int = 200
    query: type[Schema] = fields.Request
    body: type[Schema] | None = None
    token: Literal["needed", "optional", "unused"] = "unused"
    headers: Sequence[str] = ()  # that it reads
    etag: bool = False
    errors: Sequence[str] = ()  # beyond those that follow from the above
    other_answers: Sequence[tuple[int, str]] = ()


def describe(operation: Operation, method: str, path: str) -> Json:
    example = _EXAMPLES["operations"].get(operation.id, {})
    headers = [*operation.headers, *["If-None-Match"] * (operation.etag and method == "GET")]
    in_path = re.findall(r"(\w+)>", path)
    parameters = [
        *(_parameter("path", name, *_PATH_PARAMETERS[name]) for name in in_path),
        {"in": "query", "schema": operation.query},
        *(_parameter("header", name, *_HEADERS[name]) for name in headers),
    ]
    responses = {operation.status: _success(operation, example)}
    responses |= {status: {"description": text} for status, text in operation.other_answers}
    if "If-None-Match" in headers:
        responses[304] = {"description": "Nothing has changed."}
    codes = {
        *("malformed_request", "invalid_request", "internal_error", *operation.errors),
        *_TOKEN_ERRORS.get(operation.token, ()),
        *(_BODY_ERRORS if method == "POST" else ()),
        *(_GAME_ERRORS if "game_id" in in_path else ()),
        *(code for header in headers for code in _HEADER_ERRORS.get(header, ())),
    }
    for status, group in groupby(filter(codes.__contains__, CODES), lambda c: CODES[c].status):
        responses[status] = _failure(status, list(group))
    entry = {
        "operationId": operation.id,
        "security": _SECURITY[operation.token],
        "parameters": parameters,
        "responses": {str(status): responses[status] for status in sorted(responses)},
    }
    if operation.body:
        entry["requestBody"] = {
            "required": any(field.required for field in operation.body().fields.values()),
            "content": {"application/json": _media(operation.body, example.get("request"))},
        }
    return entry


def query_example(operation_id: str, name: str) -> object:
    return _EXAMPLES["operations"].get(operation_id, {}).get("query", {}).get(name)


def _parameter(place: str, name: str, about: str, schema: Json) -> Json:
    required = place == "path"
    return {"in": place, "name": name, "required": required, "description": about, "schema": schema}


def _media(schema: type[Schema] | Json, example: object) -> Json:
    return {"schema": schema} | ({} if example is None else {"example": example})


def _header(about: str, kind: str = "string") -> Json:
    return {"description": about, "schema": {"type": kind}}


def _success(operation: Operation, example: Json) -> Json:
    answer = operation.answer
    if answer is None:
        return {"description": "Done."}
    media_type, schema = (
        (answer, _TEXTS[answer]) if isinstance(answer, str) else ("application/json", answer)
    )
    response: Json = {
        "description": "Created." if operation.status == 201 else "Success.",
        "content": {media_type: _media(schema, example.get("answer"))},
    }
    if operation.etag:
        response["headers"] = {"ETag": _header("For a game, its `version` in quotes.")}
    if operation.status == 201:
        response["headers"]["Location"] = _header("The new game's path.")
    return response


def _failure(status: int, codes: list[str]) -> Json:
    recorded = _EXAMPLES["problems"]
    example = next((recorded[code] for code in codes if code in recorded), None)
    response: Json = {
        "description": "\n".join(f"- `{code}`: {CODES[code].meaning}" for code in codes),
        "x-codes": codes,
        "content": {PROBLEM_JSON: _media(Problem, example)},
    }
    if status in (429, 503):
        response["headers"] = {"Retry-After": _header("Seconds to wait.", "integer")}
    return response
