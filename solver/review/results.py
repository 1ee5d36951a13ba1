"""What a review finds. Importing this loads no compiled code."""

from typing import NamedTuple

NAMED_MISTAKES = 3


class Outlook(NamedTuple):
    """How games played on from a position end, with the unseen cards reshuffled for each."""

    chance: float
    cards_home: float


class Drop(NamedTuple):
    """A fall in the outlook at one move: a mistake if a better move is named, else bad luck."""

    index_before: int
    before: Outlook  # For a mistake, the outlook after the better move.
    after: Outlook
    better: str | None = None
