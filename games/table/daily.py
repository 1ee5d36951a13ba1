"""The pages that begin an attempt at a daily and show its table.

Only a POST starts the clock, so no link, prefetch or reload can.
"""

from datetime import date

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts.players import current_player
from games.common.errors import Forbidden, Stale
from games.common.offered import require_offered
from games.daily import attempts, boards, days, streaks
from games.daily.models import Attempt
from games.table.pages import render_table
from solver.rules import Variant, get_variant


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def play(request: HttpRequest, variant: str) -> HttpResponse:
    rules, player = get_variant(variant), current_player(request)
    if player is None or player.is_guest:
        return redirect_to_login(request.path)
    if request.method == "POST":
        meant = request.POST.get("day")
        return _start(request, rules, days.parse_day(meant) if meant else None)
    today = days.today()
    if attempt := attempts.current_attempt(player, rules, today):
        return _table(request, attempt)
    board = boards.find_board(require_offered(rules), today)
    return render(request, "daily/start.html", {"board": board})


@require_safe
@never_cache
@login_required
def resume(request: HttpRequest, variant: str, day: str) -> HttpResponse:
    """One day's attempt, which matters when yesterday's and today's are both under way."""
    board = boards.find_board(get_variant(variant), days.parse_day(day))
    attempt = attempts.find_attempt(current_player(request), board)
    return _table(request, attempt) if attempt else redirect(board)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def make_up(request: HttpRequest, variant: str, day: str) -> HttpResponse:
    board = boards.find_board(get_variant(variant), days.parse_day(day))
    player, schedule = current_player(request), days.Schedule()
    if request.method == "POST":
        return _start(request, board.rules, board.day, late=True)
    if attempt := attempts.find_attempt(player, board, late=True):
        return _table(request, attempt)
    if board.day != schedule.yesterday or not streaks.ledger_of(player, schedule).may_make_up:
        return redirect(board)
    return render(request, "daily/start.html", {"board": board, "late": True})


def _start(
    request: HttpRequest, variant: Variant, day: date | None, *, late: bool = False
) -> HttpResponse:
    try:
        attempt = attempts.start_attempt(current_player(request), variant, day, late=late)
    except (Stale, Forbidden) as refusal:
        messages.warning(request, refusal.message)
        return redirect("daily:today") if late else redirect("play:daily", variant.key)
    return redirect(attempt.table_url) if late else redirect("play:daily", variant.key)


def _table(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    if not attempt.playing:
        return redirect(attempt.board)
    context = {"board": attempt.board, "grade": attempt.board.grade, "late": attempt.late}
    return render_table(request, attempt.game, "daily/table.html", context)
