"""`/healthz`. It is middleware so that a probe needs no host name, TLS or session."""

from typing import Any

import redis
from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from redis.backoff import NoBackoff
from redis.retry import Retry

from games.common.heartbeat import live_slots
from games.common.jobs import Queue
from games.daily.boards import days_in_hand
from patience_site.middleware import Handler


def health_check(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info not in ("/healthz", "/healthz/"):
            return get_response(request)
        report = _report()
        # Play goes on without broker or workers, so only the database takes a server out of use.
        status = 200 if report["database"] else 503
        return JsonResponse(report, status=status, headers={"Cache-Control": "no-store"})

    return middleware


def broker_error() -> str | None:
    """Why Redis cannot be reached, or None if it can or the broker is embedded."""
    if not settings.REDIS_URL:
        return None
    try:
        with redis.Redis.from_url(
            settings.REDIS_URL,
            socket_connect_timeout=1,
            socket_timeout=1,
            retry=Retry(NoBackoff(), 0),
        ) as client:
            client.ping()
    except redis.RedisError as error:
        return str(error)
    return None


def _report() -> dict[str, Any]:
    broker = broker_error() is None
    try:
        workers = {queue.value: live_slots(queue) > 0 for queue in Queue}
        days = days_in_hand(timezone.localdate())
    except Error:
        return {"status": "down", "database": False, "broker": broker}
    return {
        "status": "ok" if broker and days and all(workers.values()) else "degraded",
        "database": True,
        "broker": broker,
        "workers": workers,
        "days_of_boards": days,
    }
