"""Reads ``REDIS_URL``. No message here repeats a part of it that could be a password."""

import re
import ssl
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote, unquote_to_bytes, urlsplit

Endpoint = tuple[str, int]  # a host and a port, or a socket's path and 0

_URL = re.compile(
    r"(?P<scheme>unix|rediss?(?:\+(?P<kind>sentinel|cluster))?)://"
    r"(?:(?P<login>[^/?#]*)@)?(?P<hosts>[^/?#]*)(?P<path>[^?#@]*)(?:\?(?P<query>[^#@]*))?",
    re.IGNORECASE,
)
_TLS_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
_TLS_CHOICES: dict[str, dict[str, object]] = {
    "ssl_cert_reqs": {"required": "required", "none": "none"},
    "ssl_check_hostname": {"true": True, "false": False},
}
_ENCODE = "Percent-encode any / ? # @ & or % in a password."


@dataclass(frozen=True)
class RedisAddress:
    kind: str  # single, sentinel or cluster
    endpoints: tuple[Endpoint, ...]
    group: str  # the name by which the Sentinels know the master
    # Arguments for redis-py's connections. Those for TLS begin with "ssl_".
    options: dict[str, Any] = field(repr=False)
    sentinel_options: dict[str, Any] = field(repr=False)


def parse_redis_url(url: str) -> RedisAddress:
    if not (parts := _URL.fullmatch(url)):
        if _URL.match(url):
            raise ValueError(f"has a # or an @ out of place. {_ENCODE}")
        raise ValueError(
            "must begin with redis://, redis+sentinel:// or redis+cluster:// (rediss for TLS),"
            " or unix://."
        )
    scheme, kind = parts["scheme"].lower(), (parts["kind"] or "single").lower()
    secure = scheme.startswith("rediss")
    known = [] if kind == "cluster" else ["db"]
    known += [*_TLS_FILES, *_TLS_CHOICES] if secure else []
    known += ["sentinel_username", "sentinel_password"] if kind == "sentinel" else []
    query = _query(parts["query"] or "", known, scheme)

    group, database = "", parts["path"].strip("/")
    endpoints: tuple[Endpoint, ...]
    if scheme == "unix":
        if parts["hosts"] or not database:
            raise ValueError("must give the socket's full path, as in unix:///run/redis.sock.")
        endpoints, database = ((unquote(parts["path"]), 0),), ""
    else:
        port = 26379 if kind == "sentinel" else 6379
        endpoints = tuple(_endpoint(host, port) for host in parts["hosts"].split(","))
    if kind == "single" and len(endpoints) > 1:
        raise ValueError("lists several hosts, which needs redis+sentinel:// or redis+cluster://.")
    if kind == "sentinel":
        group, _, database = database.partition("/")
        if not group:
            raise ValueError(f"must name the master, as in {scheme}://host:26379/mymaster.")

    tls = _tls(query) if secure else {}
    username, _, password = (parts["login"] or "").partition(":")
    options = tls | _login(username, password) | {"db": _database(database, query, kind)}
    sentinel = _login(query.get("sentinel_username", ""), query.get("sentinel_password", ""))
    return RedisAddress(kind, endpoints, unquote(group), options, tls | sentinel)


def _query(text: str, known: list[str], scheme: str) -> dict[str, str]:
    """The values stay percent-encoded."""
    query: dict[str, str] = {}
    for name, _, value in (pair.partition("=") for pair in text.split("&") if pair):
        if name not in known:
            takes = f"{scheme}:// takes {', '.join(known) or 'none'}."
            if "sentinel_password" in query:  # of which this may be the rest
                raise ValueError(f"has an unknown option after the password: {takes} {_ENCODE}")
            shown = f" {name!r}" if re.fullmatch(r"\w+", name) else ""
            raise ValueError(f"has an unknown option{shown}: {takes}")
        if name in query:
            raise ValueError(f"gives {name} twice.")
        query[name] = value
    return query


def _endpoint(text: str, default_port: int) -> Endpoint:
    try:
        parts = urlsplit(f"//{text.strip()}")
        if parts.hostname and parts.hostname.encode("idna") and parts.port != 0:
            return parts.hostname, parts.port or default_port
    except ValueError:
        pass
    raise ValueError("must give each server as host or host:port, with a port from 1 to 65535.")


def _login(username: str, password: str) -> dict[str, Any]:
    if username and not password:
        raise ValueError("gives a user and no password. Write user:password@ or :password@.")
    return {"username": unquote_to_bytes(username), "password": unquote_to_bytes(password)}


def _database(in_path: str, query: dict[str, str], kind: str) -> int:
    if in_path and "db" in query:
        raise ValueError("gives the database twice.")
    number = in_path or query.get("db", "0")
    if not re.fullmatch("[0-9]{1,9}", number):
        raise ValueError("must give the database as a number, such as /0.")
    if kind == "cluster" and int(number):
        raise ValueError("cannot choose a database in a Cluster.")
    return int(number)


def _tls(query: dict[str, str]) -> dict[str, Any]:
    options: dict[str, Any] = {name: unquote(query[name]) for name in _TLS_FILES if name in query}
    for name, choices in _TLS_CHOICES.items():
        choice = query.get(name, next(iter(choices))).lower()
        if choice not in choices:
            raise ValueError(f"must give {name} as {' or '.join(choices)}.")
        options[name] = choices[choice]
    authority, certificate, key = map(options.get, _TLS_FILES)
    if key and not certificate:
        raise ValueError("gives ssl_keyfile without ssl_certfile.")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        at_fault = "ssl_ca_certs"
        if authority:
            context.load_verify_locations(authority)
        at_fault = "ssl_certfile or ssl_keyfile"
        if certificate:
            context.load_cert_chain(certificate, key, password="")  # never prompt for one
    except OSError as error:
        raise ValueError(f"has an {at_fault} that cannot be loaded: {error.strerror}") from None
    return options
