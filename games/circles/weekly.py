"""A circle's deal of the week. It has a table of its own, and gives no points."""

from datetime import date

from django.db.models import Q

from games.browse import results
from games.circles import access
from games.circles.models import Circle, Membership, Period, WeeklyDeal
from games.daily import days
from games.play.models import Game
from solver.rules import Variant


def set_deal(me: Membership, variant: Variant, number: int) -> WeeklyDeal:
    with access.changing(me) as me:
        return WeeklyDeal.objects.update_or_create(
            circle=access.require_owner(me).circle,
            week=Period.WEEK.start(days.today()),
            defaults={"variant": variant.key, "deal": str(number)},
        )[0]


def deal_of(circle: Circle, day: date) -> WeeklyDeal | None:
    return circle.weekly_deals.filter(week=Period.WEEK.start(day)).first()


def table(weekly: WeeklyDeal) -> list[Game]:
    """Each member's best game of the deal that week, the best first. One under way counts too."""
    opens, closes = days.midnight(weekly.week), days.midnight(weekly.week + 7 * days.DAY)
    that_week = Q(ended_at__gte=opens, ended_at__lt=closes) | Q(
        ended_at=None, created_at__lt=closes
    )
    games = results.public(weekly.rules).filter(
        that_week, deal=weekly.deal, player__memberships__circle=weekly.circle_id
    )
    return list(results.best_of_each(games.select_related("player__user")).values())
