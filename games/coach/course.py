"""The positions that a game went through, leaving out whatever was undone."""

from dataclasses import dataclass

from games.common.errors import TooLarge
from games.play import log
from games.play.models import Game
from solver.rules import Line, Position, decode_position, parse_line, play, settle

MAX_MOVES = 2000


@dataclass(frozen=True)
class Stage:
    version: int  # Of the step that a rewind returns to.
    position: Position
    moves: Line = ()  # What led here: the player's move, then the automatic ones.


def course_of(game: Game) -> list[Stage]:
    """From the deal, or the latest restart, to the present position."""
    history = log.steps(game)
    # A step made by undo, redo or pause has no moves. The step that it copies has them.
    lines = {(step.undo_to, step.snapshot): step.line for step in history[1:] if step.line}
    stages: list[Stage] = []
    for step in reversed(log.current_path(history, game.version)):
        if len(stages) > MAX_MOVES:
            raise TooLarge(f"The coach looks back over games of at most {MAX_MOVES:,} moves.")
        line = lines.get((step.undo_to, step.snapshot), "")
        position = decode_position(game.rules, step.snapshot)
        stages.append(Stage(step.version, position, parse_line(line)))
        if not line:
            break
    return stages[::-1]


def holds_with_automatic_moves(before: Stage, after: Stage) -> bool:
    """Whether the player's move leads to `after` now that cards go home by themselves."""
    _, automatic = settle(play(before.position, after.moves[0]), finish=False)
    return automatic == after.moves[1:]
