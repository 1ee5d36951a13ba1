from solver.rules import VARIANTS, Position


def position_of(key, columns, *, stock="", waste="", home="", redeals=0):
    """A position from piles written foot first. Columns not given are spaces."""
    variant = VARIANTS[key]
    piles = [tuple(column.split()) for column in columns]
    tops = home.split()
    return Position(
        variant,
        columns=(*piles, *[()] * (len(variant.heights) - len(piles))),
        stock=tuple(stock.split()),
        waste=tuple(waste.split()),
        foundations=(*tops, *[None] * (4 * variant.packs - len(tops))),
        redeals=redeals,
    )
