"""Parts of the daily for any page: {% load daily %}."""

from typing import Any

from django import template
from django.http import HttpRequest

from games.daily import sharing
from games.daily.models import Board
from games.daily.rankings import Entry

register = template.Library()


@register.inclusion_tag("daily/_share.html")
def share(request: HttpRequest, board: Board, entry: Entry, streak: int) -> dict[str, Any]:
    path = board.get_absolute_url()
    return {
        "text": sharing.share_text(board, entry, streak, request.build_absolute_uri(path)),
        "ranking_link": None if request.path == path else path,
    }
