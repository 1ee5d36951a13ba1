"""Which workers are alive. Kept in the database, which the embedded broker's workers share."""

import logging
import os
import threading
import time
from datetime import timedelta

from django.db import Error, connection
from django.db.models import Sum
from django.utils import timezone

from games.common.models import Heartbeat

logger = logging.getLogger(__name__)

_INTERVAL = timedelta(seconds=3)
_PATIENCE = 4 * _INTERVAL


def live_slots(queue: str) -> int:
    """How many tasks the live workers of a queue can run at once."""
    live = Heartbeat.objects.filter(queue=queue, seen_at__gt=timezone.now() - _PATIENCE)
    return live.aggregate(total=Sum("slots"))["total"] or 0


def beat(worker: str, queues: list[str], slots: int) -> None:
    now = timezone.now()
    Heartbeat.objects.bulk_create(
        [Heartbeat(worker=worker, queue=queue, slots=slots, seen_at=now) for queue in queues],
        update_conflicts=True,
        unique_fields=["queue", "worker"],
        update_fields=["slots", "seen_at"],
    )


def start_beating(host: str, queues: list[str], slots: int) -> None:
    def keep_beating() -> None:
        while True:
            try:
                beat(f"{host}:{os.getpid()}", queues, slots)
            except Error as error:
                logger.warning("Could not record a heartbeat: %s", error)
                connection.close()
            time.sleep(_INTERVAL.total_seconds())

    threading.Thread(target=keep_beating, name="heartbeat", daemon=True).start()


def forget_dead_workers() -> None:
    Heartbeat.objects.filter(seen_at__lt=timezone.now() - _PATIENCE).delete()
