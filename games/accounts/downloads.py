"""Making the data download: in the request if it is short, and otherwise by a worker."""

import gzip
import math
from datetime import datetime, timedelta
from io import BytesIO

from django.utils import timezone

from games.accounts import export
from games.accounts.history import full_batch
from games.accounts.models import Download, Player
from games.accounts.players import locked
from games.common.errors import NotReady, Unavailable
from games.common.heartbeat import live_slots
from games.common.jobs import Queue
from games.common.limits import Limit

DOWNLOADS = Limit("data downloads", 30, 3600)
MOST_IN_A_REQUEST = 1_000_000  # Bytes of JSON: some 150 games.
KEPT_FOR = timedelta(minutes=10)

_LEASE = timedelta(minutes=2)


def fetch(player: Player) -> bytes:
    """The gzipped download. Raises NotReady until a worker has made a long one."""
    stored = Download.objects.exclude(made_at__lt=_oldest_kept()).filter(player=player).first()
    if stored and not stored.made_at:
        raise _not_ready()
    DOWNLOADS.spend(player.pk)
    if stored:
        return bytes(stored.gzipped)
    if full_batch(player) is None and (short := _compress(player, MOST_IN_A_REQUEST)):
        return short
    with locked(player):
        Download(player=player).save()
    raise _not_ready()


def make_next() -> None:
    """Make the download that has waited longest, and forget the old ones."""
    now = timezone.now()
    Download.objects.filter(made_at__lt=_oldest_kept()).delete()
    waiting = Download.objects.filter(made_at=None, claimed_until__lte=now)
    download = waiting.select_related("player__user").order_by("claimed_until").first()
    if download and waiting.filter(pk=download.pk).update(claimed_until=now + _LEASE):
        gzipped = _compress(download.player)
        Download.objects.filter(pk=download.pk).update(gzipped=gzipped, made_at=timezone.now())


def _compress(player: Player, limit: float = math.inf) -> bytes | None:
    """None if the JSON runs past the limit."""
    buffer = BytesIO()
    with gzip.open(buffer, "wb", compresslevel=6) as file:
        for piece in export.download(player):
            file.write(piece.encode())
            if file.tell() > limit:
                return None
    return buffer.getvalue()


def _oldest_kept() -> datetime:
    return timezone.now() - KEPT_FOR


def _not_ready() -> Unavailable:
    if not live_slots(Queue.CHORES):
        return Unavailable(
            "Your history is long, and the worker that packs it is not running. Please try later.",
            code="no_worker",
            retry_after=60,
        )
    return NotReady(
        "Your history is long, so it is being packed. The download starts by itself, "
        "usually within a minute."
    )
