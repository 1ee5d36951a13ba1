"""Queueing Celery tasks. Tasks take ids, keep their state in the database, and may run twice."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any

from celery import Task, current_app, shared_task
from django.db import transaction
from kombu.exceptions import OperationalError
from redis import RedisError

from games.common import redis_health


class Queue(StrEnum):
    """A worker takes its queues in turn, not by priority, so the first two each have their own.

    Hosts name these in their worker commands: a task on a new queue would never be run.
    """

    HINTS = "hints"  # Hints, and nothing else.
    COACH = "coach"  # Any other work that a player waits for: reviews, verdicts.
    CHORES = "chores"  # Daily boards, mail, long downloads and upkeep.
    SURVEY = "survey"


def enqueue(task: "Task[Any, Any]", *args: object, **options: Any) -> None:
    """Queue a task once the transaction commits. A broker that is down is not an error."""

    def send() -> None:
        if redis_health.is_down():
            return
        try:
            task.apply_async(args, **options)
        except (OperationalError, RedisError) as error:
            redis_health.report_failure(error)

    transaction.on_commit(send)


def periodic(seconds: float) -> Callable[[Callable[[], None]], "Task[[], None]"]:
    """Make a function a task that beat queues as a chore at start-up and then at this interval."""

    def register(function: Callable[[], None]) -> "Task[[], None]":
        task = shared_task(function)
        name = f"{function.__module__}.{function.__name__}"
        # Expiry keeps copies from piling up while no worker is running.
        entry = {"task": name, "schedule": seconds, "options": {"expires": max(seconds, 60)}}
        current_app.conf.beat_schedule[name] = entry
        return task

    return register
