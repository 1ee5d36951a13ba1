from solver.rules import TURN, VARIANTS, Position, Variant, deal, play


def sample_opening(variant: Variant) -> Position:
    """A deal to picture a game by. The stock is turned once, to show the waste in use."""
    position = deal(variant, list(VARIANTS).index(variant.key) + 1)
    return play(position, TURN) if position.stock else position
