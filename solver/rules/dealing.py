"""Deal numbers. They are PySolFC's, and a number's cards never change."""

import random
import re
import unicodedata
from collections.abc import Iterator

from solver.rules.cards import PACK, RANKS, Card
from solver.rules.errors import DealNumberError, quoted
from solver.rules.position import ClassicPosition, Position
from solver.rules.variants import MICROSOFT_BELOW, Dealing, Variant

MAX_DEAL = 10**20 - 1
MAX_CATALOGUE_DEAL = 999_999

_DEAL_NUMBER = re.compile(
    r"(?:deal\s*)?(?:#|no\.?)?\s*([0-9]+|[0-9]{1,3}(?:[,_'’ ][0-9]{2,3})*[,_'’ ][0-9]{3})"
)
_RANGE = "Deal numbers are whole numbers from 1, of up to 20 digits."


def parse_deal_number(text: str) -> int:
    """
    >>> parse_deal_number(" #1,234 ")
    1234
    """
    tidy = unicodedata.normalize("NFKC", text).strip().lower() if len(text) <= 100 else ""
    match = _DEAL_NUMBER.fullmatch(tidy)
    number = int(re.sub("[^0-9]", "", match[1])) if match else 0
    if not 1 <= number <= MAX_DEAL:
        raise DealNumberError(f"{quoted(text)} is not a deal number. {_RANGE}")
    return number


def shuffle(packs: int, number: int, microsoft_below: int = MICROSOFT_BELOW) -> list[Card]:
    """The cards of a deal number; the last is dealt first."""
    if not 1 <= number <= MAX_DEAL:
        raise DealNumberError(_RANGE)
    classic = number < microsoft_below
    if classic and packs == 1:
        cards = [rank + suit for rank in RANKS for suit in "CDHS"]
    else:
        cards = list(PACK * packs)
    sizes = range(len(cards), 1, -1)
    picks = _classic_picks(number, sizes) if classic else _twister_picks(number, sizes)
    for size, pick in zip(sizes, picks, strict=True):
        cards[pick], cards[size - 1] = cards[size - 1], cards[pick]
    return cards


def deal(variant: Variant, number: int) -> Position:
    """The opening position, before any automatic move."""
    cards = shuffle(variant.packs, number, variant.microsoft_below)
    columns: list[list[Card]] = [[] for _ in variant.heights]
    face_down = variant.face_down or (0,) * len(columns)
    for row in _dealing_rows(variant, face_down):
        for index in reversed(row) if variant.dealing is Dealing.TOPS_LAST_FROM_RIGHT else row:
            columns[index].append(cards.pop())
    position = Position(
        variant,
        columns=tuple(map(tuple, columns)),
        stock=tuple(cards),
        waste=(),
        foundations=(None,) * (4 * variant.packs),
        redeals=1 if variant.endless else variant.passes - 1,
    )
    if variant.classic:
        return ClassicPosition(*position, face_down, (None,) * variant.cells)
    return position


def _dealing_rows(variant: Variant, face_down: tuple[int, ...]) -> Iterator[list[int]]:
    """The columns that get a card in each row."""
    layers = [variant.heights]
    if variant.dealing is not Dealing.ROWS:
        between = (all_ - down - 1 for all_, down in zip(variant.heights, face_down, strict=True))
        layers = [face_down, tuple(between), (1,) * len(face_down)]
    for counts in layers:
        for row in range(max(counts)):
            yield [index for index, count in enumerate(counts) if row < count]


def _classic_picks(seed: int, sizes: range) -> Iterator[int]:
    """The Microsoft C runtime's generator, as in FreeCell's 32,000 deals."""
    for size in sizes:
        seed = (214013 * seed + 2531011) & 0x7FFFFFFF
        yield (seed >> 16) % size


def _twister_picks(seed: int, sizes: range) -> Iterator[int]:
    # Only random() is promised to give the same sequence in every Python version.
    generator = random.Random(seed)
    return (int(generator.random() * size) for size in sizes)
