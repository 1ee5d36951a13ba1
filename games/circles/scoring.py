"""What a day's boards give a circle's members."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date

from django.db.models import Q, QuerySet

from games.circles.models import Circle
from games.daily.models import Attempt, Board, Tier
from games.play.models import Status

POINTS: dict[int, int] = {Tier.CLEAN: 3, Tier.UNASSISTED: 2, Tier.ASSISTED: 1}
BEST_WIN = 1


@dataclass
class Tally:
    """By the id of each player who has any."""

    points: Counter[int] = field(default_factory=Counter)
    wins: Counter[int] = field(default_factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.points + other.points, self.wins + other.wins)


@dataclass
class DayScore(Tally):
    best: dict[int, int] = field(default_factory=dict)  # The player of each board's best win.
    winners: set[int] = field(default_factory=set)  # With those who made the day up.


def points(tier: int, *, best: bool) -> int:
    return POINTS[tier] + BEST_WIN * best


def boards_of(games: Sequence[str], day: date) -> dict[int, str]:
    """The key of each board's game, by the board's id."""
    return dict(Board.objects.filter(day=day, variant__in=games).values_list("pk", "variant"))


def counted_games(circle: Circle, day: date) -> list[str]:
    """The owner's choice applies from today on: a closed day keeps the games that it had."""
    if day <= circle.settled_until:
        return circle.days.filter(day=day).values_list("games", flat=True).first() or []
    return [variant.key for variant in circle.variants]


def attempts_of(circle: Circle, day: date, boards: dict[int, str]) -> QuerySet[Attempt]:
    """In the order of each board's ranking."""
    # A list, since for a subquery Postgres may choose to merge through every attempt.
    members = list(circle.memberships.filter(joined_on__lte=day).values_list("player", flat=True))
    return visible_attempts(boards).filter(player__in=members).order_by("sort_key", "pk")


def score_day(circle: Circle, day: date, boards: dict[int, str]) -> DayScore:
    score = DayScore()
    wins = attempts_of(circle, day, boards).filter(status=Status.WON)
    for player, board, tier, late in wins.values_list("player", "board", "tier", "late"):
        score.winners.add(player)
        if not late:
            is_best = score.best.setdefault(board, player) == player
            score.points[player] += points(tier, best=is_best)
            score.wins[player] += 1
    return score


def visible_attempts(boards: Collection[int]) -> QuerySet[Attempt]:
    """Those that the boards' rankings show, and wins that made a day up."""
    # A day's boards have neighbouring ids. Told so, Postgres skips the rest of a player's history.
    near = Q(board__gte=min(boards, default=0), board__lte=max(boards, default=0))
    shown = Q(ranked=True) | Q(late=True, status=Status.WON)
    return Attempt.objects.filter(near, shown, board__in=boards)
