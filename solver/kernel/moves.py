"""Which moves the search tries. docs/solver.md says why leaving out the others is sound."""

from solver.kernel.compiling import inner, signed
from solver.kernel.instructions import lowest_bit
from solver.kernel.layout import (
    HOME,
    LIFT_ANY,
    LIFT_TOP,
    PLAN_SPACES,
    REDEAL,
    STOCK,
    TURN,
    WASTE,
    Game,
    State,
)
from solver.kernel.play import fits_home


@inner
def stock_move(state: State) -> int:
    """TURN, REDEAL or 0."""
    if state.top[STOCK]:
        return TURN
    return REDEAL if state.top[WASTE] and state.redeals else 0


@inner
def list_moves(state: State, game: Game) -> int:
    """Fill `game.moves` and return how many there are.

    Where cards move singly, a run that could be passed through the spaces is one more move.
    """
    wanted = spaces = signed(0)
    for column in range(game.columns):
        wanted |= game.takes[state.top[column] >> 1]
        spaces += state.top[column] == 0
        game.topped_by[state.top[column] >> 1] |= 1 << column
    fitting = fits_home(state)
    game.moves[0] = stock_move(state)
    found = int(game.moves[0] != 0)
    for index in range(game.columns + 1):
        source = index if index < game.columns else WASTE
        card = state.top[source]
        if fitting >> (card >> 1) & 1:
            game.moves[found] = source | HOME << 4 | card << 8
            found += 1
        count = signed(1)
        while card:
            if wanted >> (card >> 1) & 1:
                found = _add_targets(state, game, source | card << 8, count, spaces, found)
            base = state.below[card]
            in_run = game.takes[base >> 1] >> (card >> 1) & 1
            if source == WASTE or not (in_run or game.lift == LIFT_ANY):
                break
            card, count = base, count + 1
    for column in range(game.columns):
        game.topped_by[state.top[column] >> 1] = 0
    return found


@inner
def _add_targets(state: State, game: Game, lifted: int, count: int, spaces: int, found: int) -> int:
    source, card = lifted & 15, lifted >> 8
    # One space is as good as another, and a whole column gains nothing by moving to one.
    skip_spaces = game.prune and source != WASTE and state.below[card] == 0
    targets = signed(game.topped_by[0]) * (game.takes[0] >> (card >> 1) & 1)
    for which in range(4):
        parent = game.parents[card >> 1, which]
        targets |= signed(game.topped_by[parent]) * (parent != 0)
    targets &= ~(1 << source)
    while targets:
        target = lowest_bit(targets)
        targets &= targets - 1
        is_space = state.top[target] == 0
        if is_space and skip_spaces:
            continue
        if game.lift == LIFT_TOP and count > 1:
            spare = min(spaces - is_space, PLAN_SPACES)
            if not game.prune or game.plans[spare, count, 0] == 0:
                continue
        skip_spaces |= is_space and game.prune
        game.moves[found] = lifted | target << 4
        found += 1
    return found
