"""A player's ended games, newest first, and their number day by day."""

from collections import Counter
from datetime import date

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import TruncDate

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
    casual = games.filter(closes_at=None, ended_at__gte=days.midnight(since))
    dailies = games.filter(
        attempt__player=player, attempt__board__variant=variant.key, attempt__board__day__gte=since
    )
    counts = {"ended": Count("*"), "won": Count("status", filter=Q(status=Status.WON))}
    by_end = casual.values_list(TruncDate("ended_at", tzinfo=days.zone())).annotate(**counts)
    by_board = dailies.values_list("attempt__board__day").annotate(**counts)
    ended: Counter[date] = Counter()
    won: Counter[date] = Counter()
    # Counted apart, or the join would look for an attempt behind every casual game too.
    for day, all_games, wins in by_end.union(by_board, all=True):
        ended[day] += all_games
        won[day] += wins
    return {day: (ended[day], won[day]) for day in ended}


def _visible_results(
    viewer: Player | None, player: Player, variant: Variant | None
) -> QuerySet[Game]:
    profiles.require_visible(viewer, player)
    games = tally.results().filter(player=player)
    if variant:
        games = games.filter(variant=variant.key)
    return games if viewer == player else games.filter(hidden=False)
