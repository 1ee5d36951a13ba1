"""The records that the ladder's compiled code works on.

A card is 16 × suit + rank, so a set of cards is one 64-bit word, and twins are alike. Piles are
numbered columns first, then cells, then the waste.
"""

from typing import Any

import numpy as np

Array = Any
# One element of the record of that name.
Layout = Any
Player = Any
Rules = Any
Table = Any
Thoughts = Any

# Codes that no card has. A pile's cards start at index 1, and index 0 says what they lie on.
COLUMN_FLOOR, BACK, CELL_FLOOR, WASTE_FLOOR = 0, 14, 15, 30
CODES = 64
ACES = sum(1 << (16 * suit + 1) for suit in range(4))

MAX_COLUMNS, MAX_CELLS, MAX_CARDS = 13, 4, 104
MAX_PILES = MAX_COLUMNS + MAX_CELLS + 1
HOME, STOCK, NOWHERE = MAX_PILES, MAX_PILES + 1, MAX_PILES + 2

LIFT_TOP, LIFT_RUN, LIFT_ANY = range(3)

MAX_DEPTH = 8
MAX_CHOICES = 256
MAX_LINE = 2048
MAX_REMEMBERED = 64

RULES = np.dtype(
    [
        ("takes", np.int64, CODES),  # The cards that may be put on each code.
        ("lower", np.int64, CODES),
        ("lower_in_suit", np.int64, CODES),
        ("columns", np.int64),
        ("cells", np.int64),
        ("waste", np.int64),  # Its pile number.
        ("packs", np.int64),
        ("lift", np.int64),
        ("turn", np.int64),
        ("dealt", np.int64),
        ("first_twister_deal", np.int64),
        ("dealing_order", np.uint8, MAX_CARDS),
    ],
    align=True,
)

# Where every card really is.
LAYOUT = np.dtype(
    [
        ("height", np.int64, MAX_PILES),
        ("face_down", np.int64, MAX_PILES),
        ("stock_size", np.int64),
        ("waste_size", np.int64),
        ("unseen_stock", np.int64),  # How many of its cards a reshuffle takes.
        ("redeals", np.int64),
        ("cards", np.uint8, (MAX_PILES, MAX_CARDS + 1)),
        ("stock", np.uint8, MAX_CARDS),
        ("waste", np.uint8, MAX_CARDS),
        ("home", np.uint8, CODES),  # Copies of each card on the foundations.
    ],
    align=True,
)

# What a player can see: a face-down card is BACK, and of stock and waste only one card shows.
# The fields beside `cards` describe each pile up to each height, so lifting a card costs nothing.
TABLE = np.dtype(
    [
        ("height", np.int64, MAX_PILES),
        ("ready", np.int64),  # The cards that a foundation would take.
        ("all_home", np.int64),
        ("cards_home", np.int64),
        ("waste_waits", np.int64),  # No card leaves the waste by itself.
        ("written", np.int64),
        ("held", np.int64, (MAX_PILES, MAX_CARDS + 1)),
        ("liftable", np.int64, (MAX_PILES, MAX_CARDS + 1)),
        ("untidiness", np.int32, (MAX_PILES, MAX_CARDS + 1)),
        ("journal", np.int32, MAX_LINE),
        ("cards", np.uint8, (MAX_PILES, MAX_CARDS + 1)),
        ("home", np.uint8, CODES),
    ],
    align=True,
)

PLAYER = np.dtype(
    [
        *(
            (name, np.int64)
            for name in (
                *("blocking", "covering", "deep", "near", "cramped", "hasty", "effort"),
                *("noise", "slip", "glance", "depth", "stuck_depth", "tries"),
            )
        ),
        ("lying_on", np.int32, (CODES, CODES)),  # The cost of a card, by what it lies on.
    ],
    align=True,
)

# A player's scratch space.
THOUGHTS = np.dtype(
    [
        ("random", np.int64),
        ("places", np.int64),  # The cards that would have had a place in the last look.
        ("slipped", np.int64),
        ("gained", np.int64),  # Whether the plan makes the table tidier.
        ("remembered", np.int64),
        ("positions", np.int64, MAX_REMEMBERED),
        ("left", np.int64, MAX_DEPTH),
        ("breadth", np.int64, MAX_DEPTH),
        ("mark", np.int64, MAX_DEPTH),
        ("spent", np.int64, MAX_DEPTH + 1),
        ("path", np.int64, MAX_DEPTH),
        ("plan", np.int64, MAX_DEPTH),
        ("choices", np.int32, (MAX_DEPTH, MAX_CHOICES)),
        ("pack", np.uint8, MAX_CARDS),
    ],
    align=True,
)
