"""The order of results."""

from datetime import timedelta

from games.play.models import Game


def sort_key(game: Game) -> tuple[int, bool, int, timedelta]:
    """Best first: more cards home, then unassisted, then fewer moves, then less time."""
    return -game.score, game.assisted, game.moves, game.clock
