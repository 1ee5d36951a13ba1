"""The HTML of cards and piles. An include per card would cost a move more than all the rest.

Nothing here comes from a user: every string is built from the rules' own cards and moves.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from django.utils.safestring import SafeString, mark_safe

from solver.rules import (
    HOME,
    REDEAL,
    STOCK,
    TURN,
    WASTE,
    Card,
    Move,
    Position,
    card_name,
    tap_move,
)
from solver.rules.engine import foundation_for, liftable

_LIT = " is-hint"


class Piles:
    """The piles of a position, to be looked at.

    `lit` is a move to highlight. `prefix` keeps the piles of a second layout apart.
    """

    def __init__(self, position: Position, *, lit: Move | None = None, prefix: str = "") -> None:
        self.position = position
        self.lit = lit
        self.prefix = prefix

    def board(self) -> SafeString:
        variant = self.position.variant
        return mark_safe(
            f'<div class="board" data-columns="{len(variant.heights)}" data-turn="{variant.turn}" '
            f'data-foundations="{len(self.position.foundations)}" data-space="{variant.space}">'
            f'<div class="layout">{self.draw()}{self.foundations()}{self.columns()}</div></div>'
        )

    def draw(self) -> SafeString:
        """The stock and the waste."""
        waste, shown = self.position.waste, self.position.visible_waste
        depth = len(waste) - len(shown)
        cards = self._cards(WASTE, shown, 1) or self._slot("Empty waste")
        if depth and len(shown) == 1:
            # Already turned, so no secret: it shows when the top card is lifted.
            cards = plain_card(waste[-2], "under") + cards
        stock = self._pile("stock", "s", "Stock", self._stock())
        pile = self._pile("waste", "w", "Waste", cards, extra=f' data-depth="{depth}"')
        return mark_safe(f'<div class="draw">{stock}{pile}</div>')

    def foundations(self, classes: Sequence[str] = ()) -> SafeString:
        """`classes` gives an extra class for each pile's top card."""
        piles = []
        for index, top in enumerate(self.position.foundations):
            name = f"f{index + 1}"
            style = f" {classes[index]}" if classes and classes[index] else ""
            card = self._card(top, f" fixed{style}") if top else self._slot("Empty foundation")
            piles.append(self._pile("foundation", name, f"Foundation {index + 1}", card))
        return mark_safe(f'<div class="foundations">{"".join(piles)}</div>')

    def columns(self) -> SafeString:
        piles = []
        for index, column in enumerate(self.position.columns):
            label = f"Column {index + 1}"
            cards = self._cards(index, column, liftable(self.position.variant, column))
            cards = cards or self._slot(f"{label}, empty")
            piles.append(self._pile("column", str(index + 1), label, cards))
        return mark_safe(f'<div class="columns">{"".join(piles)}</div>')

    def _destination(self, move: Move) -> str:
        """The name of the pile on which a move ends."""
        if move.target == HOME:
            card = self.position.pile(move.source)[-1]
            return f"f{(foundation_for(self.position.foundations, card) or 0) + 1}"
        return {STOCK: "s", WASTE: "w"}.get(move.target) or str(move.target + 1)

    def _pile(self, kind: str, name: str, label: str, cards: str, extra: str = "") -> str:
        if self.lit and name == ("s" if self.lit == TURN else self._destination(self.lit)):
            kind += _LIT
        return (
            f'<div class="pile {kind}" role="group" data-pile="{self.prefix}{name}" '
            f'aria-label="{label}"{extra}>{cards}</div>'
        )

    def _cards(self, place: int, cards: Sequence[Card], free: int) -> str:
        lit = self.lit
        lit_count = lit.count if lit and lit.source == place and lit != REDEAL else 0
        return "".join(
            self._card(card, _LIT if count == lit_count else "")
            for count, card in zip(range(len(cards), 0, -1), cards, strict=True)
        )

    def _card(self, card: Card, classes: str = "") -> str:
        name = card_name(card)
        return f'<i class="card{classes}" role="img" data-card="{card}" aria-label="{name}"></i>'

    def _slot(self, label: str) -> str:
        return '<i class="slot"></i>'

    def _stock(self) -> str:
        classes, label, text = self._stock_face()
        return f'<i class="{classes}" role="img" aria-label="{label}">{text}</i>'

    def _stock_face(self) -> tuple[str, str, str]:
        if count := len(self.position.stock):
            return "card back", f"Stock, {count} left", f"<b>{count}</b>"
        if self.position.waste and self.position.redeals:
            return "slot", "Redeal: turn the waste over", "<b>Redeal</b>"
        return "slot spent", "The stock is spent", "<b>Spent</b>"


class LivePiles(Piles):
    """The piles of a position, to be played. Each card lists its legal moves, a tap's first."""

    def __init__(self, position: Position, legal: Iterable[Move]) -> None:
        super().__init__(position)
        self.legal: dict[tuple[int, int], list[Move]] = defaultdict(list)
        for move in legal:
            self.legal[STOCK if move == REDEAL else move.source, move.count].append(move)

    def _offers(self, place: int, count: int) -> str:
        moves = self.legal.get((place, count))
        if not moves:
            return ""
        if len(moves) > 1:
            tapped = tap_move(self.position, moves)
            moves = sorted(moves, key=lambda move: move != tapped)
        return f' data-moves="{" ".join(f"{move}:{self._destination(move)}" for move in moves)}"'

    def _cards(self, place: int, cards: Sequence[Card], free: int) -> str:
        return "".join(
            _button(card, "" if count <= free else " fixed", self._offers(place, count))
            for count, card in zip(range(len(cards), 0, -1), cards, strict=True)
        )

    def _card(self, card: Card, classes: str = "") -> str:
        return _button(card, classes, "")

    def _slot(self, label: str) -> str:
        return f'<button tabindex="-1" class="slot" aria-label="{label}"></button>'

    def _stock(self) -> str:
        classes, label, text = self._stock_face()
        offers = self._offers(STOCK, 1)
        return f'<button class="{classes}" aria-label="{label}"{offers}>{text}</button>'


class SketchedPiles(Piles):
    """The piles of a position as a picture: as few bytes as will draw them."""

    def _pile(self, kind: str, name: str, label: str, cards: str, extra: str = "") -> str:
        return f'<div class="pile {kind}">{cards}</div>'

    def _card(self, card: Card, classes: str = "") -> str:
        return plain_card(card)

    def _stock(self) -> str:
        return '<i class="card back"></i>' if self.position.stock else ""


@cache
def plain_card(card: Card, extra_class: str = "") -> str:
    """A card that is only decoration."""
    return f'<i class="{f"card {extra_class}".strip()}" data-face="{card}"></i>'


def _button(card: Card, classes: str, offers: str) -> str:
    return f'<button tabindex="-1" class="card{classes}"{offers} {_identity(card)}></button>'


@cache
def _identity(card: Card) -> str:
    return f'data-card="{card}" aria-label="{card_name(card)}"'
