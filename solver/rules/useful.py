"""Which legal moves are worth a player's notice, judged by the table alone."""

from solver.rules.aids import is_idle
from solver.rules.cards import Card
from solver.rules.engine import foundation_for, liftable, piles_in_play, takes
from solver.rules.moves import HOME, STOCK, Move, is_cell, is_foundation
from solver.rules.position import InView, cards_at


def is_useful(position: InView, move: Move) -> bool:
    """Whether a legal move of a card gains something.

    Parking a card in a cell does not, nor does shifting a whole column into a space. A card that
    is in sequence, or at home, has a useful move only if another card can then move.
    """
    if STOCK in (move.source, move.target) or is_cell(move.target) or is_idle(position, move):
        return False
    if move.target == HOME:
        return True
    variant, pile = position.variant, cards_at(position, move.source)
    card = pile[-move.count]
    if is_foundation(move.source):
        return _is_wanted(position, card, move.source)
    if move.source < 0 or len(pile) == move.count:
        return True
    base = pile[-move.count - 1]
    if card not in variant.builders[base] or foundation_for(position.foundations, base) is not None:
        return True
    if not position.face_up[move.target]:
        return _is_wanted(position, base, move.source) or _is_freed(position, move, base)
    return _is_freed(position, move, base)


def _is_wanted(position: InView, base: Card, place: int) -> bool:
    """Whether a card that is out of sequence, in another place, could be built on this one."""
    builders = position.variant.builders
    return any(
        pile[index] in builders[base] and not (index and pile[index] in builders[pile[index - 1]])
        for source, pile in piles_in_play(position)
        if source != place
        for index in range(len(pile) - liftable(position.variant, pile), len(pile))
    )


def _is_freed(position: InView, move: Move, base: Card) -> bool:
    """Whether the uncovered card could not be lifted before, and has a column to go to."""
    return liftable(position.variant, position.face_up[move.source]) == move.count and any(
        base in takes(position.variant, column)
        for index, column in enumerate(position.face_up)
        if index not in (move.source, move.target)
    )
