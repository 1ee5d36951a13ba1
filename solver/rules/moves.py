"""A move is a small value that round-trips as text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from solver.rules.cards import SUITS
from solver.rules.errors import NotationError, quoted

# Places other than columns. Columns and cells count from 0 in code and from 1 in text.
STOCK, WASTE, HOME = -3, -2, -1
_FIRST_FOUNDATION = -4
_FIRST_CELL = _FIRST_FOUNDATION - len(SUITS)

_NUMBER = "[1-9][0-9]{0,2}"
_NOTATION = re.compile(rf"(w|f[cshd]|c?{_NUMBER}) ?[-–] ?(f|c?{_NUMBER})(?: ?[x×] ?({_NUMBER}))?")


def cell_place(index: int) -> int:
    return _FIRST_CELL - index


def is_cell(place: int) -> bool:
    return place <= _FIRST_CELL


def cell_index(place: int) -> int:
    return _FIRST_CELL - place


def foundation_place(suit: str) -> int:
    """Where a card that is taken back comes from. A card on its way there goes to HOME."""
    return _FIRST_FOUNDATION - SUITS.index(suit)


def is_foundation(place: int) -> bool:
    return _FIRST_CELL < place <= _FIRST_FOUNDATION


def foundation_suit(place: int) -> str:
    return SUITS[_FIRST_FOUNDATION - place]


def format_place(place: int) -> str:
    if place >= 0:
        return str(place + 1)
    if is_cell(place):
        return f"c{cell_index(place) + 1}"
    if is_foundation(place):
        return f"f{foundation_suit(place).lower()}"
    return "w" if place == WASTE else "f"


def _parse_place(text: str) -> int:
    if text[0] == "c":
        return cell_place(int(text[1:]) - 1)
    if text[0] == "f":
        return foundation_place(text[1].upper()) if text[1:] else HOME
    return WASTE if text == "w" else int(text) - 1


@dataclass(frozen=True, slots=True)
class Move:
    source: int
    target: int
    count: int = 1

    def __str__(self) -> str:
        if self.source == STOCK:
            return "d"
        if self.target == STOCK:
            return "r"
        source, target = format_place(self.source), format_place(self.target)
        return f"{source}-{target}x{self.count}" if self.count > 1 else f"{source}-{target}"


TURN = Move(STOCK, WASTE)
REDEAL = Move(WASTE, STOCK)

Line = tuple[Move, ...]


def parse_move(text: str) -> Move:
    """Read a move, whether or not any position allows it.

    >>> parse_move(" 3-5X4 ")
    Move(source=2, target=4, count=4)
    """
    tidy = text.strip().lower()
    if tidy == "d":
        return TURN
    if tidy == "r":
        return REDEAL
    match = _NOTATION.fullmatch(tidy)
    if match is None:
        raise NotationError(
            f"{quoted(text)} is not a move. "
            "Moves look like d, r, 3-5, 3-5x4, w-5, 3-f, w-f, 3-c2, c2-5 or fh-5."
        )
    source, target, count = match.groups()
    return Move(_parse_place(source), _parse_place(target), int(count or 1))


def parse_line(text: str) -> Line:
    """Read moves separated by white space."""
    return tuple(parse_move(word) for word in text.split())


def format_line(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))
