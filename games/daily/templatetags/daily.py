"""Parts of the daily for any page: {% load daily %}."""

from functools import cache

from django import template
from django.template.loader import render_to_string

from games.daily import pictures, sharing
from solver.rules import VARIANTS, Variant

register = template.Library()
register.filter(sharing.retries)

# Neighbours differ in the colour of their cloth and in the card that heads their run.
_CLOTHS = 5
_HEADS = ("KH", "QD", "KS", "QH", "JC", "KD", "QS", "JH", "KC", "JD")


@register.simple_tag
@cache
def game_picture(variant: Variant) -> str:
    index = list(VARIANTS).index(variant.key)
    picture = pictures.picture_of(variant, _HEADS[index % len(_HEADS)])
    return render_to_string("daily/_picture.html", {"picture": picture, "cloth": index % _CLOTHS})
