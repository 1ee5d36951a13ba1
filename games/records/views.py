from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from games.accounts.models import Player
from games.accounts.players import current_player, ensure_player
from games.common.errors import BadInput
from games.daily import boards, charts, days, streaks
from games.daily.models import OVERALL
from games.race.records import race_record
from games.records import history, profiles, replays, tally, trend
from solver.rules import VARIANTS, get_variant, parse_deal_number
from solver.rules.errors import quoted


@require_safe
def profile(request: HttpRequest, name: str = "", variant: str = "") -> HttpResponse:
    """A named player's records, or the visitor's own, of every variant or of one."""
    viewer, rules = current_player(request), get_variant(variant) if variant else None
    player = profiles.find_profile(viewer, name) if name else viewer
    if player is None:
        return render(request, "records/empty.html")
    records, runs = tally.records_of(player), streaks.streaks_of(player)
    cursor = request.GET.get("cursor", "")
    context: dict[str, Any] = {
        "player": player,
        "own": player == viewer,
        "home": reverse("records:profile", args=[str(player)]) if name else reverse("records:own"),
        "variant": rules,
        "variants": VARIANTS.values(),
        "streak": runs[rules.key if rules else OVERALL],
        "history": history.history(viewer, player, rules, cursor),
        "cursor": cursor,
    }
    if not player.is_guest:
        context["year"] = charts.year_picture(streaks.calendar(player, rules), days.today())
    if rules:
        context |= {"record": records[rules.key], "chart": trend.trend_chart(viewer, player, rules)}
    else:
        context["rows"] = [(record, runs[key]) for key, record in records.items()]
        context["race_record"] = race_record(player)
    return render(request, "records/profile.html", context)


@require_safe
@vary_on_headers("HX-Request")
def game_replay(request: HttpRequest, game_id: str) -> HttpResponse:
    viewer, number = _viewer_and_move(request)
    return _show(request, replays.game_replay(viewer, game_id, watching=number > 0), number)


@require_safe
@vary_on_headers("HX-Request")
def solution(request: HttpRequest, variant: str, day: str) -> HttpResponse:
    board = boards.find_board(get_variant(variant), days.parse_day(day))
    viewer, number = _viewer_and_move(request)
    replay = replays.solution_replay(viewer, board, watching=number > 0)
    return _show(request, replay, number)


@require_safe
@vary_on_headers("HX-Request")
def deal_solution(request: HttpRequest, variant: str, deal: str) -> HttpResponse:
    rules, deal_number = get_variant(variant), parse_deal_number(deal)
    viewer, number = _viewer_and_move(request)
    replay = replays.deal_replay(viewer, rules, deal_number, watching=number > 0)
    return _show(request, replay, number)


def _viewer_and_move(request: HttpRequest) -> tuple[Player | None, int]:
    text = request.GET.get("move", "").strip().replace(",", "") or "0"
    if not text.isdecimal() or len(text) > 9:
        raise BadInput(f"{quoted(text)} is not a move number.")
    # A newcomer who watches becomes a guest, so that what they have seen is remembered.
    return ensure_player(request) if int(text) else current_player(request), int(text)


def _show(request: HttpRequest, replay: replays.Replay, number: int) -> HttpResponse:
    last = len(replay.actions)
    frame = replay.frame(number)
    coming = replay.frame(number + 1) if number < last else None
    context = {
        "replay": replay,
        "board": replay.board,
        "game": replay.game,
        "number": number,
        "last": last,
        "position": frame.position,
        "coming": coming,
        # The deal alone counts as no help, so it does not show the first move.
        "lit": coming.move if coming and number else None,
    }
    partial = "HX-Request" in request.headers
    return render(request, f"records/{'_frame' if partial else 'replay'}.html", context)
