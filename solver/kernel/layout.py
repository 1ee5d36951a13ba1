"""How the kernel holds cards, moves, positions and rules.

A *face* is `16 * suit + rank`, so a set of faces is one 64-bit mask and the next card up in a suit
is the next bit. A *card* is `2 * face + copy`; 0 is no card. Every pile is a linked list from its
top card down, so moving any number of cards takes three writes.
"""

from typing import Any

import numpy as np

# Numba's records and arrays have no static types.
State = Any
Game = Any
Array = Any

# Piles. The columns come first.
MAX_COLUMNS = 13
WASTE, STOCK, HOME = 13, 14, 15

ZEROS = 0x0001_0001_0001_0001  # The faces of rank 0: what an Ace goes on.
KINGS = ZEROS << 13
FACES = (ZEROS << 14) - (ZEROS << 1)

# A move is `source | target << 4 | card << 8`. The journal adds these to it.
FORCED = 1 << 15
BASE_SHIFT = 16  # The card it was put on.
COUNT_SHIFT = 24
TURN = STOCK | WASTE << 4
REDEAL = WASTE | STOCK << 4

MAX_MOVES = 512  # From one position.
MAX_LINE = 8192
BATCH = 16  # Positions hashed before the first is looked up.
HIDDEN = 32  # Units in the evaluation's network.
DEPTHS = 3  # It tells apart cards under no break in a column, at most one, and at most two.

# Which home moves are made without asking.
FORCE_NONE, FORCE_SAFE, FORCE_AUTOMATIC = range(3)

LIFT_TOP, LIFT_RUN, LIFT_ANY = range(3)

# How a card lies on the one beneath it.
ON_NOTHING, IN_SUIT, IN_RUN, ON_HIGHER, ON_LOWER = range(5)

# A run goes through at most this many spaces, in at most this many single moves.
PLAN_SPACES, PLAN_STEPS = 4, 64

STATE = np.dtype(
    [
        ("below", "u1", 128),
        ("top", "u1", 16),
        # Masks of the faces with one copy home, and with both. A one-pack game starts with its
        # missing pack home. Both hold ZEROS.
        ("once", "i8"),
        ("twice", "i8"),
        ("talon_cards", "u8"),  # A hash of which cards are in the stock or the waste.
        ("parent", "i4"),  # Its place in the search's trail.
        ("move", "u2"),
        ("stock_size", "u1"),
        ("waste_size", "u1"),
        ("redeals", "u1"),
        ("hashed", "u2"),  # A mask of the columns whose keys are up to date.
        ("score", "i4"),
        ("column_keys", "u8", MAX_COLUMNS),
    ],
    align=True,
)

# What a search is told, and never changes.
_RULES = [
    ("columns", "i8"),
    ("lift", "i8"),
    ("turn", "i8"),
    ("passes", "i8"),
    ("dealt_stock", "i8"),
    ("force", "i8"),
    ("prune", "?"),  # Off, only tests want it: every legal move is tried.
    ("in_suit", "?"),
    ("spot_dead", "?"),
    ("blind", "?"),  # The order of the stock must not be read.
    ("takes", "i8", 64),  # By face, the faces that build on it; at 0, those that fill a space.
    ("parents", "u1", (64, 4)),  # By face, the faces it builds on, repeated to make four.
    ("link", "u1", (64, 64)),
    ("keys", "u8", 128),
    # By spaces and run length: single moves as `from | to << 4`, ended by 0, between the
    # source (0), the target (1) and the spaces (2 and up).
    ("plans", "u1", (PLAN_SPACES + 1, 14, PLAN_STEPS)),
]

# What it writes as it goes.
_SCRATCH = [
    ("gambled", "?"),  # An automatic move was made that is not provably safe.
    ("slots", "u1", 16),
    ("moves", "i8", MAX_MOVES),
    ("topped_by", "u2", 64),  # By face, a mask of the columns it tops; at 0, the spaces.
    ("arrival", "u1", 128),
    ("soonest", "u1", 64),
    ("foot", "u1", 16),
    ("unbroken", "u1", 16),
    ("strays", "i8"),
    ("near_once", "i8", DEPTHS),
    ("near_twice", "i8", DEPTHS),
    ("noticed", "u2", 640),
    ("sums", "i2", HIDDEN),
    ("hidden", "i2", HIDDEN),
    ("loose", "u1", 128),
    ("pile", "u1", 128),
    ("written", "i8"),
    ("journal", "i4", MAX_LINE),
]

# One record holds both, so that they are handed on as a single pointer.
GAME = np.dtype(_RULES + _SCRATCH, align=True)
