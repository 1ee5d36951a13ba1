"""{% load browse %}"""

from django import template
from django.urls import reverse
from django.utils.html import format_html

from games.browse import challenges
from games.play.models import Game

register = template.Library()


@register.simple_tag
def challenge_link(game: Game) -> str:
    """From a casual game to its comparison with friends, or to the link that starts one."""
    if game.is_daily:
        return ""
    address = reverse("browse:deal", args=[game.variant, game.deal])
    has_rivals = challenges.rivals(game.player, game.rules, int(game.deal))
    part, text = (
        ("comparison", "Compare with your friend")
        if has_rivals
        else ("challenge", "Challenge a friend")
    )
    return format_html('<a class="button small" href="{}#{}">{}</a>', address, part, text)


@register.filter
def percent(share: float) -> str:
    """
    >>> percent(0.625), percent(0.001)
    ('62%', 'under 1%')
    """
    return f"{share:.0%}" if share >= 0.01 else "under 1%"
