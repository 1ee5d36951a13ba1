from django.core.management import call_command

from games.common.heartbeat import forget_dead_workers
from games.common.jobs import periodic


@periodic(3600)
def tidy_up() -> None:
    forget_dead_workers()
    call_command("clearsessions")
