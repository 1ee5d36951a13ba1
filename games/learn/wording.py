"""A move as an instruction."""

from solver.rules import HOME, REDEAL, TURN, Move, VisiblePosition, card_name, cards_at, is_cell
from solver.rules.cards import RANK_NAMES, rank, suit
from solver.rules.engine import place_name


def instruction(view: VisiblePosition, move: Move) -> str:
    if move == TURN:
        return "Tap the stock."
    if move == REDEAL:
        return "Tap Redeal."
    card = cards_at(view, move.source)[-move.count]
    name = card_name(card)
    if move.target == HOME:
        return f"Tap or drag the {name} home."
    if is_cell(move.target):
        return f"Move the {name} to a cell."
    if not view.columns[move.target]:
        return f"Move the {name} to the empty column."
    base = view.columns[move.target][-1]
    rivals = sum(rank(column[-1]) == rank(base) for column in view.columns if column) - 1
    onto = card_name(base) if rivals and suit(base) != suit(card) else RANK_NAMES[rank(base) - 1]
    return f"Move the {name} onto the {onto}."


def directions(move: Move) -> str:
    """Where the lit cards are, for someone who cannot see the light."""
    if move in (TURN, REDEAL):
        return "The T key does the same."
    target = "a foundation" if move.target == HOME else place_name(move.target)
    return f"That is from {place_name(move.source)} to {target}."
