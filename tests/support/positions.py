from solver.rules import VARIANTS, arrange


def position_of(key, columns, **piles):
    return arrange(VARIANTS[key], columns, **piles)
