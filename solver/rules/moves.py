"""A move is a small value that round-trips as text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from solver.rules.errors import NotationError, quoted

# Places other than columns. Columns count from 0 in code and from 1 in text.
STOCK, WASTE, HOME = -3, -2, -1

_NUMBER = "[1-9][0-9]{0,2}"
_NOTATION = re.compile(rf"(w|{_NUMBER}) ?[-–] ?(f|{_NUMBER})(?: ?[x×] ?({_NUMBER}))?")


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
        source = "w" if self.source == WASTE else self.source + 1
        target = "f" if self.target == HOME else self.target + 1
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
            f"{quoted(text)} is not a move. Moves look like d, r, 3-5, 3-5x4, w-5, 3-f or w-f."
        )
    source, target, count = match.groups()
    return Move(
        WASTE if source == "w" else int(source) - 1,
        HOME if target == "f" else int(target) - 1,
        int(count or 1),
    )


def parse_line(text: str) -> Line:
    """Read moves separated by white space."""
    return tuple(parse_move(word) for word in text.split())


def format_line(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))
