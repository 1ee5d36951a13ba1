"""A Redis cache that falls back to this process's memory, so that an outage stops nobody."""

from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

from games.common import redis_health


def _with_failover(name: str) -> Callable[..., Any]:
    def method(self: "FailoverRedisCache", *args: Any, **kwargs: Any) -> Any:
        if not redis_health.is_down():
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                redis_health.report_failure(error)
        return getattr(self.fallback, name)(*args, **kwargs)

    return method


class FailoverRedisCache(RedisCache):
    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__(server, {**params, "OPTIONS": redis_health.CLIENT_OPTIONS})
        self.fallback = LocMemCache("redis-fallback", {"OPTIONS": {"MAX_ENTRIES": 10_000}})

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
