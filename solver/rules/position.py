"""One position of a solo game, and its form as text."""

from string import ascii_letters
from typing import NamedTuple

from solver.rules.cards import PACK, Card, Pile, rank
from solver.rules.errors import NotationError, quoted
from solver.rules.moves import WASTE
from solver.rules.variants import Variant

Foundations = tuple[Card | None, ...]  # Each pile's top card.


class Position(NamedTuple):
    variant: Variant
    columns: tuple[Pile, ...]
    stock: Pile
    waste: Pile
    foundations: Foundations
    redeals: int  # Times the waste may still be turned over.

    @property
    def cards_home(self) -> int:
        return sum(rank(top) for top in self.foundations if top)

    @property
    def won(self) -> bool:
        return not (self.stock or self.waste or any(self.columns))

    @property
    def visible_waste(self) -> Pile:
        return self.waste[-self.variant.turn :]

    @property
    def layout(self) -> tuple[tuple[Pile, ...], Pile, Pile, int]:
        """Equal for positions of a variant that differ only in the order of their foundations."""
        return self.columns, self.stock, self.waste, self.redeals

    def pile(self, place: int) -> Pile:
        """The waste or a column."""
        return self.waste if place == WASTE else self.columns[place]


# Stored games hold this text, so the letters and the order of the fields never change.
_LETTER_OF: dict[Card | None, str] = {None: "-", **dict(zip(PACK, ascii_letters, strict=True))}
_CARD_OF = dict(zip(ascii_letters, PACK, strict=True))


def encode_position(position: Position) -> str:
    """Redeals, foundations, stock, waste and columns, joined by "/", with a letter per card."""
    piles = (position.foundations, position.stock, position.waste, *position.columns)
    fields = ("".join([_LETTER_OF[card] for card in pile]) for pile in piles)
    return f"{position.redeals}/{'/'.join(fields)}"


def decode_position(variant: Variant, text: str) -> Position:
    try:
        redeals, tops, *fields = text.split("/")
        stock, waste, *columns = (tuple([_CARD_OF[char] for char in field]) for field in fields)
        foundations = tuple(None if char == "-" else _CARD_OF[char] for char in tops)
        return Position(variant, tuple(columns), stock, waste, foundations, int(redeals))
    except (KeyError, ValueError):
        raise NotationError(f"{quoted(text)} is not a position.") from None
