"""The home page, the rules and the web manifest."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.players import current_player
from games.daily import attempts, streaks
from games.deals import catalogue
from games.lobby.facts import facts, relatives
from games.lobby.guides import GUIDES
from games.play import services
from solver.rules import TURN, VARIANTS, Position, Variant, deal, get_variant, play


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    begun = services.open_games(player).filter(touched=True) if player else ()
    under_way = {game.variant: game for game in begun}
    surveys = catalogue.surveys()
    tiles = [
        {
            "variant": offer.variant,
            "guide": GUIDES[offer.variant.key],
            "survey": surveys[offer.variant.key],
            "daily": offer.state,
            "game": (game := under_way.get(offer.variant.key)),
            "position": game.position if game and not game.paused else _example(offer.variant),
        }
        for offer in attempts.todays_boards(player)
    ]
    context = {
        "tiles": tiles,
        "latest": next(iter(under_way.values()), None),
        "streak": streaks.streaks_of(player)[streaks.OVERALL],
        "preparing": any(tile["daily"] == "preparing" for tile in tiles),
    }
    return render(request, "lobby/home.html", context)


@require_safe
def rules(request: HttpRequest, name: str) -> HttpResponse:
    variant = get_variant(name)
    if name != variant.key:
        return redirect("lobby:rules", variant.key)
    stated, survey = facts(variant), catalogue.surveys()[variant.key]
    context = {
        "variant": variant,
        "variants": VARIANTS.values(),
        "guide": GUIDES[variant.key],
        "facts": stated,
        "rule": {
            "build": stated["Build"],
            "lift": stated["Lift"],
            "space": stated["A space takes"],
        },
        "relatives": relatives(variant),
        "survey": survey,
        # Rounded down, so that one lost deal in thousands does not read as 100%.
        "win_percent": 1000 * survey.won // max(survey.surveyed, 1) / 10,
        "position": _example(variant),
    }
    return render(request, "lobby/rules.html", context)


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"site/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    return JsonResponse(
        {
            "name": "Patience",
            "short_name": "Patience",
            "description": "Solitaire with deals proved winnable.",
            "start_url": "/",
            "display": "standalone",
            "background_color": "#17594c",
            "theme_color": "#0d2f2a",
            "icons": icons,
        },
        content_type="application/manifest+json",
    )


def _example(variant: Variant) -> Position:
    """A deal after one turn of the stock, so that the picture shows the waste in use."""
    return play(deal(variant, list(VARIANTS).index(variant.key) + 1), TURN)
