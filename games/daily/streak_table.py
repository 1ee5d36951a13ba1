"""The site-wide table of daily streaks. Equal streaks share a place."""

from dataclasses import dataclass

from django.db.models import Count

from games.accounts.models import Player
from games.daily import days, lists
from games.daily.models import OVERALL, Streak
from solver.rules import Variant

_BEYOND_ANY_STREAK = 10**6


@dataclass(frozen=True)
class Row:
    place: int
    name: str
    profile: str | None
    days: int
    own: bool


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    mine: Row | None
    players: int
    next: str | None


def table(
    viewer: Player | None,
    variant: Variant | None = None,
    longest: bool = False,
    cursor: str = "",
    size: int = lists.PAGE_SIZE,
) -> Table:
    """A page of the streaks still alive, or of everyone's longest."""
    key, today = variant.key if variant else OVERALL, days.today()
    field = "longest" if longest else "length"
    streaks = Streak.objects.filter(variant=key)
    if not longest:
        streaks = streaks.filter(lasts_until__gte=today)
    counts = lists.crowd_counts(
        f"streaks:{key}:{field}:{today}",
        lambda: dict(streaks.values_list(field).annotate(players=Count("*"))),
    )

    length, player_id = lists.parse_cursor(cursor) if cursor else (_BEYOND_ANY_STREAK, 0)
    ordered = streaks.order_by(f"-{field}", "player").values_list("pk", flat=True)
    # Thousands can share a length; two queries let the index enter the middle of such a tie.
    tied = ordered.filter(**{field: length}, player__gte=player_id)[: size + 1]
    shorter = ordered.filter(**{f"{field}__lt": length})[: size + 1]
    named = Streak.objects.select_related("player__user").order_by(f"-{field}", "player")
    page = list(named.filter(pk__in=[*tied, *shorter][: size + 1]))
    own = named.filter(pk__in=streaks.filter(player=viewer)).first() if viewer else None

    def row(streak: Streak) -> Row:
        length, player = getattr(streak, field), streak.player
        return Row(
            place=1 + sum(count for other, count in counts.items() if other > length),
            name="Private player" if player.private and streak != own else player.display_name,
            profile=lists.profile_name(player),
            days=length,
            own=streak == own,
        )

    return Table(
        rows=[row(streak) for streak in page[:size]],
        mine=row(own) if own else None,
        players=sum(counts.values()),
        next=f"{getattr(page[size], field)}.{page[size].player_id}" if len(page) > size else None,
    )
