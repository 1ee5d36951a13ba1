"""Daily streaks. They are a function of the days won, in whatever order the wins arrived."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.daily import days
from games.daily.days import DAY
from games.daily.models import OVERALL, Attempt, Streak
from games.play.models import Status
from solver.rules import VARIANTS, Variant

DAYS_PER_FREEZE = 7
MOST_FREEZES = 2
CALENDAR_SPAN = timedelta(weeks=53)

_DERIVED = ["length", "longest", "freezes", "last_won", "lasts_until"]


@dataclass(frozen=True)
class Run:
    """A streak as it stands today."""

    current: int = 0
    longest: int = 0
    freezes: int = 0
    won_today: bool = False

    @property
    def days_to_freeze(self) -> int | None:
        if self.freezes == MOST_FREEZES:
            return None
        return DAYS_PER_FREEZE - self.current % DAYS_PER_FREEZE


@dataclass(frozen=True)
class Day:
    day: date
    wins: int
    frozen: bool


def streaks_of(player: Player | None) -> dict[str, Run]:
    """The overall streak, under OVERALL, and each variant's."""
    runs = dict.fromkeys((OVERALL, *VARIANTS), Run())
    if player and not player.is_guest:
        today = days.today()
        undecided = {attempt.board.variant for attempt in in_grace(player)}
        if undecided:
            undecided.add(OVERALL)
        for streak in player.streaks.all():
            # Yesterday is not missed while its attempt can still be won.
            judged_on = today - DAY if streak.variant in undecided else today
            runs[streak.variant] = _run(streak, judged_on, won_today=streak.last_won == today)
    return runs


def in_grace(player: Player | None) -> list[Attempt]:
    """The player's attempts at yesterday's boards that can still be finished."""
    yesterday = days.today() - DAY
    if not player or player.is_guest or timezone.now() >= days.closes_at(yesterday):
        return []
    unfinished = player.attempts.filter(board__day=yesterday, status=Status.PLAYING)
    return list(unfinished.select_related("board").order_by("pk"))


def calendar(player: Player, variant: Variant | None = None) -> list[Day]:
    """The days of the last year that were won or bridged by a freeze, oldest first."""
    attempts = _wins(player.pk)
    if variant:
        attempts = attempts.filter(board__variant=variant.key)
    wins = Counter(attempts.values_list("board__day", flat=True))
    if not wins:
        return []
    today = days.today()
    streak, frozen = _follow(wins)
    if today <= streak.lasts_until:
        frozen += _between(streak.last_won, today)
    shown = sorted(day for day in (*wins, *frozen) if today - CALENDAR_SPAN < day <= today)
    return [Day(day, wins[day], day not in wins) for day in shown]


def rebuild(player_id: int) -> None:
    """Derive a player's streaks from their won attempts. The caller holds their lock."""
    won: dict[str, set[date]] = defaultdict(set)
    for day, key in _wins(player_id).values_list("board__day", "board__variant"):
        won[key].add(day)
        won[OVERALL].add(day)
    streaks = []
    for key, dates in won.items():
        streak, _ = _follow(dates)
        streak.player_id, streak.variant = player_id, key
        streaks.append(streak)
    Streak.objects.filter(player=player_id).exclude(variant__in=won).delete()
    Streak.objects.bulk_create(
        streaks, update_conflicts=True, unique_fields=["player", "variant"], update_fields=_DERIVED
    )


def _wins(player_id: int) -> QuerySet[Attempt]:
    return Attempt.objects.filter(player=player_id, status=Status.WON)


def _follow(won: Iterable[date]) -> tuple[Streak, list[date]]:
    """The streak after one or more won days, and the missed days that freezes bridged."""
    dates = sorted(won)
    length = longest = freezes = 0
    frozen: list[date] = []
    for previous, day in zip([dates[0], *dates], dates, strict=False):
        missed = (day - previous).days - 1
        if missed > freezes:
            length = freezes = 0
        elif missed > 0:
            freezes -= missed
            frozen += _between(previous, day)
        length += 1
        longest = max(longest, length)
        if length % DAYS_PER_FREEZE == 0:
            freezes = min(freezes + 1, MOST_FREEZES)
    last = dates[-1]
    until = last + (freezes + 1) * DAY
    streak = Streak(
        length=length, longest=longest, freezes=freezes, last_won=last, lasts_until=until
    )
    return streak, frozen


def _run(streak: Streak, on: date, *, won_today: bool) -> Run:
    if on > streak.lasts_until:
        return Run(longest=streak.longest)
    spent = len(_between(streak.last_won, on))
    return Run(streak.length, streak.longest, streak.freezes - spent, won_today)


def _between(first: date, last: date) -> list[date]:
    return [first + step * DAY for step in range(1, (last - first).days)]
