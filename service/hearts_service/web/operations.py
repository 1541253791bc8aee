"""One declaration gives a route its parsing and its place in the OpenAPI document."""

from collections.abc import Callable
from typing import Any

import flask
from flask import Request, Response, current_app
from flask_smorest import Blueprint
from marshmallow import Schema, ValidationError

from hearts_engine.errors import invalid, quoted
from hearts_service.games import GAME_ID
from hearts_service.schemas import fields
from hearts_service.schemas.hints import QueryCards
from hearts_service.web.bodies import read_json
from hearts_service.web.call import Call
from hearts_service.web.describing import Operation, describe

Route = Callable[..., Response]


class Resource(Blueprint):  # type: ignore[misc]
    def __init__(self, name: str, description: str, prefix: str = "/v1") -> None:
        super().__init__(name, __name__, url_prefix=prefix, description=description)

    def operation(self, endpoint: str, *args: Any, **options: Any) -> Callable[[Route], Route]:
        """``endpoint`` is like ``POST /games``; the rest is an ``Operation``."""
        method, path = endpoint.split()
        operation = Operation(*args, **options)

        def register(route: Route) -> Route:
            view = _parsing(route, operation, takes_body=method == "POST")
            # As blp.doc would, without its wrapper on the hot path.
            vars(view)["_apidoc"] = {"manual_doc": describe(operation, method, path)}
            self.add_url_rule(path, operation.id, view, methods=[method])
            return route

        return register


def _parsing(route: Route, operation: Operation, *, takes_body: bool) -> Route:
    query_schema, body_schema = operation.query(), (operation.body or fields.Request)()
    needs_query = any(field.required for field in query_schema.fields.values())

    def view(**path: Any) -> Response:
        request: Request = flask.request._get_current_object()  # type: ignore[attr-defined]
        logged = request.environ["hearts.log"]
        logged["operation"] = operation.id
        game_id = path.get("game_id")
        if game_id and GAME_ID.fullmatch(game_id):  # and so is no stray token
            logged["game"] = game_id
        games, limits = current_app.extensions["hearts"]
        call = Call(request, games, limits, {}, {})
        try:
            if request.query_string or needs_query:
                call.query = _query(request, query_schema)
            if takes_body:
                call.body = body_schema.load(read_json(request))
        except ValidationError:
            if operation.token == "needed":  # a wrong game or token is the first fault
                games.read_as_player(game_id, call.token)
            raise
        return route(call, **path)

    view.__doc__ = route.__doc__
    return view


def _query(request: Request, schema: Schema) -> Any:
    given = {}
    for name, values in request.args.lists():
        if len(values) > 1 and not isinstance(schema.fields.get(name), QueryCards):
            raise invalid(f"The parameter {quoted(name)} is given twice.", name[:40])
        if any(values) or name not in schema.fields:  # a form sends its empty boxes too
            given[name] = " ".join(values)
    return schema.load(given)
