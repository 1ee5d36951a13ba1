"""The lessons, as data: a few cards on which to try each kind of move, then a nearly won game."""

from collections.abc import Sequence
from dataclasses import dataclass

from solver.rules import (
    FREECELL,
    KLONDIKE,
    KLONDIKE_3,
    YUKON,
    Move,
    Position,
    Variant,
    arrange,
    parse_move,
)
from solver.rules.variants import ADELAIDE, AUSTRALIAN, FORTY_THIEVES, LADY_JANE, OUTBACK, ROOSEVELT


@dataclass(frozen=True)
class Step:
    rule: str  # What to do is put into words from the move.
    move: Move


@dataclass(frozen=True)
class Lesson:
    practice: Position
    steps: tuple[Step, ...]
    ending: Position
    advice: str  # To take to a first deal.


def _steps(*steps: tuple[str, str]) -> tuple[Step, ...]:
    return tuple(Step(rule, parse_move(move)) for move, rule in steps)


def _ending(variant: Variant, columns: Sequence[str], stock: str = "") -> Position:
    """Everything is home but one Ten, Jack, Queen and King of each suit."""
    home = "KC KS KH KD " * (variant.packs - 1) + "9C 9S 9H 9D"
    return arrange(variant, columns, stock=stock, home=home)


_GOAL = "Win by sending every card home, from Ace up to King."
_GOAL_OF_TWO = "Win by sending two packs home, from Ace up to King."
_IN_SUIT = "Build down in the same suit, not red on black."
_COLOURS = "Build down, red on black or black on red."
_ANY_CARD = "Even a buried card can move, with all that is on it."
_RUN = "Cards in sequence move together."
_KING = "Only a King can fill an empty column."
_SPACE = "Any card can fill an empty column."
_TURN = "The stock brings new cards, one at a time."
_TURN_ONCE = "You go through the stock once, so turn it last."
_TURN_THREE = "The stock brings new cards, three at a time."
_WASTE = "Only the top card of the waste can be played."
_SECOND_PASS = "When the stock runs out, you get one more pass."


def _australian(variant: Variant) -> Lesson:
    columns = [
        "9C 4D AH",
        "JC 2D 6S",
        "QH 3C 7S",
        "9D 2C QS",
        "5H 8C TD",
        "3S KC 5D 8H",
        "JH 4S 7C",
    ]
    columns += ["6D TS 3H"] * (variant.packs - 1)
    twice = variant.passes > 1
    return Lesson(
        arrange(
            variant,
            columns,
            stock="6C" if twice else "KD 4H 6C",
            waste="KD 4H" if twice else "",
            redeals=variant.passes - 1,
        ),
        _steps(
            ("1-f", _GOAL_OF_TWO if variant.packs > 1 else _GOAL),
            ("2-3", _IN_SUIT),
            ("4-5x3", _ANY_CARD),
            ("6-4x3", _KING),
            ("d", _TURN if twice else _TURN_ONCE),
            ("w-7", _WASTE),
            *[("r", _SECOND_PASS)] * twice,
        ),
        _ending(variant, ["TH QS JD", "JH KS", "TS KD JC", "KC TD QH", "TC QD KH"], "QC JS"),
        "Look for buried cards that can move before you turn, and dig for low cards first.",
    )


def _single_cards(variant: Variant, build: str, six: str, columns: Sequence[str]) -> Lesson:
    return Lesson(
        arrange(variant, ["9C 4D AH", f"8H {six}", "QH 3C 7S", *columns], stock="KD 4H JS"),
        _steps(
            ("1-f", _GOAL_OF_TWO),
            ("2-3", build),
            ("2-4", "Only the top card of a column can ever move."),
            ("5-2", _SPACE),
            ("d", _TURN_ONCE),
            ("w-5", _WASTE),
        ),
        _ending(variant, ["TH JD QS", "TS KD", "KC TD JS", "KH TC QD", "KS JC JH"], "QC QH"),
        "Empty columns are your only room to move, so win one early and keep it.",
    )


def _klondike(variant: Variant) -> Lesson:
    columns = ["AH", "9C | 6H", "QH 3C | 7S", "4D 2C | 8D", "5H 8C | KC", "3S | 5C", "JH 4S | 2S"]
    three = variant.turn > 1
    return Lesson(
        arrange(
            variant,
            columns,
            stock="4H TD QS" if three else "4H",
            waste="" if three else "QS TD",
        ),
        _steps(
            ("1-f", _GOAL),
            ("2-3", _COLOURS),
            ("3-4x2", "A run moves together. What it uncovers turns up."),
            ("5-1", _KING),
            ("d", _TURN_THREE if three else _TURN),
            ("w-6", _WASTE),
            ("r", "Go through the stock as often as you like."),
            ("fh-7", "A card can be dragged back from home."),
        ),
        _ending(
            variant, ["TH | QS JD", "TS | KD", "KC TD | JS", "TC | QD", "JH | KH", "KS"], "QC QH JC"
        ),
        "Choose the move that turns up a face-down card.",
    )


LESSONS = {
    ADELAIDE.key: _australian(ADELAIDE),
    AUSTRALIAN.key: _australian(AUSTRALIAN),
    OUTBACK.key: _australian(OUTBACK),
    ROOSEVELT.key: _single_cards(
        ROOSEVELT, _COLOURS, "6H", ["2C 5D 9S", "5H QD KC", "3S JC 2D", "JH 4S 7C"]
    ),
    FORTY_THIEVES.key: _single_cards(
        FORTY_THIEVES,
        _IN_SUIT,
        "6S",
        ["2C 5D 9H", "5H QS KC", "3S JC 2D", "JH 4S 7C", "6D TS 3H", "8C 2S TD", "5S KH 7D"],
    ),
    LADY_JANE.key: Lesson(
        arrange(
            LADY_JANE,
            [
                *("AH", "9C 6S", "QH 3C 7S", "2C 5D 8C", "5H 2D JD", "3S JC 5C", "JH 4S KC"),
                *("6D TS 2H", "8D 2S KS", "5S KH 2C"),
            ],
            stock="4H TD QS",
            redeals=1,
        ),
        _steps(
            ("1-f", _GOAL_OF_TWO),
            ("2-3", "Build down by rank. Suit and colour do not matter."),
            ("3-4x2", _RUN),
            ("5-1", "Any card or run can fill an empty column."),
            ("d", _TURN_THREE),
            ("w-6", _WASTE),
            ("r", _SECOND_PASS),
        ),
        _ending(LADY_JANE, ["TH QS JD", "TS KD", "KC TD JS", "KH TC QD", "KS JC"], "QC QH JH"),
        "Clear the short columns first, and dig for Aces and Twos.",
    ),
    KLONDIKE.key: _klondike(KLONDIKE),
    KLONDIKE_3.key: _klondike(KLONDIKE_3),
    YUKON.key: Lesson(
        arrange(
            YUKON,
            [
                *("AH", "9C | 2D 6H", "QH | 3C 7S", "4D | 9D 2C QS", "5H | 8C TC"),
                *("3S | KC 5D 8H", "JH | 4S 3H"),
            ],
        ),
        _steps(
            ("1-f", _GOAL),
            ("2-3", _COLOURS),
            ("4-5x3", "Any face-up card can move, with all that is on it."),
            ("6-1x3", _KING),
        ),
        _ending(
            YUKON, ["TH | QS JC", "TS | KD", "KC | TD JS", "TC | QD JH", "JD | KH QC", "KS QH"]
        ),
        "There is no stock, so dig for the face-down cards from the first move.",
    ),
    FREECELL.key: Lesson(
        arrange(
            FREECELL,
            ["9C 4D AH", "6H", "QH 3C 7S", "2C 8D KS", "5H 2D JD", "3S JC 4C", "JH 4S 2S", "6D QC"],
        ),
        _steps(
            ("1-f", _GOAL),
            ("2-3", _COLOURS),
            ("4-c1", "Each of the four cells can hold any one card."),
            ("3-4x2", "A run moves together, if enough cells are free."),
            ("c1-2", "An empty column takes any card or run."),
        ),
        _ending(FREECELL, ["TH QS JD", "TS JH KD", "KC TD JS", "KH TC QD", "JC KS QH", "QC"]),
        "Every card is in view, so plan ahead, and keep the cells free.",
    ),
}
