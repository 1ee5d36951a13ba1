"""The positions that a game went through, leaving out whatever was undone."""

from dataclasses import dataclass

from games.common.errors import TooLarge
from games.play import actions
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
    # A step made by undo, redo or pause has no moves. The step that it copies has them.
    made = game.steps.filter(undo_to__isnull=False).exclude(line="")
    lines = {
        (before, after): line
        for before, after, line in made.values_list("undo_to", "snapshot", "line")
    }
    stages: list[Stage] = []
    for step in reversed(actions.current_path(game)):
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
