"""Noticing that Postgres has hung up, as it does when it restarts."""

import selectors
from typing import Any

from django.core.signals import request_started
from django.db import connection
from django.dispatch import receiver


@receiver(request_started)
def drop_closed_connection(**_: Any) -> None:
    """An idle connection is readable only once it is closed.

    This spares every request the round trip of Django's CONN_HEALTH_CHECKS.
    """
    idle = connection.connection
    if connection.vendor != "postgresql" or idle is None or connection.in_atomic_block:
        return
    if idle.closed or _is_readable(idle.fileno()):
        connection.close()


def _is_readable(descriptor: int) -> bool:
    with selectors.DefaultSelector() as selector:
        selector.register(descriptor, selectors.EVENT_READ)
        return bool(selector.select(0))
