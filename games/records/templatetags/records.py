"""What follows a game: {% load records %}{% result_panel game %}."""

from typing import Any

from django import template

from games.daily import boards, rankings, streaks
from games.daily.models import OVERALL
from games.play.models import Game
from games.records import tally

register = template.Library()


@register.inclusion_tag("records/_result.html", takes_context=True)
def result_panel(context: template.Context, game: Game) -> dict[str, Any]:
    """An ended game against its player's best and, on a daily, against everybody's."""
    if not (game.is_over and game.touched):
        return {}
    panel: dict[str, Any] = {
        "request": context["request"],
        "game": game,
        "record": tally.records_of(game.player)[game.variant],
        "repeat": tally.is_repeat(game),
    }
    if board := boards.board_of(game):
        panel |= {
            "board": board,
            "ranking": rankings.ranking(board, game.player, size=0),
            "streak": streaks.streaks_of(game.player)[OVERALL],
        }
    return panel
