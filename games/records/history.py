"""A player's ended games, newest first, and their number day by day."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from uuid import UUID

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import TruncDate

from games.accounts.models import Player
from games.common.errors import BadInput
from games.daily import days, lists
from games.play.models import Game, Status
from games.records import profiles, tally
from solver.rules import Variant

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


@dataclass(frozen=True)
class Page:
    games: list[Game]
    next: str | None


def history(
    viewer: Player | None,
    player: Player,
    variant: Variant | None = None,
    cursor: str = "",
    size: int = lists.PAGE_SIZE,
) -> Page:
    games = _visible_results(viewer, player, variant)
    if cursor:
        ended_at, pk = _parse_cursor(cursor)
        games = games.filter(ended_at__lte=ended_at).exclude(ended_at=ended_at, pk__gt=pk)
    rows = list(games.order_by("-ended_at", "-pk")[: size + 1])
    return Page(rows[:size], _cursor(rows[size]) if len(rows) > size else None)


def games_by_day(
    viewer: Player | None, player: Player, variant: Variant, since: date
) -> dict[date, tuple[int, int]]:
    """The games ended and won on each day from `since`."""
    games = _visible_results(viewer, player, variant)
    counts = (
        games.filter(ended_at__gte=days.ends_at(since - days.DAY))
        .values_list(TruncDate("ended_at", tzinfo=days.zone()))
        .annotate(ended=Count("*"), won=Count("status", filter=Q(status=Status.WON)))
    )
    return {day: (ended, won) for day, ended, won in counts}


def _visible_results(
    viewer: Player | None, player: Player, variant: Variant | None
) -> QuerySet[Game]:
    profiles.require_visible(viewer, player)
    games = tally.results().filter(player=player)
    if variant:
        games = games.filter(variant=variant.key)
    return games if viewer == player else games.filter(hidden=False)


def _cursor(game: Game) -> str:
    assert game.ended_at
    return f"{(game.ended_at - _EPOCH) // _MICROSECOND}.{game.pk.hex}"


def _parse_cursor(text: str) -> tuple[datetime, UUID]:
    try:
        microseconds, pk = text.split(".")
        return _EPOCH + int(microseconds) * _MICROSECOND, UUID(pk)
    except (ValueError, OverflowError):
        raise BadInput(lists.BAD_CURSOR, code="bad_cursor") from None
