"""Moves as a player would say them."""

from solver.rules import HOME, REDEAL, TURN, Move, Position, card_name


def describe(position: Position, move: Move) -> str:
    """A move that is about to be made, such as "Ten of hearts to column 5"."""
    if move in (TURN, REDEAL):
        return "turn the stock" if move == TURN else "turn the waste over"
    name = card_name(position.pile(move.source)[-move.count])
    return f"{name} home" if move.target == HOME else f"{name} to column {move.target + 1}"
