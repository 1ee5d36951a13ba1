from urllib.parse import urlencode

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts.players import current_player
from games.daily import archive, attempts, boards, charts, days, rankings, streak_table, streaks
from games.daily.models import OVERALL, Attempt
from games.play.merit import Result
from games.play.pages import render_table
from solver.rules import VARIANTS, deal, get_variant


@require_safe
@never_cache
def today(request: HttpRequest) -> HttpResponse:
    player, day = current_player(request), days.today()
    offers = attempts.todays_boards(player)
    turnout = rankings.turnout([offer.board for offer in offers if offer.board])
    runs = streaks.streaks_of(player)
    context = {
        "day": day,
        "tiles": [
            (offer, runs[offer.variant.key], offer.board and turnout.get(offer.board.pk))
            for offer in offers
        ],
        "preparing": any(offer.board is None for offer in offers),
        "streak": runs[OVERALL],
        "in_grace": streaks.in_grace(player),
        "time_left": days.ends_at(day) - timezone.now(),
        "zone": days.zone().key.rpartition("/")[2].replace("_", " "),
    }
    return render(request, "daily/today.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def play(request: HttpRequest, variant: str) -> HttpResponse:
    """Only a POST starts the clock, so no link, prefetch or reload can."""
    rules, player = get_variant(variant), current_player(request)
    if player is None or player.is_guest:
        return redirect_to_login(request.path)
    if request.method == "POST":
        attempts.start_attempt(player, rules)
        return redirect("daily:play", rules.key)
    if attempt := attempts.current_attempt(player, rules):
        return _table(request, attempt)
    board = boards.find_board(rules, days.today())
    return render(request, "daily/start.html", {"board": board})


@require_safe
@never_cache
def resume(request: HttpRequest, variant: str, day: str) -> HttpResponse:
    """One day's attempt, which matters when yesterday's and today's are both under way."""
    board = boards.find_board(get_variant(variant), days.parse_day(day))
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    attempt = attempts.find_attempt(current_player(request), board)
    return _table(request, attempt) if attempt else redirect(board)


@require_safe
def board(request: HttpRequest, variant: str, day: str) -> HttpResponse:
    found = boards.find_board(get_variant(variant), days.parse_day(day))
    player, cursor = current_player(request), request.GET.get("cursor", "")
    ranking = rankings.ranking(found, player, cursor)
    mine = ranking.mine
    own = Result(mine.score, mine.assisted, mine.moves, mine.elapsed) if mine else None
    is_today = found.day == days.today()
    context = {
        "board": found,
        "is_today": is_today,
        "variants": VARIANTS.values(),
        "opening": None if found.is_open else deal(found.rules, int(found.deal)),
        "attempt": attempts.find_attempt(player, found),
        "ranking": ranking,
        "own_row": [mine] if mine and mine not in ranking.entries else [],
        "cursor": cursor,
        "charts": charts.result_charts(found, ranking.spread, own),
        "streak": streaks.streaks_of(player)[OVERALL].current if mine and is_today else 0,
    }
    return render(request, "daily/board.html", context)


@require_safe
def practise(request: HttpRequest, variant: str, day: str) -> HttpResponse:
    found = boards.find_board(get_variant(variant), days.parse_day(day))
    return redirect(f"/play/{found.variant}/{boards.practice_number(found)}/")


@require_safe
def month(request: HttpRequest, variant: str = next(iter(VARIANTS))) -> HttpResponse:
    rules, today = get_variant(variant), days.today()
    asked = request.GET.get("month")
    first = days.parse_month(asked) if asked else today.replace(day=1)
    context = {
        "variant": rules,
        "variants": VARIANTS.values(),
        "today": today,
        "month": archive.month_of(current_player(request), rules, first),
    }
    return render(request, "daily/archive.html", context)


@require_safe
def streak_list(request: HttpRequest) -> HttpResponse:
    asked, cursor = request.GET.get("variant"), request.GET.get("cursor", "")
    variant = get_variant(asked) if asked else None
    longest = request.GET.get("by", "").lower() == "longest"

    def address(key: str, by_longest: bool) -> str:
        query = urlencode([p for p in (("variant", key), ("by", "longest" * by_longest)) if p[1]])
        return f"{reverse('daily:streaks')}?{query}".rstrip("?")

    key = variant.key if variant else OVERALL
    names = {OVERALL: "Any board", **{rules.key: rules.name for rules in VARIANTS.values()}}
    context = {
        "table": streak_table.table(current_player(request), variant, longest, cursor),
        "longest": longest,
        "cursor": cursor,
        "variant_tabs": [(name, address(k, longest), k == key) for k, name in names.items()],
        "order_tabs": [
            ("Current", address(key, False), not longest),
            ("Longest ever", address(key, True), longest),
        ],
    }
    return render(request, "daily/streaks.html", context)


def _table(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    if not attempt.playing:
        return redirect(attempt.board)
    return render_table(request, attempt.game, "daily/table.html", {"board": attempt.board})
