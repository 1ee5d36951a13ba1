"""The games, as data. Nothing else branches on a variant's name."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from types import MappingProxyType

from solver.rules.cards import KING, PACK, Card, is_red, rank, suit
from solver.rules.errors import UnknownVariantError, quoted


class Build(StrEnum):
    """What a card must share with the one, a rank higher, that it goes on."""

    SUIT = "suit"
    ALTERNATE_COLOURS = "alternate-colours"
    ANY_SUIT = "any-suit"


class Lift(StrEnum):
    """What may be picked up from a column."""

    ANY = "any"
    RUN = "run"
    TOP = "top"


class Space(StrEnum):
    """What an empty column takes."""

    KING = "king"
    ANY = "any"


class Dealing(StrEnum):
    """The order in which the columns get their cards, a row at a time."""

    ROWS = "rows"
    TOPS_LAST = "tops-last"  # The face-down cards, the others, then every column's top card.
    TOPS_LAST_FROM_RIGHT = "tops-last-from-right"


ENDLESS = 0  # As a number of passes: no limit.
MICROSOFT_BELOW = 32_000


@dataclass(frozen=True)
class Variant:
    key: str
    name: str
    packs: int
    heights: tuple[int, ...]  # Cards dealt to each column.
    build: Build
    lift: Lift
    space: Space
    turn: int = 1  # Cards turned from the stock at a time.
    passes: int = 1
    face_down: tuple[int, ...] = ()  # How many of each column's cards are dealt face down.
    cells: int = 0
    take_back: bool = False  # Whether a foundation's top card may come back onto a column.
    dealing: Dealing = Dealing.TOPS_LAST
    microsoft_below: int = MICROSOFT_BELOW  # Lower deal numbers use Microsoft's generator.

    @property
    def endless(self) -> bool:
        """Whether the waste may be turned over any number of times."""
        return self.passes == ENDLESS

    @cached_property
    def classic(self) -> bool:
        """Whether its positions hold more than the six fields of a `Position`."""
        return bool(self.face_down or self.cells or self.take_back)

    @property
    def card_count(self) -> int:
        return len(PACK) * self.packs

    @property
    def stock_size(self) -> int:
        return self.card_count - sum(self.heights)

    @cached_property
    def builders(self) -> dict[Card, frozenset[Card]]:
        """For each card, the cards that may be placed on it in a column."""
        return {base: frozenset(card for card in PACK if self._builds(card, base)) for base in PACK}

    @cached_property
    def space_fillers(self) -> frozenset[Card]:
        return frozenset(card for card in PACK if self.space is Space.ANY or rank(card) == KING)

    def _builds(self, card: Card, base: Card) -> bool:
        if rank(base) - rank(card) != 1:
            return False
        if self.build is Build.SUIT:
            return suit(card) == suit(base)
        return self.build is Build.ANY_SUIT or is_red(card) != is_red(base)


AUSTRALIAN = Variant(
    "australian", "Australian Patience", 1, (4,) * 7, Build.SUIT, Lift.ANY, Space.KING
)
OUTBACK = replace(AUSTRALIAN, key="outback", name="Outback", packs=2, heights=(7,) * 8)
ADELAIDE = replace(OUTBACK, key="adelaide", name="Adelaide", passes=2)
LADY_JANE = Variant(
    "lady-jane", "Lady Jane", 2, tuple(range(1, 11)), Build.ANY_SUIT, Lift.RUN, Space.ANY, 3, 2
)
FORTY_THIEVES = Variant(
    "forty-thieves", "Forty Thieves", 2, (4,) * 10, Build.SUIT, Lift.TOP, Space.ANY
)
ROOSEVELT = replace(
    FORTY_THIEVES,
    key="roosevelt",
    name="Roosevelt",
    heights=(4,) * 7,
    build=Build.ALTERNATE_COLOURS,
)
KLONDIKE = Variant(
    "klondike",
    "Klondike",
    1,
    tuple(range(1, 8)),
    Build.ALTERNATE_COLOURS,
    Lift.RUN,
    Space.KING,
    passes=ENDLESS,
    face_down=tuple(range(7)),
    take_back=True,
    dealing=Dealing.TOPS_LAST_FROM_RIGHT,
)
KLONDIKE_3 = replace(KLONDIKE, key="klondike-3", name="Klondike, turn three", turn=3)
YUKON = Variant(
    "yukon",
    "Yukon",
    1,
    (1, *range(6, 12)),
    Build.ALTERNATE_COLOURS,
    Lift.ANY,
    Space.KING,
    face_down=tuple(range(7)),
)
FREECELL = Variant(
    "freecell",
    "FreeCell",
    1,
    (7,) * 4 + (6,) * 4,
    Build.ALTERNATE_COLOURS,
    Lift.RUN,
    Space.ANY,
    cells=4,
    dealing=Dealing.ROWS,
    microsoft_below=2**31,
)

_OWN = (ADELAIDE, LADY_JANE, AUSTRALIAN, ROOSEVELT, OUTBACK, FORTY_THIEVES)
_CLASSIC = (KLONDIKE, KLONDIKE_3, YUKON, FREECELL)
VARIANTS: Mapping[str, Variant] = MappingProxyType(
    {variant.key: variant for variant in (*_OWN, *_CLASSIC)}
)


def get_variant(text: str) -> Variant:
    """Find a variant by key or name, in any letter case or spacing.

    >>> get_variant(" Lady Jane ").key
    'lady-jane'
    """
    if text in VARIANTS:
        return VARIANTS[text]
    wanted = _squeezed(text[:100])
    for variant in VARIANTS.values():
        if wanted in (_squeezed(variant.key), _squeezed(variant.name)):
            return variant
    raise UnknownVariantError(
        f"There is no game called {quoted(text)}. The games are {', '.join(VARIANTS)}."
    )


def _squeezed(text: str) -> str:
    return "".join(char for char in text.casefold() if char.isalnum())
