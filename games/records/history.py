"""A player's ended games, newest first, and their number day by day."""

from datetime import date

from django.db.models import Count, FilteredRelation, Q, QuerySet
from django.db.models.functions import Coalesce, TruncDate

from games.accounts.models import Player
from games.common.paging import PAGE_SIZE, Page, paginate
from games.daily import days
from games.play.models import Game, Status
from games.records import profiles, tally
from solver.rules import Variant


def history(
    viewer: Player | None,
    player: Player,
    variant: Variant | None = None,
    cursor: str = "",
    size: int = PAGE_SIZE,
) -> Page[Game]:
    """A daily comes with its `attempt` and that one's `board`."""
    games = _visible_results(viewer, player, variant)
    return paginate(games, ("-ended_at", "-pk"), cursor, size, related=["attempt__board"])


def games_by_day(player: Player, variant: Variant, since: date) -> dict[date, tuple[int, int]]:
    """The games ended and won on each day from `since`. A daily belongs to its board's day."""
    games = tally.results().filter(player=player, variant=variant.key, hidden=False)
    # Naming the player spares looking for an attempt behind every casual game.
    own = FilteredRelation("attempt", condition=Q(attempt__player=player))
    counts = (
        games.filter(ended_at__gte=days.midnight(since))
        .alias(own=own)
        .values_list(Coalesce("own__board__day", TruncDate("ended_at", tzinfo=days.zone())))
        .annotate(ended=Count("*"), won=Count("status", filter=Q(status=Status.WON)))
    )
    return {day: (ended, won) for day, ended, won in counts if day >= since}


def _visible_results(
    viewer: Player | None, player: Player, variant: Variant | None
) -> QuerySet[Game]:
    profiles.require_visible(viewer, player)
    games = tally.results().filter(player=player)
    if variant:
        games = games.filter(variant=variant.key)
    return games if viewer == player else games.filter(hidden=False)
