"""A variant's rules in a few lines, with examples. The rules themselves judge each example."""

from dataclasses import dataclass

from solver.rules import (
    Build,
    Lift,
    Move,
    Pile,
    Space,
    Variant,
    arrange,
    card_name,
    objection,
)

_BUILD = {
    Build.SUIT: "Build down in the same suit.",
    Build.ALTERNATE_COLOURS: "Build down in alternating colours.",
    Build.ANY_SUIT: "Build down by rank, in any suit.",
}
_LIFT = {
    Lift.ANY: "Any face-up card can move, with all that lies on it. Only that card has to fit.",
    Lift.RUN: "Cards move together if they are in sequence.",
    Lift.TOP: "Only the top card of a column can move.",
}
_SPACE = {
    Space.KING: "Only a King can fill an empty column.",
    Space.ANY: "Any card can fill an empty column.",
}


@dataclass(frozen=True)
class Example:
    """Some cards lifted together, and the column that they are tried on."""

    cards: Pile
    onto: Pile
    allowed: bool

    def __str__(self) -> str:
        first, *load = map(card_name, self.cards)
        carrying = f", carrying the {' and the '.join(load)}," if load else ""
        place = f"onto the {card_name(self.onto[-1])}" if self.onto else "into an empty column"
        return f"The {first}{carrying} {'can' if self.allowed else 'cannot'} go {place}."


@dataclass(frozen=True)
class Rule:
    text: str
    examples: tuple[Example, ...] = ()


def rules_of(variant: Variant) -> list[Rule]:
    def tries(*pairs: tuple[str, str]) -> tuple[Example, ...]:
        return tuple(_example(variant, cards, onto) for cards, onto in pairs)

    six = "6H" if variant.build is Build.ALTERNATE_COLOURS else "6S"
    other = {Build.SUIT: "6H", Build.ALTERNATE_COLOURS: "6C", Build.ANY_SUIT: "6H"}[variant.build]
    piles = "two piles" if variant.packs > 1 else "one pile"
    rules = [
        Rule(f"Bring all {variant.card_count} cards home: Ace up to King, {piles} for each suit."),
        Rule(_BUILD[variant.build], tries((six, "7S"), (other, "7S"))),
        Rule(_LIFT[variant.lift], tries((f"{six} 5S", "7S"), (f"{six} JD", "7S"))),
        Rule(_SPACE[variant.space], tries(("KC", ""), ("9D", ""))),
    ]
    return rules + [Rule(text) for text in _other_rules(variant)]


def _other_rules(variant: Variant) -> list[str]:
    found = []
    if variant.face_down:
        found.append("A face-down card turns up when it is uncovered.")
    if variant.cells:
        found.append(
            "Each cell holds any one card. A run can be one card longer than the number of free "
            "cells, doubled for each empty column that it is not going into."
        )
    if variant.stock_size:
        cards = "one card" if variant.turn == 1 else "three cards"
        passes = {0: "as often as you like", 1: "only once", 2: "twice"}[variant.passes]
        found.append(
            f"Tap the stock to turn {cards}. Only the top card of the waste is in play. "
            f"You may go through the stock {passes}."
        )
    if variant.take_back:
        found.append("A card that is home can be dragged back onto a column.")
    else:
        found.append("A card that is home stays there.")
    return found


def _example(variant: Variant, cards: str, onto: str) -> Example:
    position = arrange(variant, [cards, onto])
    lifted, base = position.columns[:2]
    return Example(lifted, base, objection(position, Move(0, 1, len(lifted))) is None)
