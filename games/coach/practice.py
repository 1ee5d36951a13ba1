"""Playing on from a position of one's own game. The page carries the moves; none is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from games.coach.course import MAX_MOVES
from games.common.errors import Forbidden, NotFound, TooLarge
from games.play import log, services
from games.play.commands import Command
from games.play.gestures import Gesture, parse_gesture
from games.play.models import Game
from solver.rules import (
    IllegalMoveError,
    Move,
    Position,
    VisiblePosition,
    decode_position,
    play,
    settle,
    visible,
)


@dataclass
class Practice:
    sends_home: bool
    positions: list[tuple[Position, int]]  # With their twins, from the first to the present.
    moves: list[Move] = field(default_factory=list)
    refusal: IllegalMoveError | None = None

    @classmethod
    def of(cls, game: Game, version: int, moves: Sequence[Move] = ()) -> "Practice":
        """From the step with this version, with the moves made so far."""
        if game.is_secret:
            raise Forbidden("A daily can be practised once it has closed.", code="board_open")
        if not services.has_had_help(game):
            raise Forbidden("Ask the coach to review this game first.")
        if version > game.version:
            raise NotFound("This game has no such position.")
        if len(moves) > MAX_MOVES:
            raise TooLarge(f"Practice goes on for at most {MAX_MOVES:,} moves.")
        step = log.steps(game)[version]
        practice = cls(game.sends_home, [(decode_position(game.rules, step.snapshot), step.twins)])
        for move in moves:
            practice.play(move)
        return practice

    @property
    def position(self) -> Position:
        return self.positions[-1][0]

    @property
    def visible(self) -> VisiblePosition:
        return visible(*self.positions[-1])

    def act(self, text: str) -> None:
        action = parse_gesture(text)
        if action in (Command.UNDO, Command.RESTART):
            kept = max(len(self.moves) - 1, 0) if action is Command.UNDO else 0
            del self.moves[kept:], self.positions[kept + 1 :]
            return
        try:
            move = action.resolve(self.visible) if isinstance(action, Gesture) else action
            if isinstance(move, Move):
                self.play(move)
        except IllegalMoveError as refusal:
            self.refusal = refusal

    def play(self, move: Move) -> None:
        _, automatic = settle(play(self.position, move), send_home=self.sends_home)
        self.positions.append(log.play_out(*self.positions[-1], (move, *automatic)))
        self.moves.append(move)
