"""The OpenAPI document as a whole."""

import inspect
from collections.abc import Iterable
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from flask import Flask
from flask_smorest import Api, Blueprint
from marshmallow import Schema

from hearts_service.schemas.fields import COMPONENTS, AnyField, Value
from hearts_service.web.describing import Json, query_example
from hearts_service.web.links import add_links


class _Converter(OpenAPIConverter):
    def field2property(self, field: AnyField) -> Json:
        if not isinstance(field, Value):
            return super().field2property(field)
        schema = dict(field.json_schema)
        if field.allow_none:
            schema["type"] = [schema["type"], "null"]
        return schema | dict(field.metadata)

    def schema2jsonschema(self, schema: Schema) -> Json:
        described: Json = super().schema2jsonschema(schema)  # type: ignore[no-untyped-call]
        if about := vars(type(schema)).get("__doc__"):
            described["description"] = inspect.cleandoc(about)
        return described


class _Plugin(MarshmallowPlugin):
    Converter = _Converter


class _Api(Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = None


def register(app: Flask, resources: Iterable[Blueprint]) -> Json:
    """Add the routes to the app, and return the document that describes them."""
    seat_token = {"type": "http", "scheme": "bearer", "description": "From create or join."}
    api = _Api(
        app,
        spec_kwargs={
            "title": "Hearts",
            "version": version("hearts"),
            "openapi_version": "3.1.0",
            "info": {"description": (files(__package__) / "introduction.md").read_text("utf-8")},
            "servers": [{"url": "/"}],
            "marshmallow_plugin": _Plugin(),
        },
    )
    api.spec.components.security_scheme("seatToken", seat_token)
    for name, schema in COMPONENTS.items():
        api.spec.components.schema(name, schema)
    for resource in resources:
        api.register_blueprint(resource)
    document: Json = api.spec.to_dict()
    for unused in ("Error", "PaginationMetadata"):  # flask-smorest's own
        del document["components"]["schemas"][unused]
    for path in document["paths"].values():
        path.pop("parameters", None)  # each operation describes its own
        for operation in path.values():
            _add_query_examples(operation)
    add_links(document)
    return document


def _add_query_examples(operation: dict[str, Any]) -> None:
    for parameter in operation.get("parameters", ()):
        example = query_example(operation["operationId"], parameter["name"])
        if parameter["in"] == "query" and example is not None:
            parameter["example"] = example
