"""The best-looking move, for a hint with no winning line behind it. It never reads the stock."""

from collections.abc import Container
from itertools import pairwise

from solver.rules.aids import is_idle
from solver.rules.cards import rank
from solver.rules.engine import card_moves, play, stock_move
from solver.rules.moves import Move
from solver.rules.position import Position


def guess(position: Position, visited: Container[object] = ()) -> Move | None:
    """A move that tidies the table, else the stock, else the least harmful move.

    Moves that lead to a `Position.layout` in `visited` are left out, so guesses do not circle.
    """
    scores = {
        move: _untidiness(after)
        for move in card_moves(position)
        if not is_idle(position, move) and (after := play(position, move)).layout not in visited
    }
    best = min(scores, key=scores.__getitem__, default=None)
    if best and scores[best] < _untidiness(position):
        return best
    return stock_move(position) or best


def _untidiness(position: Position) -> int:
    builders = position.variant.builders
    score = 3 * len(position.waste) - 4 * position.cards_home
    for column in filter(None, position.columns):
        score += 2 + sum(
            2 + (rank(card) > rank(base))
            for base, card in pairwise(column)
            if card not in builders[base]
        )
    return score
