"""Reads ``REDIS_URL``. No message here repeats the URL, which may hold a password."""

from typing import NamedTuple

from redis.connection import parse_url


class RedisAddress(NamedTuple):
    url: str


def parse_redis_url(url: str) -> RedisAddress:
    try:
        parse_url(url)  # type: ignore[no-untyped-call]
    except ValueError:
        raise ValueError("must be like redis://host:6379/0 or rediss://host:6379/0.") from None
    return RedisAddress(url)
