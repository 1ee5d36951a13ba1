"""The rules pages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.deals import catalogue
from games.lobby.facts import facts, relatives
from games.lobby.guides import GUIDES
from games.lobby.openings import sample_opening
from solver.rules import VARIANTS, get_variant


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
        "position": sample_opening(variant),
    }
    return render(request, "lobby/rules.html", context)
