"""What the evaluation can notice. Each table is some rows of sixteen, named by its first index."""

import numpy as np

from solver.kernel.compiling import inner, unsigned
from solver.kernel.layout import Game

ROW = 16
JUST_ENOUGH = 6  # In a row of PILES: as many columns are needed as there are.

_sizes: list[int] = []


def _table(rows: int) -> int:
    _sizes.append(rows * ROW)
    return sum(_sizes[:-1])


# The talon (stock and waste) and the foundations.
STOCK_LEFT = _table(4)  # [a redeal is left][cards / 3]
FOUNDATION = _table(2)  # [the higher of its suit][next rank]
SLACK = _table(12)  # Each card: [place, copy][how long it waits for lower cards, or they for it]
LATE = _table(3)  # Each card due only after the stock is spent: [place][rank]
PILES = _table(4)  # Each waste card: [depth][columns needed to dig down to it]
MOST_PILES = _table(1)
MOST_WAITING = _table(2)  # [cards on the table at the worst of that digging / 3]
WASTE_LINK = _table(15)  # Each card: [as LINK, but how the card beneath would lie on it][rank]
WASTE_DEPTH = _table(4)  # Each card: [depth][cards that must go home first]
# Each column by itself.
LINK = _table(15)  # Each card: [over no, a spare or a vital lower card of its suit; its link][rank]
COVERS = _table(4)  # Each card: [out of sequence][how much later it is needed than one under it]
BURIED = _table(10)  # Each card: [its twin is home, breaks above it][cards that must go home first]
KNOT = _table(2)  # Each card over one it builds on: [it has no other to go to][rank]
BREAKS = _table(2)  # [founded on a King][breaks]
HEIGHT = _table(2)  # [unbroken][cards]
RUN = _table(2)  # [it is the whole column][cards in the top run]
# Each column against the talon.
TOP = _table(8)  # [it takes one of the next few stock cards, or dozen, or a waste card][rank]
TOP_DUE = _table(2)  # [unbroken][when its top card is due]
FOOT_DUE = _table(2)  # [unbroken][when the foot of its top run is due]
LANDING = _table(4)  # [unbroken, that run fits a column][when the talon brings a card it fits]
# The whole table.
SPACES = _table(1)
UNBROKEN = _table(1)
REACH = _table(15)  # [how far into the stock, how deep in the columns][cards that could go home]
PLAYABLE = _table(6)  # [which set of faces][how many have somewhere to go]
NEXT = _table(12)  # [which of the next three in the stock, fits a column, fits home][rank]
LAST = _table(12)  # The same for the top three of the waste.
ALWAYS = _table(1)

FEATURES = sum(_sizes)

# Spans of time, 0 to 255, in sixteen steps that widen; and -256 to 255 in two rows.
_EDGES = (1, 2, 3, 4, 6, 8, 11, 15, 20, 26, 33, 42, 54, 70, 200)
SPAN = np.searchsorted(_EDGES, np.arange(256), side="right").astype(np.uint8)
SIGNED_SPAN = np.concatenate([ROW + SPAN[::-1], SPAN])


@inner
def note(game: Game, n: int, index: int) -> int:
    """Put a feature after the `n` in `game.noticed`, and return how many there are then."""
    game.noticed[unsigned(n)] = index
    return n + 1


@inner
def blocking(face: int, under: int, vital: int) -> int:
    """0, 1 or 2 as the card lies over no, a spare, or a vital lower card of its suit."""
    lower = (1 << face) - (1 << (face & 48))
    return int(under & lower != 0) + int(vital & lower != 0)
