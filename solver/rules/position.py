"""One position of a solo game, and its form as text."""

from collections.abc import Hashable
from string import ascii_letters
from typing import NamedTuple, Protocol

from solver.rules.cards import PACK, Card, Pile, rank, suit
from solver.rules.errors import NotationError, quoted
from solver.rules.moves import WASTE, cell_index, foundation_suit, is_cell
from solver.rules.variants import Variant

Foundations = tuple[Card | None, ...]  # Each pile's top card.
Cells = tuple[Card | None, ...]


class InView(Protocol):
    """What decides whether a move is legal. A `Position` has it, and so has a `VisiblePosition`."""

    @property
    def variant(self) -> Variant: ...
    @property
    def face_up(self) -> tuple[Pile, ...]: ...
    @property
    def face_down(self) -> tuple[int, ...]: ...
    @property
    def cells(self) -> Cells: ...
    @property
    def foundations(self) -> Foundations: ...
    @property
    def waste(self) -> Pile: ...
    @property
    def stock_count(self) -> int: ...
    @property
    def redeals(self) -> int: ...


def cards_at(position: InView, place: int) -> Pile:
    """The face-up cards of a column, the waste or a cell, or a foundation's top card."""
    if place >= 0:
        return position.face_up[place]
    if place == WASTE:
        return position.waste
    if is_cell(place):
        card = position.cells[cell_index(place)]
        return (card,) if card else ()
    return tuple(top for top in position.foundations if top and suit(top) == foundation_suit(place))


class Position(NamedTuple):
    variant: Variant
    columns: tuple[Pile, ...]  # Face-down cards too.
    stock: Pile
    waste: Pile
    foundations: Foundations
    redeals: int  # Times the waste may still be turned over. Stays 1 where passes are endless.

    @property
    def face_down(self) -> tuple[int, ...]:
        """How many cards at the foot of each column are face down."""
        return (0,) * len(self.columns)

    @property
    def face_up(self) -> tuple[Pile, ...]:
        return self.columns

    @property
    def cells(self) -> Cells:
        return ()

    @property
    def taken_back(self) -> frozenset[int]:
        """The columns whose top card came off a foundation, and so does not go home by itself."""
        return frozenset()

    @property
    def stock_count(self) -> int:
        return len(self.stock)

    @property
    def cards_home(self) -> int:
        return sum(rank(top) for top in self.foundations if top)

    @property
    def won(self) -> bool:
        return not (self.stock or self.waste or any(self.columns) or any(self.cells))

    @property
    def visible_waste(self) -> Pile:
        return self.waste[-self.variant.turn :]

    @property
    def layout(self) -> tuple[Hashable, ...]:
        """Equal for positions of a variant that differ only in the order of their foundations."""
        return self.columns, self.stock, self.waste, *self[5:]

    def pile(self, place: int) -> Pile:
        """A whole column, or else what `cards_at` gives."""
        return self.columns[place] if place >= 0 else cards_at(self, place)


class _ClassicFields(NamedTuple):
    variant: Variant
    columns: tuple[Pile, ...]
    stock: Pile
    waste: Pile
    foundations: Foundations
    redeals: int
    face_down: tuple[int, ...]
    cells: Cells = ()
    taken_back: frozenset[int] = frozenset()


class ClassicPosition(_ClassicFields, Position):  # type: ignore[misc]
    """A position with three more fields, since programs unpack a `Position` into six."""

    __slots__ = ()

    @property
    def face_up(self) -> tuple[Pile, ...]:
        return tuple(pile[down:] for pile, down in zip(self.columns, self.face_down, strict=True))


# Stored games hold this text, so the letters and the order of the fields never change.
_LETTER_OF: dict[Card | None, str] = {None: "-", **dict(zip(PACK, ascii_letters, strict=True))}
_CARD_OF = dict(zip(ascii_letters, PACK, strict=True))


def encode_position(position: Position) -> str:
    """Redeals, foundations, stock, waste and columns, joined by "/", with a letter per card.

    A classic game adds its face-down counts, its cells and `taken_back`, each after a ";".
    """
    piles = (position.foundations, position.stock, position.waste, *position.columns)
    text = f"{position.redeals}/{'/'.join(map(_letters, piles))}"
    if not position.variant.classic:
        return text
    face_down = ",".join(map(str, position.face_down))
    taken_back = ",".join(map(str, sorted(position.taken_back)))
    return f"{text};{face_down};{_letters(position.cells)};{taken_back}"


def decode_position(variant: Variant, text: str) -> Position:
    try:
        return (_decode_classic if variant.classic else _decode)(variant, text)
    except (KeyError, ValueError):
        raise NotationError(f"{quoted(text)} is not a position.") from None


def _decode(variant: Variant, text: str) -> Position:
    redeals, tops, *fields = text.split("/")
    stock, waste, *columns = (tuple([_CARD_OF[char] for char in field]) for field in fields)
    return Position(variant, tuple(columns), stock, waste, _slots(tops), int(redeals))


def _decode_classic(variant: Variant, text: str) -> Position:
    common, counts, cells, taken_back = text.split(";")
    position, face_down = _decode(variant, common), _numbers(counts)
    if len(cells) != variant.cells or not all(
        0 <= down < (len(column) or 1)
        for column, down in zip(position.columns, face_down, strict=True)
    ):
        raise ValueError(text)
    return ClassicPosition(*position, face_down, _slots(cells), frozenset(_numbers(taken_back)))


def _letters(cards: tuple[Card | None, ...]) -> str:
    return "".join([_LETTER_OF[card] for card in cards])


def _slots(letters: str) -> tuple[Card | None, ...]:
    return tuple(None if char == "-" else _CARD_OF[char] for char in letters)


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split(","))) if text else ()
