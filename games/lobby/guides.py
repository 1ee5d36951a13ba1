"""What is said about each variant that its record cannot say."""

from dataclasses import dataclass

from solver.rules import YUKON, Variant


@dataclass(frozen=True)
class Guide:
    summary: str
    tips: tuple[str, ...]
    elsewhere: str = ""  # How games of the same name in other programs differ.
    explained_by: Variant | None = None  # A better-known game to compare it with.


_BLOCKED_CARD = (
    "A card lying somewhere above the next higher card of its suit cannot be built on that one. "
    "Find these knots early and plan another way out for them."
)
_SPACE_FOR_KING = "Empty a column only when a King is ready to move in and uncover something."
_SPACES_ARE_ROOM = (
    "Spaces are your only room to manoeuvre. Win one early, and fill it with a card that can "
    "leave again."
)
_TURN_UP_FIRST = (
    "Given a choice, make the move that turns up a card, in the column with the most face down."
)
_NOT_HOME_TOO_SOON = (
    "Do not hurry a card home while a lower card of the other colour may still need it to land on."
)

GUIDES = {
    "adelaide": Guide(
        "Lift any card with everything on it, and untangle two packs. Care is repaid.",
        (
            "Most cards have two places to go. See what each move would bury before choosing.",
            "On the first pass, take from the waste only what helps: the rest comes round again.",
            _BLOCKED_CARD,
            _SPACE_FOR_KING,
        ),
        explained_by=YUKON,
    ),
    "lady-jane": Guide(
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
        "One pack, one pass, and a few minutes. Quick to learn and hard to bring out.",
        (
            "Make every useful move in the columns before you turn: no card comes round again.",
            "Each card has just one card that it can be built on. Think before you bury it.",
            _BLOCKED_CARD,
            _SPACE_FOR_KING,
        ),
    ),
    "roosevelt": Guide(
        "One card at a time, red on black, against a long stock. A win is something to tell of.",
        (
            _SPACES_ARE_ROOM,
            "Runs do not move together, so a long one is a wall. Build it on a high card.",
            "Do not let low cards sink into the waste: everything above them must leave first.",
            "Few deals come out. Ask New deal for the easiest grade, and use undo freely.",
        ),
    ),
    "outback": Guide(
        "Adelaide with no second chance: the same tangle, and a single pass through the stock.",
        (
            "Keep the waste short. What sinks there can be reached only from the top.",
            "Before a turn, uncover cards that give the coming ones somewhere to land.",
            _BLOCKED_CARD,
            _SPACE_FOR_KING,
        ),
    ),
    "forty-thieves": Guide(
        "The old classic: ten columns, built in suit, one card at a time.",
        (
            _SPACES_ARE_ROOM,
            "With one space you can shift a run of two; with two spaces, a run of four.",
            "When twins can both go home, send the one that frees more.",
        ),
    ),
    "klondike": Guide(
        "The one everybody calls Solitaire, turned a card at a time.",
        (
            _TURN_UP_FIRST,
            _SPACE_FOR_KING,
            "The stock comes round for ever, so take a card from it only when it helps a column.",
            _NOT_HOME_TOO_SOON,
        ),
    ),
    "klondike-3": Guide(
        "Solitaire turned in threes, so that the stock is a puzzle too.",
        (
            "Go through the stock once before you take from it, to see what it offers.",
            "Taking a card regroups the threes that follow it, so new cards show on the next pass.",
            _TURN_UP_FIRST,
            _SPACE_FOR_KING,
        ),
    ),
    "yukon": Guide(
        "Klondike with no stock, where any face-up card can move.",
        (
            _TURN_UP_FIRST,
            "Before you put a load on a card, see what it buries: an Ace is hard to dig out again.",
            _SPACE_FOR_KING,
            _NOT_HOME_TOO_SOON,
        ),
    ),
    "freecell": Guide(
        "Every card in view and four cells to help. Nearly all can be won.",
        (
            "Find the Aces and Twos, and plan how to free them before you move.",
            "Fill a cell only when you can see how its card will get out again.",
            "An empty column is worth more than a cell: it doubles the run that you can move.",
            _NOT_HOME_TOO_SOON,
        ),
        "The deal numbers are those of Microsoft’s FreeCell, so 11982 cannot be won here either.",
    ),
}
