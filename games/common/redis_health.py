"""Whether Redis answers. Once it has not, no request waits for it until it is back."""

import logging
import threading
import time

import redis
from django.conf import settings
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)

# The one retry is for a connection that a restarted Redis has closed.
CLIENT_OPTIONS = {
    "socket_connect_timeout": 0.5,
    "socket_timeout": 0.5,
    "retry": Retry(NoBackoff(), 1, supported_errors=(redis.ConnectionError,)),
}

_down = threading.Lock()  # Held by the thread that waits for Redis to return.


def is_down() -> bool:
    return _down.locked()


def report_failure(error: Exception) -> None:
    if _down.acquire(blocking=False):
        logger.warning("Redis failed; going on without it until it is back: %s", error)
        threading.Thread(target=_wait_for_return, daemon=True).start()


def ping_error() -> str | None:
    """Why Redis cannot be reached, or None if it can or the broker is embedded."""
    if not settings.REDIS_URL:
        return None
    try:
        with redis.Redis.from_url(settings.REDIS_URL, **CLIENT_OPTIONS) as client:
            client.ping()
    except redis.RedisError as error:
        return str(error)
    return None


def _wait_for_return() -> None:
    try:
        while ping_error():
            time.sleep(0.5)
    finally:
        _down.release()
