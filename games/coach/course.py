"""The positions that a game went through, leaving out whatever was undone."""

from dataclasses import dataclass
from itertools import accumulate, pairwise

from games.common.errors import TooLarge
from games.play import log
from games.play.commands import JUMPS, Command
from games.play.models import Game, Status, Step
from solver.rules import Line, Position, VisiblePosition, decode_position, play, settle, visible

MAX_MOVES = 2000


@dataclass(frozen=True)
class Stage:
    version: int  # Of the step that a rewind returns to.
    position: Position
    moves: Line = ()  # What led here: the player's move, then the automatic ones.
    number: int = 0  # Of the player's move, as the table counted it.
    twins: int = 0

    @property
    def visible(self) -> VisiblePosition:
        return visible(self.position, self.twins)


def course_of(game: Game) -> list[Stage]:
    """From the deal, or a restart, to the present position.

    A game that was given up after going back most of the way ends where it had got furthest.
    """
    history = log.steps(game)
    lengths = _lengths(history)
    end = game.version
    if game.status == Status.RESIGNED and 2 * lengths[end] < max(lengths):
        end = lengths.index(max(lengths))
    if lengths[end] > MAX_MOVES:
        raise TooLarge(f"The coach looks back over games of at most {MAX_MOVES:,} moves.")
    counts = list(accumulate(len(step.line.split()) or step.action in JUMPS for step in history))
    # A step made by undo, redo or pause has no moves. The step that it copies has them.
    makers = {(step.undo_to, step.snapshot): step for step in history[1:] if step.line}
    start, *path = log.current_path(history, end)[-lengths[end] - 1 :]
    stages = [Stage(start.version, decode_position(game.rules, start.snapshot), twins=start.twins)]
    for step in path:
        maker = makers[step.undo_to, step.snapshot]
        position = decode_position(game.rules, step.snapshot)
        number = counts[maker.version - 1] + 1
        stages.append(Stage(step.version, position, maker.moves, number, step.twins))
    return stages


def holds_with_automatic_moves(before: Stage, after: Stage) -> bool:
    """Whether the player's move leads to `after` now that cards go home by themselves."""
    _, automatic = settle(play(before.position, after.moves[0]), finish=False)
    return automatic == after.moves[1:]


def _lengths(history: list[Step]) -> list[int]:
    """For each step, how many moves lead to its position from the deal or a restart."""
    lengths = [0]
    for before, step in pairwise(history):
        copied = {Command.UNDO: before.undo_to, Command.REDO: before.redo_to, Command.RESTART: 0}
        source = copied.get(step.action, before.version)  # type: ignore[call-overload]
        lengths.append(lengths[source] + bool(step.line))
    return lengths
