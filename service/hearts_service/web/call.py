"""One request, as a route sees it."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any

from flask import Request
from werkzeug.http import parse_etags

from hearts_engine.errors import invalid
from hearts_service.games import Caller, Games
from hearts_service.limits import Client, Limits

LONGEST_KEY = 255


@dataclass(slots=True)
class Call:
    request: Request
    games: Games
    limits: Limits
    query: dict[str, Any]
    body: dict[str, Any]

    @property
    def token(self) -> str | None:
        header: str | None = self.request.environ.get("HTTP_AUTHORIZATION")
        if header is None:
            return None
        scheme, _, token = header.partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""  # which is nobody's token

    @property
    def caller(self) -> Caller:
        environ = self.request.environ
        key = environ.get("HTTP_IDEMPOTENCY_KEY")
        if key is not None and not 1 <= len(key) <= LONGEST_KEY:
            detail = f"An Idempotency-Key is 1 to {LONGEST_KEY} characters."
            raise invalid(detail, "Idempotency-Key")
        return Caller(self.token, key, _versions(environ.get("HTTP_IF_MATCH")), self.after)

    @property
    def after(self) -> int | None:
        return self.query.get("after")

    @property
    def client(self) -> Client:
        api_key = self.request.environ.get("HTTP_X_API_KEY")
        return self.limits.client(self.request.remote_addr or "", api_key)


def _versions(if_match: str | None) -> Container[str] | None:
    if if_match is None or (tags := parse_etags(if_match)).star_tag:
        return None
    return tags.as_set(include_weak=True)  # a proxy that compresses weakens the tag
