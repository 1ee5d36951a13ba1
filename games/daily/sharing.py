"""A result as text to paste elsewhere. It names no card, move or deal number."""

from games.daily.models import Board
from games.daily.rankings import Entry
from games.play.templatetags.table import stopwatch

_SQUARES = 8


def share_text(board: Board, entry: Entry, streak: int, address: str) -> str:
    cards = board.rules.card_count
    filled = _SQUARES * entry.score // cards
    squares = ("🟨" if entry.assisted else "🟩") * filled + "⬜" * (_SQUARES - filled)
    if entry.won:
        result = f"Won in {entry.moves:,} moves (par {board.par}), {stopwatch(entry.elapsed)}"
    else:
        result = f"{entry.score} of {cards} cards home"
    lines = [
        f"Patience daily: {board.rules.name}, {board.day.day} {board.day:%B %Y}",
        f"{squares} {result}{', assisted' if entry.assisted else ''}",
        f"🔥 {streak:,}-day streak" if streak else "",
        address,
    ]
    return "\n".join(filter(None, lines))
