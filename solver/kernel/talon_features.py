"""Features of the talon (stock and waste) and foundations, whatever the order of the columns.

The heart of it is a rough timetable. A card *arrives* when it could first be played: at once in a
column, in its turn in the stock, after the whole stock in the waste. It is *due* home when it and
a copy of every lower card of its suit have arrived. So the evaluation can tell a card that is
harmless to bury from one that the coming stock will be waiting for.

Indexes are masked to show the compiler that they are not negative.
"""

from typing import Any

import numpy as np

from solver.kernel import features as f
from solver.kernel.compiling import inner, signed
from solver.kernel.features import ROW, blocking, note
from solver.kernel.instructions import bit_count, lowest_bit
from solver.kernel.layout import FACES, HIDDEN, STOCK, WASTE, ZEROS, Game, State
from solver.kernel.play import climb

Talon = Any

HORIZONS = (0, 5, 12, 30, 255)  # Cards into the stock.

TALON = np.dtype(
    [
        ("key", "u8"),
        ("sums", "i2", HIDDEN),
        # By horizon, the faces with a copy within it, and with both.
        ("once", "i8", len(HORIZONS)),
        ("twice", "i8", len(HORIZONS)),
        ("waste", "i8"),  # Faces.
        # By face, as spans: when a copy in a column is due, and when a card it builds on arrives.
        ("due", "u1", 64),
        ("landing", "u1", 64),
    ],
    align=True,
)

_AFTER_STOCK = 4  # From the last turn of the stock to the start of digging in the waste.
_NEVER = 255
_DEPTH_ROW = (ROW * np.searchsorted((2, 5, 12), np.arange(128), side="right")).astype(np.uint8)


@inner
def is_hidden(state: State, game: Game) -> bool:
    """Whether the order of the stock must not be read."""
    return game.blind and state.redeals == game.passes - 1


@inner
def _time_stock(state: State, game: Game, talon: Talon) -> None:
    hidden = is_hidden(state, game)
    card, turned, once, twice = state.top[STOCK], 0, 0, 0
    for index in range(len(HORIZONS)):
        while card and turned < HORIZONS[index] and (not hidden or index == len(HORIZONS) - 1):
            turned += 1
            game.arrival[card] = 1 + state.stock_size // 2 if hidden else turned
            twice |= once & 1 << (card >> 1)
            once |= 1 << (card >> 1)
            card = state.below[card]
        talon.once[index], talon.twice[index] = once, twice


@inner
def _piles_needed(game: Game, one: int, two: int) -> int:
    """The fewest runs that hold these cards: the faces with a copy, and those with two."""
    if game.in_suit:
        return bit_count(one & ~(one >> 1)) + bit_count(two & ~(two >> 1))
    # Count each colour's copies of a rank, in unary. A card with no parent left begins a run.
    one_more, two_more = one >> 16, two >> 16
    piles = 0
    for at_least in (
        one | one_more,
        two | two_more | one & one_more,
        two & one_more | one & two_more,
        two & two_more,
    ):
        black, red = at_least & 0xFFFF, at_least >> 32 & 0xFFFF
        piles += bit_count(black & ~(red >> 1)) + bit_count(red & ~(black >> 1))
    return piles


@inner
def _notice_unwinding(state: State, game: Game, n: int) -> int:
    """Whether the table will have room to dig down to each card of the waste, in `game.pile`.

    By then every card not in the waste is home or, held up by one that is, waiting in a column.
    """
    one = two = most_piles = most_cards = 0
    for depth in range(signed(state.waste_size) - 1, -1, -1):
        bit = 1 << signed(game.pile[depth & 127] >> 1)
        one, two = one | bit, two | one & bit
        first = FACES & ~two & ~climb(signed(ZEROS), FACES & ~two)
        second = FACES & ~one & ~climb(signed(ZEROS), FACES & ~one)
        piles = _piles_needed(game, first | second, first & second)
        piles = min(max(piles - game.columns + f.JUST_ENOUGH, 0), ROW - 1)
        n = note(game, n, f.PILES + _DEPTH_ROW[depth & 127] + piles)
        most_piles = max(most_piles, piles)
        most_cards = max(most_cards, bit_count(first) + bit_count(second))
    n = note(game, n, f.MOST_PILES + most_piles)
    return note(game, n, f.MOST_WAITING + min(most_cards // 3, 2 * ROW - 1))


@inner
def _notice_waste(state: State, game: Game, talon: Talon, n: int) -> int:
    card, size = state.top[WASTE], signed(state.waste_size)
    for depth in range(size):
        # A waste that will be turned over comes round from the bottom.
        ahead = size - 1 - depth if state.redeals else depth
        game.arrival[card] = state.stock_size + _AFTER_STOCK + ahead
        game.pile[depth & 127] = card
        card = state.below[card]
    under = vital = base = signed(0)
    for depth in range(size - 1, -1, -1):
        face = signed(game.pile[depth & 127] >> 1)
        row = 5 * blocking(face, under, vital) + game.link[base & 63, face]
        n = note(game, n, f.WASTE_LINK + row * ROW + (face & 15))
        n = note(game, n, f.WASTE_DEPTH + _DEPTH_ROW[depth & 127] + need(state, face))
        vital |= (under | state.once) & 1 << face
        under |= 1 << face
        base = face
    talon.waste = under
    return n


@inner
def need(state: State, face: int) -> int:
    """How many cards must go home before a copy of this face can."""
    home = state.twice if state.once >> face & 1 else state.once
    return (face & 15) - lowest_bit(~home >> (face & 48))


@inner
def _notice_suits(state: State, game: Game, talon: Talon, n: int) -> int:
    """The copy that arrives first goes on the higher foundation."""
    spent = state.stock_size + _AFTER_STOCK
    for copy in range(2):
        for zero in range(0, 64, 16):
            start = lowest_bit(~(state.once if copy else state.twice) >> zero)
            n = note(game, n, f.FOUNDATION + copy * ROW + start)
            due = 0
            for rank in range(start, 14):
                face = (zero + rank) & 63
                one, other = game.arrival[2 * face], game.arrival[2 * face + 1]
                arrival = signed(min(one, other) if copy else max(one, other))
                place = int(arrival > 0) + int(arrival >= spent)
                slack = f.SIGNED_SPAN[(256 + due - arrival) & 511]
                n = note(game, n, f.SLACK + (4 * place + 2 * copy) * ROW + slack)
                due = max(due, arrival)
                note(game, n, f.LATE + place * ROW + rank)
                n += due >= spent  # Cheaper than a branch.
                talon.due[face] = f.SPAN[due & 255]
                game.soonest[face] = arrival if arrival else game.soonest[face]
    return n


@inner
def notice_talon(state: State, game: Game, talon: Talon) -> int:
    """Fill `talon`, list its features in `game.noticed` and return how many there are."""
    for card in range(128):
        game.arrival[card] = 0
    for face in range(64):
        game.soonest[face] = _NEVER
    _time_stock(state, game, talon)
    left = 2 * ROW * (state.redeals > 0) + min(state.stock_size // 3, 31)
    n = note(game, signed(0), f.STOCK_LEFT + left)
    n = _notice_waste(state, game, talon, n)
    n = _notice_unwinding(state, game, n)
    n = _notice_suits(state, game, talon, n)
    for face in range(64):
        soonest = _NEVER
        for parent in range(4):
            soonest = min(soonest, game.soonest[game.parents[face, parent]])
        talon.landing[face] = f.SPAN[soonest & 255]
    return n
