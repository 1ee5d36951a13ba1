"""Parts of the daily for any page: {% load daily %}."""

from typing import Any

from django import template

from games.daily import pictures, sharing
from solver.rules import VARIANTS, Variant

register = template.Library()
register.filter(sharing.retries)

# Neighbours differ in the colour of their cloth and in the card that heads their run.
_CLOTHS = 5
_HEADS = ("KH", "QD", "KS", "QH", "JC", "KD", "QS", "JH", "KC", "JD")


@register.inclusion_tag("daily/_picture.html")
def game_picture(variant: Variant) -> dict[str, Any]:
    index = list(VARIANTS).index(variant.key)
    picture = pictures.picture_of(variant, _HEADS[index % len(_HEADS)])
    return {"picture": picture, "cloth": index % _CLOTHS}
