"""Positions that cannot be won because the waste cannot be dug out, where cards move singly.

On the last pass the waste comes off in order. While its deeper cards are still there they hold up
the foundations, and whatever has left it and cannot go home must lie in the columns. Each column
ends in just one run. So if those cards need more runs than there are columns, the game is lost.
"""

from solver.kernel.bits import face_bit, face_of
from solver.kernel.compiling import inner
from solver.kernel.layout import FACES, STOCK, WASTE, ZEROS, Game, State
from solver.kernel.play import climb

# A word holds a count for each suit, in the suit's 16 bits. Sets of cards come as two masks of
# faces: those with at least one copy in the set, and those with both.
_GUARDS = ZEROS << 8
_BLACK_AND_RED = 0x0000_FFFF_0000_FFFF


@inner
def _with(some: int, both: int, card: int) -> tuple[int, int]:
    return some | face_bit(card), both | some & face_bit(card)


@inner
def _without(some: int, both: int, card: int) -> tuple[int, int]:
    return some & (both | ~face_bit(card)), both & ~face_bit(card)


@inner
def _rest(some: int, both: int, more: int, more_both: int) -> tuple[int, int]:
    """The copies in neither of two sets, which are taken to overlap as little as they can."""
    return ~(both | more_both | some & more), ~(some | more)


@inner
def _counts(some: int, both: int, rank: int, in_suit: bool) -> int:
    """Of one rank, by suit or else by colour."""
    counts = (some >> rank & ZEROS) + (both >> rank & ZEROS)
    return counts if in_suit else (counts + (counts >> 16)) & _BLACK_AND_RED


@inner
def _excess(counts: int, others: int) -> int:
    """Each count less the other, or zero."""
    gaps = (counts | _GUARDS) - others
    kept = gaps & _GUARDS
    return gaps & (kept - (kept >> 8))


@inner
def _fewest_runs(due: int, due_both: int, spare: int, spare_both: int, in_suit: bool) -> int:
    """To hold all the cards that are due, with any of the spare ones, which include them."""
    begun = going = 0
    for rank in range(13, 0, -1):
        new = _excess(_counts(due, due_both, rank, in_suit), going)
        begun += new
        going += new - _excess(going, _counts(spare, spare_both, rank, in_suit))
        if not in_suit:
            going = going >> 32 | going << 32
    return begun * ZEROS >> 48


@inner
def is_too_deep(state: State, game: Game) -> bool:
    # Cards in the stock, or under a column's top run, may stay where they are or be put to use.
    idle = idle_both = deep = deep_both = 0
    card = state.top[STOCK]
    while card:
        idle, idle_both = _with(idle, idle_both, card)
        card = state.below[card]
    for column in range(game.columns):
        card, in_run = state.top[column], True
        while state.below[card]:
            base = state.below[card]
            in_run &= game.takes[face_of(base)] & face_bit(card) != 0
            if not in_run:
                idle, idle_both = _with(idle, idle_both, base)
            card = base
    card = state.top[WASTE]
    while card:
        deep, deep_both = _with(deep, deep_both, card)
        card = state.below[card]

    card = state.top[WASTE]
    while card:
        once, twice = climb(state.once, ~deep_both & FACES), climb(state.twice, ~deep & FACES)
        # Only a card that holds up a foundation can be the hardest to reach.
        if face_bit(card) & (once << 1 & ~once | twice << 1 & ~twice):
            placed, placed_both = _rest(deep, deep_both, idle, idle_both)
            due, due_both = _rest(~placed_both, ~placed, once, twice)
            spare, spare_both = _rest(deep, deep_both, state.once, state.twice)
            if _fewest_runs(due, due_both, spare, spare_both, game.in_suit) > game.columns:
                return True
        deep, deep_both = _without(deep, deep_both, card)
        card = state.below[card]
    return False
