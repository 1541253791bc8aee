"""Games in Redis: one hash each, changed by one compare-and-set script."""

import os
from collections.abc import Mapping
from hashlib import sha1
from typing import Any

from redis import BlockingConnectionPool, Redis, RedisError, ResponseError
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError, NoScriptError
from redis.retry import Retry

from hearts_service import logs
from hearts_service.store.base import Stored, damaged, unavailable
from hearts_service.store.redis_listener import CHANNEL, Listener
from hearts_service.store.redis_url import RedisAddress

POOL_SIZE = 64
_UNKNOWN = -1

# The ids of the last 8 writes let a resent write, whose first reply was lost, see that it is done.
_SAVE = """
local expected, id, lifetime, channel = tonumber(ARGV[1]), ARGV[2], ARGV[3], ARGV[4]
local found = redis.call('HMGET', KEYS[1], 'version', 'writes')
local version, writes = tonumber(found[1]) or 0, found[2] or ''
if version == expected then
  redis.call('HSET', KEYS[1], 'writes', string.sub(writes .. id, -8 * #id), unpack(ARGV, 5))
  redis.call('PUBLISH', channel, '')
elseif version > expected + 8 then
  return -1
elseif not string.find(writes, id, 1, true) then
  return 0
end
redis.call('PEXPIRE', KEYS[1], lifetime)
return 1
"""
_DELETE = """
local version = redis.call('HGET', KEYS[1], 'version')
if version and version ~= ARGV[1] then return 0 end
redis.call('DEL', KEYS[1])
redis.call('PUBLISH', ARGV[2], '')
return 1
"""
_COUNT = """
local count = redis.call('INCRBY', KEYS[1], ARGV[1])
redis.call('EXPIRE', KEYS[1], ARGV[2])
return count
"""
_DIGESTS = {script: sha1(script.encode()).hexdigest() for script in (_SAVE, _DELETE, _COUNT)}


class RedisStore:
    def __init__(
        self, address: RedisAddress, game_seconds: float, timeout: float, replicas: int
    ) -> None:
        pool = BlockingConnectionPool.from_url(
            address.url,
            max_connections=POOL_SIZE,
            timeout=timeout,
            socket_timeout=timeout,
            socket_connect_timeout=timeout,
            retry=Retry(NoBackoff(), 1, supported_errors=(ConnectionError,)),
        )
        self._redis = Redis(connection_pool=pool)
        self._lifetime = round(1000 * game_seconds)
        self._listener = Listener(self._redis.pubsub)
        self.waiters = self._listener.waiters

    def load(self, game_id: str) -> Stored | None:
        format, version, head = self._call("HMGET", _key(game_id), "format", "version", "head")
        if format is None and version is None and head is None:
            return None
        try:
            return Stored(int(format), int(version or 0), head or b"")
        except (TypeError, ValueError):
            raise damaged() from None

    def load_pages(self, game_id: str, rounds: range) -> list[bytes | None]:
        return list(self._call("HMGET", _key(game_id), *rounds))

    def save(self, game_id: str, stored: Stored, pages: Mapping[int, bytes]) -> bool:
        fields: list[object] = ["format", stored.format, "version", stored.version]
        fields += ["head", stored.head, *(part for page in pages.items() for part in page)]
        header = (stored.version - 1, os.urandom(6), self._lifetime, CHANNEL + game_id)
        outcome = self._run(_SAVE, _key(game_id), *header, *fields)
        if outcome == _UNKNOWN:
            raise unavailable()
        return bool(outcome)

    def delete(self, game_id: str, version: int) -> bool:
        return bool(self._run(_DELETE, _key(game_id), version, CHANNEL + game_id))

    def confirm(self, game_id: str) -> None:
        pass

    def count(self, counter: str, amount: int, seconds: int) -> int:
        return int(self._run(_COUNT, f"hearts:count:{counter}", amount, seconds))

    def ping(self) -> None:
        self._call("PING")

    def close(self) -> None:
        self._listener.close()
        self._redis.connection_pool.disconnect(inuse_connections=False)

    def _run(self, script: str, key: str, *arguments: object) -> Any:
        try:
            return self._call("EVALSHA", _DIGESTS[script], 1, key, *arguments)
        except NoScriptError:
            return self._call("EVAL", script, 1, key, *arguments)

    def _call(self, *command: object) -> Any:
        try:
            return self._redis.execute_command(*command)  # type: ignore[no-untyped-call]
        except NoScriptError:
            raise
        except (RedisError, OSError) as error:
            if isinstance(error, ResponseError) and "WRONGTYPE" in str(error):
                raise damaged() from None
            logs.write("WARNING", "store_unavailable", cause=type(error).__name__)
            raise unavailable() from None


def _key(game_id: str) -> str:
    return f"hearts:{{{game_id}}}"
