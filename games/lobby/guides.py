"""What is said about each variant that its record cannot say."""

from dataclasses import dataclass

from solver.results import Difficulty


@dataclass(frozen=True)
class Guide:
    difficulty: Difficulty  # For a person, who cannot see the stock.
    summary: str
    tips: tuple[str, ...]
    elsewhere: str = ""  # How games of the same name in other programs differ.


_BLOCKED_CARD = (
    "A card lying somewhere above the next higher card of its suit cannot be built on that one. "
    "Find these knots early and plan another way out for them."
)
_SPACE_FOR_KING = "Empty a column only when a King is ready to move in and uncover something."
_SPACES_ARE_ROOM = (
    "Spaces are your only room to manoeuvre. Win one early, and fill it with a card that can "
    "leave again."
)

GUIDES = {
    "adelaide": Guide(
        Difficulty.MEDIUM,
        "Lift any card with everything on it, and untangle two packs. Care is repaid.",
        (
            "Most cards have two places to go. See what each move would bury before choosing.",
            "On the first pass, take from the waste only what helps: the rest comes round again.",
            _BLOCKED_CARD,
            _SPACE_FOR_KING,
        ),
    ),
    "lady-jane": Guide(
        Difficulty.EASY,
        "Suits do not matter until the cards go home, and whole runs move. The gentlest start.",
        (
            "Clear the short columns on the left first: a space takes any card or run.",
            "Dig for Aces and Twos before building long runs over them.",
            "Taking a card from the waste on the first pass regroups the threes on the second, "
            "which brings different cards to the top.",
        ),
        "PySolFC’s Lady Jane lifts only runs of one suit, and Aisleriot’s is a one-pack game.",
    ),
    "australian": Guide(
        Difficulty.HARD,
        "One pack, one pass, and a few minutes. Quick to learn and hard to bring out.",
        (
            "Make every useful move in the columns before you turn: no card comes round again.",
            "Each card has just one card that it can be built on. Think before you bury it.",
            _BLOCKED_CARD,
            _SPACE_FOR_KING,
        ),
    ),
    "roosevelt": Guide(
        Difficulty.EXPERT,
        "One card at a time, red on black, against a long stock. A win is something to tell of.",
        (
            _SPACES_ARE_ROOM,
            "Runs do not move together, so a long one is a wall. Build it on a high card.",
            "Do not let low cards sink into the waste: everything above them must leave first.",
            "Few deals come out. Keep “Winnable deals only” on, and use undo freely.",
        ),
    ),
    "outback": Guide(
        Difficulty.HARD,
        "Adelaide with no second chance: the same tangle, and a single pass through the stock.",
        (
            "Keep the waste short. What sinks there can be reached only from the top.",
            "Before a turn, uncover cards that give the coming ones somewhere to land.",
            _BLOCKED_CARD,
            _SPACE_FOR_KING,
        ),
    ),
    "forty-thieves": Guide(
        Difficulty.HARD,
        "The old classic: ten columns, built in suit, one card at a time.",
        (
            _SPACES_ARE_ROOM,
            "With one space you can shift a run of two; with two spaces, a run of four.",
            "When twins can both go home, send the one that frees more.",
        ),
    ),
}
