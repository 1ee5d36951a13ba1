"""Finding boards, and choosing new ones in a worker."""

import secrets
import time
from collections.abc import Iterator
from datetime import date

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from games.common.errors import Forbidden, NotFound, NotReady
from games.common.offered import offered_variants, require_offered
from games.daily import days
from games.daily.models import Board
from games.play import analyses, solutions
from solver.results import Appraisal, Difficulty, Verdict
from solver.rules import VARIANTS, Variant, deal, format_line, parse_line

STILL_SECRET = "A board's deal, solution and replays stay secret until an hour after its day ends."

_GRADE_BY_WEEKDAY = (
    Difficulty.EASY,
    Difficulty.EASY,
    Difficulty.MEDIUM,
    Difficulty.MEDIUM,
    Difficulty.HARD,
    Difficulty.EXPERT,
    Difficulty.HARD,
)
_SECRET_NUMBERS = range(10**16, 10**19)
_NUMBERS_PER_SEARCH = 4000
_TURN_SECONDS = 2  # Then other chores get the worker.


def find_board(variant: Variant, day: date) -> Board:
    """A board that has opened. Future boards exist, but nobody may know of them."""
    if board := next(iter(published().filter(day=day, variant=variant.key)), None):
        return board
    today = days.today()
    if day > today:
        raise NotFound(f"The boards of {day} are not out yet.")
    if day == today:
        raise NotReady(f"Today's {require_offered(variant).name} board is being prepared.")
    raise NotFound(f"There was no {variant.name} board on {day}.")


def published() -> QuerySet[Board]:
    return Board.objects.filter(opens_at__lte=timezone.now())


def offered_on(day: date) -> list[Board]:
    """A day's boards of the games that the site offers, easiest and shortest first."""
    keys = [variant.key for variant in offered_variants()]
    found = published().filter(day=day, variant__in=keys).defer("line")
    return list(found.order_by("difficulty", "par", "pk"))


def variants_on(day: date) -> list[Variant]:
    keys = set(published().filter(day=day).values_list("variant", flat=True))
    return [variant for key, variant in VARIANTS.items() if key in keys]


@solutions.source
def closed_solution(variant: Variant, number: int) -> Appraisal | None:
    """Lets the deal browser and hints know a board's line once it has closed."""
    if number not in _SECRET_NUMBERS:
        return None
    closed = Board.objects.filter(closes_at__lte=timezone.now())
    board = closed.filter(variant=variant.key, deal=str(number)).first()
    return board and Appraisal(number, Verdict.WON, parse_line(board.line), board.grade)


def require_closed(board: Board) -> None:
    if board.is_open:
        raise Forbidden(STILL_SECRET, code="board_open")


def prime_hints(board: Board) -> None:
    """File the board's line where hints look first, so that following them needs no search."""
    analyses.remember_win(deal(board.rules, int(board.deal)), parse_line(board.line))


def practice_number(board: Board) -> str:
    """The number under which a closed board is played as an ordinary deal."""
    require_closed(board)
    return board.deal


def days_in_hand(today: date) -> int:
    """How many days in a row, from today, have all their boards."""
    missing = _missing(today)
    return (missing[0][0] - today).days if missing else settings.DAILY_DAYS_AHEAD + 1


def prepare() -> bool:
    """One turn: all of today's missing boards, or else a few seconds of the days ahead.

    False if there was nothing to do.
    """
    today = days.today()
    missing = _missing(today)
    urgent = [(day, variant) for day, variant in missing if day == today]
    deadline = time.monotonic() + _TURN_SECONDS
    for day, variant in urgent or missing:
        make_board(variant, day)
        if not urgent and time.monotonic() > deadline:
            break
    return bool(missing)


def make_board(variant: Variant, day: date) -> None:
    """One bounded search for a deal that can be won without peeking. It may find none."""
    from solver.appraisal import find_fair_deal  # Only workers load the compiled kernel.

    if Board.objects.filter(day=day, variant=variant.key).exists():
        return
    if found := find_fair_deal(variant, _secret_numbers(), _GRADE_BY_WEEKDAY[day.weekday()]):
        schedule = days.Schedule()
        board = Board(
            day=day,
            variant=variant.key,
            deal=str(found.number),
            line=format_line(found.moves),
            par=len(found.moves),
            difficulty=found.difficulty or Difficulty.MEDIUM,
            opens_at=schedule.opens_at(day),
            closes_at=schedule.closes_at(day),
        )
        Board.objects.bulk_create([board], ignore_conflicts=True)  # A racing worker may have won.


def _missing(today: date) -> list[tuple[date, Variant]]:
    made = set(Board.objects.filter(day__gte=today).values_list("day", "variant"))
    week = (today + ahead * days.DAY for ahead in range(settings.DAILY_DAYS_AHEAD + 1))
    return [
        (day, variant)
        for day in week
        for variant in offered_variants()
        if (day, variant.key) not in made
    ]


def _secret_numbers() -> Iterator[int]:
    for _ in range(_NUMBERS_PER_SEARCH):
        yield secrets.SystemRandom().randrange(_SECRET_NUMBERS.start, _SECRET_NUMBERS.stop)
