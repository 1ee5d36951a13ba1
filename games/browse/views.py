from typing import Any
from urllib.parse import quote, unquote, urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games.accounts.players import current_player, ensure_player
from games.browse import friends, listing, results, verdicts
from games.browse.filters import Show, Sort, parse_filters
from games.common.errors import NotFound
from games.deals import catalogue
from solver.results import Difficulty
from solver.rules import VARIANTS, DealNumberError, Variant, get_variant, parse_deal_number
from solver.rules import deal as lay_out

_FRIEND_COOKIE = "friend"
_FRIEND_SECONDS = 30 * 24 * 3600


@require_safe
def deals(request: HttpRequest, key: str) -> HttpResponse:
    variant = get_variant(key)
    context: dict[str, Any] = {}
    if "number" in request.GET:
        try:
            return redirect("browse:deal", variant.key, parse_deal_number(request.GET["number"]))
        except DealNumberError as error:
            context["number_error"] = str(error)
    filters = parse_filters(request.GET.dict())
    page = listing.page(variant, filters, current_player(request), request.GET.get("cursor", ""))
    survey = catalogue.surveys()[variant.key]
    cursors = {"previous": page.previous, "next": page.next, "last": listing.LAST}
    context |= {
        "variant": variant,
        "variants": VARIANTS.values(),
        "survey": survey,
        "filters": filters,
        "win_percent": 100 * (survey.win_rate or 0),
        "grades": list(Difficulty),
        "shows": list(Show),
        "sorts": list(Sort),
        "query": f"?{urlencode(filters.query)}" if filters.query else "",
        "links": {
            name: f"?{urlencode({**filters.query, 'cursor': cursor})}"
            for name, cursor in cursors.items()
            if cursor
        },
        "tiles": [(row, lay_out(variant, row.deal.number)) for row in page.rows],
    }
    status = 400 if "number_error" in context else 200
    return render(request, "browse/list.html", context, status=status)


@require_safe
def random_deal(request: HttpRequest, key: str) -> HttpResponse:
    variant, filters = get_variant(key), parse_filters(request.GET.dict())
    try:
        number = listing.random_number(variant, filters, current_player(request))
    except NotFound:
        # The list explains whether none matches or none is ready.
        return redirect(reverse("browse:deals", args=[variant.key], query=filters.query))
    return redirect(f"/play/{variant.key}/{number}/")


@require_safe
def deal(request: HttpRequest, key: str, text: str) -> HttpResponse:
    variant, number = get_variant(key), parse_deal_number(text)
    path = reverse("browse:deal", args=[variant.key, number])
    player = current_player(request)
    mine = results.best_games(player, variant, [number]).get(number)
    named = request.GET.get("with", "")
    handle = named or unquote(request.COOKIES.get(_FRIEND_COOKIE, ""))
    friend = friends.find_friend(handle) if handle else None
    own_handle = friends.handle_for(player, mine)
    context = _verdict_context(variant, number) | {
        "position": lay_out(variant, number),
        "mine": mine,
        "leaders": results.best_wins(variant, number),
        "unknown_friend": named and not friend,
        "link": request.build_absolute_uri(
            f"{path}?{urlencode({'with': own_handle})}" if own_handle else path
        ),
        "link_is_personal": bool(own_handle),
    }
    if friend and friend != player:
        context["comparison"] = friends.compare(friend, variant, number, mine)
    response = render(request, "browse/deal.html", context)
    if named and "comparison" in context:
        # So that the comparison is still here on coming back from the table.
        response.set_cookie(
            _FRIEND_COOKIE, quote(named), _FRIEND_SECONDS, path=path, httponly=True, samesite="Lax"
        )
    return response


@require_safe
def verdict(request: HttpRequest, key: str, text: str) -> HttpResponse:
    context = _verdict_context(get_variant(key), parse_deal_number(text))
    return render(request, "browse/_verdict.html", context)


@require_POST
def solve(request: HttpRequest, key: str, text: str) -> HttpResponse:
    variant, number = get_variant(key), parse_deal_number(text)
    verdicts.ask_solver(ensure_player(request), variant, number)
    return redirect("browse:deal", variant.key, number)


def _verdict_context(variant: Variant, number: int) -> dict[str, Any]:
    return {
        "variant": variant,
        "number": str(number),
        "status": verdicts.status(variant, number),
        "winners": results.winner_counts(variant, [number])[number],
        "solver_is_up": verdicts.solver_is_up,
    }
