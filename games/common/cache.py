"""A Redis cache that falls back to this process's memory, so that an outage stops nobody."""

import logging
import time
from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache, RedisCacheClient
from redis import RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)

_REST_SECONDS = 2  # After a failure, so that a dead host does not cost every request a time-out.


def _with_failover(name: str) -> Callable[..., Any]:
    def method(self: "FailoverRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= self.resume_at:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("Redis failed; caching in memory meanwhile: %s", error)
                self.resume_at = time.monotonic() + _REST_SECONDS
        return getattr(self.fallback, name)(*args, **kwargs)

    return method


class _Client(RedisCacheClient):
    """Counts in one round trip, through one client: Django's makes a new one for every call."""

    _INCR_IF_THERE = (
        "return redis.call('exists', KEYS[1]) == 1 and redis.call('incrby', KEYS[1], ARGV[1])"
    )

    @cached_property
    def _redis(self) -> Any:
        return super().get_client(write=True)

    def get_client(self, key: Any = None, *, write: bool = False) -> Any:
        return self._redis

    def incr(self, key: Any, delta: int) -> int:
        count = self._redis.eval(self._INCR_IF_THERE, 1, key, delta)
        if count is None:
            raise ValueError(f"Key {key!r} not found.")
        return count


class FailoverRedisCache(RedisCache):
    def __init__(self, server: str, params: dict[str, Any]) -> None:
        options = {
            "socket_connect_timeout": 0.5,
            "socket_timeout": 0.5,
            "retry": Retry(NoBackoff(), 1),
        }
        super().__init__(server, {**params, "OPTIONS": options})
        self._class = _Client
        self.fallback = LocMemCache("redis-fallback", {"OPTIONS": {"MAX_ENTRIES": 10_000}})
        self.resume_at = 0.0

    add = _with_failover("add")
    get = _with_failover("get")
    set = _with_failover("set")
    incr = _with_failover("incr")
    touch = _with_failover("touch")
    delete = _with_failover("delete")
    has_key = _with_failover("has_key")
    get_many = _with_failover("get_many")
    set_many = _with_failover("set_many")
    delete_many = _with_failover("delete_many")
    clear = _with_failover("clear")
