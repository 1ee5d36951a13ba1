"""A picture of each game, drawn from its rules alone, so that it can show no card of a board."""

from collections.abc import Iterator
from typing import NamedTuple

from solver.rules import Card, Variant

_WIDTH, _MARGIN = 200, 12
_CARD_WIDTH, _CARD_HEIGHT, _STEP = 15, 21, 5
_COLUMNS_TOP = 36
_RUN_LENGTH = 3


class Picture(NamedTuple):
    slots: str  # SVG paths: the foundations and cells,
    rows: list[str]  # and the cards, back to front.
    run: list[Card]  # Cards that build on one another.


def picture_of(variant: Variant, first: Card) -> Picture:
    pitch = (_WIDTH - 2 * _MARGIN - _CARD_WIDTH) / (len(variant.heights) - 1)
    rows = [
        "".join(
            _outline(_MARGIN + column * pitch, _COLUMNS_TOP + row * _STEP)
            for column, height in enumerate(variant.heights)
            if row < height
        )
        for row in range(max(variant.heights))
    ]
    if variant.card_count > sum(variant.heights):
        rows.append(_outline(_MARGIN, 9))
    spacing = _CARD_WIDTH + 3
    homes = (_WIDTH - _MARGIN - _CARD_WIDTH - n * spacing for n in range(4 * variant.packs))
    cells = (_MARGIN + n * spacing for n in range(variant.cells))
    slots = "".join(_outline(left, 9) for left in (*homes, *cells))
    return Picture(slots, rows, list(_run(variant, first)))


def _outline(left: float, top: int) -> str:
    return f"M{left:.0f} {top}h{_CARD_WIDTH}v{_CARD_HEIGHT}h-{_CARD_WIDTH}z"


def _run(variant: Variant, card: Card) -> Iterator[Card]:
    for _ in range(_RUN_LENGTH):
        yield card
        card = max(variant.builders[card], default=card)
