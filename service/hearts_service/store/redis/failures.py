"""What can go wrong with Redis, and how the log says so."""

import time

from redis import RedisError

from hearts_service import logs
from hearts_service.store.redis.node import Node

FAILURES = (RedisError, OSError)
REPEAT_SECONDS = 5  # an outage fails every call, and one line is enough to explain them

_quiet_until: dict[tuple[object, ...], float] = {}


class Unusable(RedisError):
    """Redis answers, but cannot keep games as it stands."""


def report(error: Exception, node: Node | None) -> None:
    server, cause, now = node and str(node), type(error).__name__, time.monotonic()
    if now >= _quiet_until.get((server, cause), 0):
        _quiet_until[server, cause] = now + REPEAT_SECONDS
        # Redis echoes an unknown command's arguments, which may be a password or a deal.
        detail = str(error).partition(", with args")[0]
        logs.write("WARNING", "store_unavailable", server=server, cause=cause, detail=detail)
