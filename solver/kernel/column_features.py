"""Features of one column, given the foundations."""

from typing import Any

import numpy as np

from solver.kernel import features as f
from solver.kernel.compiling import inner, signed
from solver.kernel.features import ROW, blocking, note
from solver.kernel.layout import DEPTHS, HIDDEN, ON_HIGHER, Game, State
from solver.kernel.talon_features import need

Column = Any

COLUMN = np.dtype(
    [
        ("key", "u8"),
        ("sums", "i2", HIDDEN),
        ("faces", "i8", DEPTHS),
        ("strays", "i8"),  # The faces out of sequence.
        ("foot", "u1"),  # The lowest face of the top run.
        ("unbroken", "?"),
    ],
    align=True,
)


@inner
def notice_column(state: State, game: Game, card: int, column: Column) -> int:
    """Fill `column` from its top card, list its features in `game.noticed` and return how many."""
    n = height = breaks = run = strays = signed(0)
    for depth in range(DEPTHS):
        column.faces[depth] = 0
    while card:
        face, base = card >> 1, signed(state.below[card & 127])
        game.pile[height & 127] = face
        row = 5 * (state.once >> face & 1) + min(breaks, 4)
        n = note(game, n, f.BURIED + row * ROW + need(state, face))
        for depth in range(DEPTHS):
            column.faces[depth] |= int(breaks <= depth) << face
        run += breaks == 0
        broken = game.link[face & 63, base >> 1] >= ON_HIGHER
        strays |= int(broken) << face
        card, height, breaks = base, height + 1, breaks + broken
    column.strays, column.foot, column.unbroken = strays, game.pile[(run - 1) & 127], breaks == 0

    under = vital = base = signed(0)
    nearest = 15
    for index in range(height - 1, -1, -1):
        face = signed(game.pile[index & 127])
        link, needed = game.link[face, base & 63], need(state, face)
        n = note(game, n, f.LINK + (5 * blocking(face, under, vital) + link) * ROW + (face & 15))
        n = note(game, n, f.COVERS + 2 * ROW * (link >= ON_HIGHER) + ROW + needed - nearest)
        parent = game.parents[face, 0]
        note(game, n, f.KNOT + (vital >> parent & 1) * ROW + (face & 15))
        n += under >> parent & 1 & (link >= ON_HIGHER)  # Cheaper than a branch.
        vital |= (under | state.once) & 1 << face
        under |= 1 << face
        nearest, base = min(nearest, needed), face
    on_king = game.pile[(height - 1) & 127] & 15 == 13
    n = note(game, n, f.BREAKS + on_king * ROW + min(breaks, 15))
    n = note(game, n, f.HEIGHT + (breaks == 0) * ROW + min(height, 15))
    return note(game, n, f.RUN + (breaks == 0) * ROW + run)
