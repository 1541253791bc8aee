"""Puts the service together."""

import os
from wsgiref.types import WSGIApplication

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import IntegerConverter

from hearts_service.games import Games
from hearts_service.limits import Limits
from hearts_service.routes import RESOURCES
from hearts_service.settings import Settings
from hearts_service.store.base import Store
from hearts_service.store.redis import RedisStore
from hearts_service.store.sqlite import SqliteStore
from hearts_service.web import document, errors, pages
from hearts_service.web.envelope import Envelope


class _ShortNumber(IntegerConverter):
    regex = r"[0-9]{1,9}"


def open_store(settings: Settings) -> Store:
    lifetime = settings.game_days * 24 * 3600
    if settings.redis is None:
        return SqliteStore(settings.data_dir, lifetime, settings.store_timeout)
    return RedisStore(settings.redis, lifetime, settings.store_timeout, settings.wait_for_replicas)


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings.from_environment(os.environ)
    store = open_store(settings)
    app = Flask(__package__, static_folder=None)
    app.extensions["hearts"] = Games(store), Limits(settings, store)
    app.url_map.strict_slashes = app.url_map.merge_slashes = False
    app.url_map.converters["number"] = _ShortNumber
    pages.register(app, document.register(app, RESOURCES))
    errors.register(app)
    inner: WSGIApplication = app.wsgi_app
    if settings.proxies:
        inner = ProxyFix(inner, x_for=settings.proxies, x_proto=0)
    app.wsgi_app = Envelope(inner, settings.cors_origins)  # type: ignore[method-assign]
    return app


def store_of(app: Flask) -> Store:
    games: Games = app.extensions["hearts"][0]
    return games.store
