"""The workers behind `patience up`.

Hints are searched by threads of the web process, because the embedded broker reaches no further.
The scheduler and the survey get a process of their own: there they use one core at most, and
neither they nor the compiler can hold the web process's interpreter lock.
"""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

import django
from celery import beat, signals
from celery.worker.worker import WorkController
from django.conf import settings

from games.common.jobs import Queue
from patience_site.celery import app

_KERNEL_READY = "kernel ready\n"
_RESTART_SECONDS = 2


class LocalWorkers:
    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._background: subprocess.Popen[str] | None = None
        self._hints = threading.Thread(target=_work_on_hints, daemon=True)
        self._stopping = False

    def start(self) -> None:
        threading.Thread(target=self._keep_background_alive, daemon=True).start()

    def stop(self) -> None:
        """Unfinished jobs are in the database, and are picked up at the next start."""
        self._stopping = True
        if self._background:
            self._background.kill()
            self._background.wait()

    def _keep_background_alive(self) -> None:
        while not self._stopping:
            with subprocess.Popen(
                # Import the same code as this process, whatever the current folder holds.
                [sys.executable, "-P", "-m", __name__],
                env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                process_group=0,  # Ctrl-C is for the web process to handle.
            ) as self._background:
                for line in self._background.stdout or ():
                    if line != _KERNEL_READY:
                        self._say(line.rstrip())
                    elif self._hints.ident is None:
                        self._hints.start()
            time.sleep(_RESTART_SECONDS)


class _Worker(WorkController):
    """Celery's worker without its command line's signal handlers, so it can run in any thread."""

    def on_consumer_ready(self, consumer: Any) -> None:
        signals.worker_ready.send(sender=consumer)


def _run_worker(queues: list[Queue], **options: Any) -> None:
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    # An embedded broker is private to its process, which must take whatever it queues.
    names = [queue.value for queue in (queues if settings.REDIS_URL else Queue)]
    _Worker(app=app, queues=names, without_heartbeat=True, **options).start()


def _work_on_hints() -> None:
    _run_worker([Queue.HINTS, Queue.COACH], pool="threads", concurrency=4, prefetch_multiplier=16)


def _exit_with_parent() -> None:
    sys.stdin.read()
    os._exit(0)


def _work_in_background() -> None:
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    django.setup()
    from games.deals import catalogue
    from solver import search

    catalogue.load_starter()
    if not search.is_compiled():
        print("Compiling the solver, which happens once. You can play meanwhile.", flush=True)
    search.warm_up()
    print(_KERNEL_READY, end="")
    print("The solver is ready. Daily boards are prepared in the background.", flush=True)
    app.loader.import_default_modules()
    scheduler = beat.Service(app, scheduler_cls=beat.Scheduler)
    threading.Thread(target=scheduler.start, daemon=True).start()
    _run_worker([Queue.CHORES, Queue.SURVEY], pool="solo", concurrency=1)


if __name__ == "__main__":
    _work_in_background()
