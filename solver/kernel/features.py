"""The tables of the evaluation. Each is some rows of sixteen weights, named by its first index."""

import numpy as np

ROW = 16
PHASES = 5  # Quarters of the way through the stock's passes, then the end game.

# Where a card is.
AT_HOME, IN_SEQUENCE, OUT_OF_SEQUENCE, IN_STOCK, IN_WASTE = range(5)

_sizes: list[int] = []


def _table(rows: int) -> int:
    _sizes.append(rows * ROW)
    return sum(_sizes[:-1])


# Every card, along its suit.
SLACK = _table(20)  # [place, copy][how long it waits for lower cards, or they for it]
LATE = _table(10)  # [place, due only after the stock is spent][rank]
# Cards in columns.
LINK = _table(5)  # [how it lies on the card beneath][rank]
COVERS = _table(4)  # [out of sequence][how much later it is due than a card under it]
BLOCKS = _table(6)  # [out of sequence, over no, a spare or a vital lower card of its suit][rank]
BURIED = _table(4)  # [breaks above it][cards that must go home first]
LANDING = _table(4)  # [blocks its suit, over a card it builds on][when such a card is free]
# Columns.
TOP = _table(4)  # [takes one of the next few stock cards, or of the next dozen][rank]
BREAKS = _table(2)  # [founded on a King][breaks]
HEIGHT = _table(2)  # [unbroken][cards]
SPACES = _table(1)
UNBROKEN = _table(1)
COMING = _table(1)  # [how many of the next dozen stock cards have somewhere to go]
# Cards in the waste.
WASTE_LINK = _table(5)  # [how the card beneath would lie on it][rank]
WASTE_BLOCKS = _table(3)  # [over no, a spare or a vital lower card of its suit][rank]
WASTE_DEPTH = _table(4)  # [depth][cards that must go home first]
WASTE_LANDING = _table(2)  # [no card it builds on is free sooner than it is][how soon one is]

FEATURES = sum(_sizes)

# Spans of time, 0 to 255, in sixteen steps that widen; and -256 to 255 in two rows.
_EDGES = (1, 2, 3, 4, 6, 8, 11, 15, 20, 26, 33, 42, 54, 70, 200)
SPAN = np.searchsorted(_EDGES, np.arange(256), side="right").astype(np.uint8)
SIGNED_SPAN = np.concatenate([ROW + SPAN[::-1], SPAN])
DEPTH_ROW = (ROW * np.searchsorted((1, 3, 8), np.arange(128), side="right")).astype(np.uint8)
