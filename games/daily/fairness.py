"""Telling when a ranked win was copied from the hints, or made too fast for a hand."""

from collections.abc import Iterable
from hashlib import blake2b
from itertools import chain

from games.daily.models import Attempt, Board
from games.play import log
from games.play.commands import Command
from games.play.models import Game, Step
from solver.rules import HOME, REDEAL, TURN, Move, format_line, parse_line

# Picking out a card and hitting it takes a person over 0.3 s even with nothing to think about, so
# nobody averages five a second over a whole game.
MOST_CARD_MOVES_A_SECOND = 5
FEWEST_MOVES_JUDGED = 20

# A held key or a drumming finger repeats these faster than that, so they are not counted.
_REPEATABLE = frozenset({"deal", str(TURN), str(REDEAL), *Command})


def judge_win(game: Game, board: Board) -> None:
    """Mark a game that has just been won. The caller holds its player's lock."""
    steps = log.steps(game)
    game.by_program |= _too_fast(game, steps)
    if not game.assisted:
        digest = line_digest(steps)
        hinted = Attempt.objects.filter(board=board, line_digest=digest)
        # With no moves but those home there is nothing to copy.
        copied = digest == _digest(parse_line(board.line)) or hinted.exists()
        game.assisted = copied and digest != _digest(())
    game.save(update_fields=["assisted", "by_program"])


def line_digest(steps: list[Step]) -> int:
    """Of the moves that lead from the deal to the end, so that a detour undone changes nothing."""
    stretches, version = [], len(steps) - 1
    while version > 0 and steps[version].action != Command.RESTART:
        step, before = steps[version], steps[version - 1]
        stretches.append(step.moves)
        jumps = {Command.UNDO.value: before.undo_to, Command.REDO.value: before.redo_to}
        version = jumps.get(step.action, version - 1) or 0
    return _digest(chain(steps[0].moves, *reversed(stretches)))


def _too_fast(game: Game, steps: list[Step]) -> bool:
    """The clock runs from before the cards are sent until after the last move arrives.

    So a slow line, or moves sent in batches, can only make a player seem slower.
    """
    by_hand = sum(step.action not in _REPEATABLE for step in steps)
    most = MOST_CARD_MOVES_A_SECOND * game.elapsed.total_seconds()
    return by_hand >= FEWEST_MOVES_JUDGED and by_hand > most


def _digest(moves: Iterable[Move]) -> int:
    line = list(moves)
    # The order of the last run home depends on a player's settings.
    while line and line[-1].target == HOME:
        line.pop()
    return int.from_bytes(blake2b(format_line(line).encode(), digest_size=7).digest())
