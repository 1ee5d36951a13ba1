"""What fitting needs from the kernel. It is compiled only when something is fitted."""

from solver.kernel.beam import ends_stage
from solver.kernel.compiling import entry
from solver.kernel.evaluation import evaluate
from solver.kernel.layout import Array
from solver.kernel.lines import retrace
from solver.kernel.play import play, settle


@entry
def walk_line(
    path: Array, stages: Array, games: Array, trail: Array, last: int, moves: Array
) -> int:
    """Fill `path`, which starts with the root, with a line's positions and `stages` with theirs.

    Returns the number of moves.
    """
    count = retrace(trail, last, moves)
    settle(path[0], games[0])
    stages[0] = 0
    for index in range(count):
        move = moves[count - 1 - index]
        stages[index + 1] = stages[index] + ends_stage(path[index], move)
        path[index + 1] = path[index]
        play(path[index + 1], games[0], move)
    return count


@entry
def tally_features(states: Array, games: Array, weights: Array, tallies: Array) -> None:
    """Add to `tallies` (positions, FEATURES) how often each position uses each weight."""
    for index in range(len(states)):
        evaluate(states[index], games[0], weights, tallies[index])
