"""The solo table: its pages, and the partials that answer what is done at it."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.accounts.players import current_player, ensure_player
from games.accounts.preferences import set_preferences
from games.common.errors import BadInput, NotReady, Stale
from games.play import actions, hints, services
from games.play.pages import render_state, render_table
from solver.rules import IllegalMoveError, Variant, get_variant, parse_deal_number
from solver.rules.errors import quoted

_SWITCH = {"true": True, "false": False}


@require_safe
def table(request: HttpRequest, variant: str, number: str | None = None) -> HttpResponse:
    rules = get_variant(variant)
    typed = request.GET.get("deal", number)
    deal = None if typed is None else parse_deal_number(typed)
    address = (
        reverse("play:deal", args=[rules.key, deal])
        if deal
        else reverse("play:table", args=[rules.key])
    )
    if "deal" in request.GET and "HX-Request" in request.headers:
        return HttpResponse(address, content_type="text/plain")
    if request.path != address:
        return redirect(address)
    try:
        return render_table(request, services.open_game(ensure_player(request), rules, deal))
    except NotReady as refusal:
        return _waiting(request, rules, refusal)


@require_safe
@never_cache
def new_deal(request: HttpRequest, variant: str) -> HttpResponse:
    """Only picks a number, so a slip changes nothing."""
    rules, player = get_variant(variant), ensure_player(request)
    winnable_only = player.winnable_only and "any" not in request.GET
    try:
        number = services.pick_number(player, rules, winnable_only=winnable_only)
    except NotReady as refusal:
        return _waiting(request, rules, refusal)
    return redirect("play:deal", rules.key, number)


@require_safe
def game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    return render_table(request, services.owned_game(current_player(request), game_id))


@require_safe
@never_cache
def board(request: HttpRequest, game_id: UUID) -> HttpResponse:
    return render_state(services.owned_game(current_player(request), game_id))


@require_POST
def act(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """A refused action is answered with the board too, so that the page is put right."""
    player = current_player(request)
    version = request.POST.get("version", "")
    if not (version.isascii() and version.isdecimal() and len(version) < 10):
        raise BadInput(f"{quoted(version)} is not a version number.")
    text, key = request.POST.get("action", ""), request.POST.get("key")
    try:
        return render_state(actions.act(player, game_id, text, int(version), key).game)
    except Stale:
        message, status = "This game was played on elsewhere. Here it is as it stands.", 409
    except (BadInput, IllegalMoveError) as refusal:
        message, status = str(refusal), 400
    return render_state(services.owned_game(player, game_id), message, status)


@require_POST
def hint(request: HttpRequest, game_id: UUID) -> HttpResponse:
    player = current_player(request)
    # Read first: if another tab moves meanwhile, the page finds the hint stale and drops it.
    game = services.owned_game(player, game_id)
    found = hints.hint(player, game_id)
    if found is None:
        return HttpResponse(status=202)
    return render(request, "play/_hint.html", {"game": game, "hint": found})


@require_POST
def preferences(request: HttpRequest) -> HttpResponse:
    """Saves the preferences that are named, and leaves the rest."""
    changes = {name: _SWITCH.get(value, value) for name, value in request.POST.dict().items()}
    set_preferences(ensure_player(request), changes)
    return HttpResponse(status=204)


def _waiting(request: HttpRequest, rules: Variant, refusal: NotReady) -> HttpResponse:
    context = {"variant": rules, "title": refusal.title, "message": refusal.message}
    response = render(request, "play/waiting.html", context, status=refusal.status)
    response["Refresh"] = response["Retry-After"] = str(refusal.retry_after)
    return response
