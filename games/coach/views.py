from collections.abc import Callable
from functools import wraps
from itertools import groupby
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from games.accounts.players import current_player
from games.coach import services
from games.coach.findings import Review
from games.common.errors import BadInput, Forbidden
from games.play.models import Game
from games.play.services import owned_game

Question = Callable[[HttpRequest, str, bool], HttpResponse]


def _question(view: Question) -> Callable[[HttpRequest, str], HttpResponse]:
    """A POST to the coach, which on an open daily asks for consent first."""

    @require_POST
    @wraps(view)
    def ask(request: HttpRequest, game_id: str) -> HttpResponse:
        try:
            return view(request, game_id, request.POST.get("accept") == "yes")
        except services.ConsentNeeded as refusal:
            return render(request, "coach/_consent.html", {"warning": refusal.message})

    return ask


@_question
def check(request: HttpRequest, game_id: str, accept: bool) -> HttpResponse:
    verdict = services.can_win(current_player(request), game_id, accept)
    return render(request, "coach/_answer.html", {"verdict": verdict})


@_question
def back(request: HttpRequest, game_id: str, accept: bool) -> HttpResponse:
    version = _whole_number(request.POST.get("version", ""), "version")
    game, found = services.way_back(current_player(request), game_id, version, accept)
    response = render(request, "coach/_way_back.html", {"review": found, "version": version})
    if undone := game.version - version:
        message = f"Taken back {undone} move{pluralize(undone)}. You can win from here."
        trigger_client_event(response, "table:reload", {"message": message})
    return response


@_question
def advance(request: HttpRequest, game_id: str, accept: bool) -> HttpResponse:
    player = current_player(request)
    found = services.review(player, game_id, accept)
    context = _review_context(owned_game(player, game_id), found)
    return render(request, "coach/_review.html", context)


@require_safe
@never_cache
def review(request: HttpRequest, game_id: str) -> HttpResponse:
    game = services.coachable_game(current_player(request), game_id)
    found = services.review_so_far(game)
    context = _review_context(game, found) if found else {"game": game}
    return render(request, "coach/review.html", context)


@require_safe
@never_cache
def moment(request: HttpRequest, game_id: str) -> HttpResponse:
    game = services.coachable_game(current_player(request), game_id)
    found = services.review_so_far(game)
    if found is None:
        raise Forbidden("Ask the coach to review this game first.")
    at = _whole_number(request.GET.get("at", ""), "move number")
    if at >= len(found.stages):
        raise BadInput(f"This game has moves 0 to {len(found.stages) - 1}.")
    context = _moment_context(found, at, better=request.GET.get("show") != "mine")
    return render(request, "coach/_moment.html", context | {"game": game})


def _review_context(game: Game, found: Review) -> dict[str, Any]:
    last, won, lost = len(found.stages) - 1, found.last_winnable, found.first_lost
    runs = []
    for verdict, indexes in groupby(range(last + 1), found.verdicts.__getitem__):
        run = list(indexes)
        runs.append({"verdict": verdict, "first": run[0], "last": run[-1], "size": len(run)})
    return _moment_context(found, last if won is None else won, better=True) | {
        "game": game,
        "runs": runs,
        "last": last,
        "pinned_down": won is not None and lost == won + 1,
    }


def _moment_context(found: Review, at: int, *, better: bool) -> dict[str, Any]:
    position = found.stages[at].position
    mine = found.stages[at + 1].moves[0] if at + 1 < len(found.stages) else None
    advice = found.better if at == found.last_winnable else None
    return {
        "review": found,
        "at": at,
        "verdict": found.verdicts[at],
        "position": position,
        "mine": mine,
        "advice": advice,
        "advice_is_lit": bool(better and advice),
        "lit": advice if better and advice else mine,
    }


def _whole_number(text: str, what: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise BadInput(f"The {what} must be a whole number.")
    return int(text)
