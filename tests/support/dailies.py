"""Boards without a worker, and attempts at them through the real services."""

from datetime import date, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

import pytest
from django.conf import settings

from games.daily import attempts, days
from games.daily.models import Attempt, Board
from games.play.merit import Result
from games.play.models import Game
from solver.rules import VARIANTS, format_line
from tests.support.plays import win_at_once, winning_line

DAY = timedelta(days=1)
MONDAY = date(2027, 3, 1)
SECRET = 271828182845904523

_numbers = count(10**17)


def local(day, hour=12, minute=0):
    """As a timestamp, because time_machine would adopt the zone of a datetime."""
    zone = ZoneInfo(settings.DAILY_TIME_ZONE)
    return datetime(day.year, day.month, day.day, hour, minute, tzinfo=zone).timestamp()


@pytest.fixture
def monday(time_machine):
    """Noon, so that no test meets a real midnight."""
    time_machine.move_to(local(MONDAY))


def make_board(key="adelaide", day=None):
    """The board of this day, made if need be. Its line is one move and does not win."""
    fields = {"deal": str(next(_numbers)), "line": "d", "par": 150, "difficulty": 2}
    return Board.objects.get_or_create(day=day or days.today(), variant=key, defaults=fields)[0]


def solved_board(day=None):
    """An Adelaide board with a real winning line."""
    line = winning_line("adelaide", SECRET)
    return Board.objects.create(
        day=day or days.today(),
        variant="adelaide",
        deal=str(SECRET),
        line=format_line(line),
        par=len(line),
        difficulty=1,
    )


def begin(player, key="adelaide"):
    make_board(key)
    return attempts.start_attempt(player, VARIANTS[key]).game


def win_today(player, key="adelaide"):
    return win_at_once(begin(player, key))


def enter(player, board, score=104, assisted=False, moves=150, seconds=300):
    """Put an ended attempt on a board. Records and streaks are not told of it."""
    result = Result(score, assisted, moves, timedelta(seconds=seconds))
    status = "won" if score == board.rules.card_count else "resigned"
    game = Game.objects.create(
        player=player,
        variant=board.variant,
        deal=board.deal,
        closes_at=board.closes_at,
        status=status,
        touched=True,
        ended_at=days.ends_at(board.day) - timedelta(hours=13),
        **result._asdict(),
    )
    return Attempt.objects.create(
        board=board, player=player, game=game, status=status, merit=result.merit, ranked=True
    )
