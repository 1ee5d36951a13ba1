"""The order of results as one number, so that one index sorts, counts and pages a ranking."""

from datetime import timedelta
from typing import NamedTuple

from games.play.models import Game

_MOST_CARDS = 127
_MILLISECOND = timedelta(milliseconds=1)
_MOVES = 2**22

# Rounding a merit down to a multiple of these drops the time, or the moves and the time.
TIME_SPAN = 2**32
MOVES_SPAN = _MOVES * TIME_SPAN


class Result(NamedTuple):
    score: int
    assisted: bool
    moves: int
    elapsed: timedelta

    @classmethod
    def of(cls, game: Game) -> "Result":
        return cls(game.score, game.assisted, game.moves, game.clock)

    @classmethod
    def from_merit(cls, merit: int) -> "Result":
        rest, milliseconds = divmod(merit, TIME_SPAN)
        rest, moves = divmod(rest, _MOVES)
        missing, assisted = divmod(rest, 2)
        return cls(_MOST_CARDS - missing, bool(assisted), moves, milliseconds * _MILLISECOND)

    @property
    def merit(self) -> int:
        """Lower is better: more cards home, then unassisted, then fewer moves, then less time."""
        merit = (_MOST_CARDS - self.score) * 2 + self.assisted
        merit = merit * _MOVES + min(self.moves, _MOVES - 1)
        return merit * TIME_SPAN + min(max(self.elapsed // _MILLISECOND, 0), TIME_SPAN - 1)
