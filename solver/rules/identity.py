"""Which of two like cards is which, so that a page can follow each through its moves.

A card's id is its face and a copy number: "TH0" or "TH1". The cards are read in a fixed order:
columns, cells, foundations, then waste and stock as they are turned. The first copy read is 0,
unless that face's bit is set in `twins`. A deal starts with `twins` at 0, so copy 0 is the first
one seen and an id says nothing of the stock.
"""

from itertools import chain

from solver.rules.cards import PACK, Card, Pile, cards_up_to
from solver.rules.engine import foundation_for
from solver.rules.moves import HOME, STOCK, WASTE, Move, cell_index, is_cell
from solver.rules.position import Position

CardId = str

_BIT = {card: 1 << index for index, card in enumerate(PACK)}
_IDS = {card: (f"{card}0", f"{card}1") for card in PACK}


def face_of(card_id: CardId) -> Card:
    return card_id[:2]


def track_twins(position: Position, twins: int, move: Move) -> int:
    """`twins` after a legal move from this position: a card that passes its twin swaps with it."""
    if position.variant.packs == 1 or STOCK in (move.source, move.target):
        return twins
    piles = _reading_order(position)
    lifted = position.pile(move.source)[-move.count :]
    start, end = (_pile_number(position, place, lifted[0]) for place in (move.source, move.target))
    if start < end:
        passed = piles[start + 1 : end + 1]
    else:
        passed = [*piles[end + 1 : start], piles[start][: -move.count]]
    for card in set(lifted).intersection(chain(*passed)):
        twins ^= _BIT[card]
    return twins


def identify(position: Position, twins: int) -> list[tuple[CardId, ...]]:
    """The ids in each column, cell and foundation, and then in the waste."""
    piles = _reading_order(position)
    if position.variant.packs == 1:
        return [tuple([_IDS[card][0] for card in pile]) for pile in piles]
    found = []
    for pile in piles:
        ids = []
        for card in pile:
            bit = _BIT[card]
            ids.append(_IDS[card][twins & bit != 0])
            twins ^= bit
        found.append(tuple(ids))
    return found


def _reading_order(position: Position) -> list[Pile]:
    cells = [(card,) if card else () for card in position.cells]
    return [*position.columns, *cells, *map(cards_up_to, position.foundations), position.waste]


def _pile_number(position: Position, place: int, card: Card) -> int:
    """Where the card leaves from or goes to, as an index into the reading order."""
    if place >= 0:
        return place
    if is_cell(place):
        return len(position.columns) + cell_index(place)
    first_foundation = len(position.columns) + len(position.cells)
    if place == WASTE:
        return first_foundation + len(position.foundations)
    if place == HOME:
        return first_foundation + (foundation_for(position.foundations, card) or 0)
    return first_foundation + position.foundations.index(card)
