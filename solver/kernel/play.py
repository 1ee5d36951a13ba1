"""Making moves. Each single move is also written in the game's journal."""

from solver.kernel.compiling import inner
from solver.kernel.layout import (
    BASE_SHIFT,
    COUNT_SHIFT,
    FACES,
    FORCE_AUTOMATIC,
    FORCE_NONE,
    FORCED,
    HOME,
    LIFT_TOP,
    MAX_LINE,
    PLAN_SPACES,
    PLAN_STEPS,
    REDEAL,
    STOCK,
    TURN,
    WASTE,
    ZEROS,
    Game,
    State,
)


@inner
def is_won(state: State) -> bool:
    return state.twice & FACES == FACES


@inner
def fits_home(state: State) -> int:
    """The faces that a foundation would take."""
    return (state.once << 1 & ~state.once | state.twice << 1 & ~state.twice) & FACES


@inner
def climb(home: int, ready: int) -> int:
    """Extend each suit's block of low bits through the ready faces. A carry does the walking."""
    reach = home | ready
    return reach & ~(reach + ZEROS)


@inner
def accepts(state: State, game: Game, column: int, card: int) -> bool:
    return game.takes[state.top[column] >> 1] >> (card >> 1) & 1 != 0


@inner
def _write(game: Game, record: int) -> None:
    game.journal[min(game.written, MAX_LINE - 1)] = record
    game.written += 1


@inner
def _carry(state: State, game: Game, move: int) -> None:
    """Move a card, with all that lies on it, to a column or home."""
    source, target, card = move & 15, move >> 4 & 15, move >> 8 & 127
    top, base = state.top[source], state.top[target]
    count, passed = 1, top
    while passed != card:
        count, passed = count + 1, state.below[passed]
    _write(game, move | base << BASE_SHIFT | count << COUNT_SHIFT)
    state.top[source] = state.below[card]
    state.below[card] = base
    state.hashed &= ~(1 << source | 1 << target)
    if source == WASTE:
        state.talon_cards -= game.keys[card]
        state.waste_size -= 1
    if target == HOME:
        bit = 1 << (card >> 1)
        state.twice |= state.once & bit
        state.once |= bit
    else:
        state.top[target] = top


@inner
def _use_stock(state: State, game: Game, move: int) -> None:
    source, target = move & 15, move >> 4
    turned = 0
    while state.top[source] and (move == REDEAL or turned < game.turn):
        card = state.top[source]
        state.top[source] = state.below[card]
        state.below[card] = state.top[target]
        state.top[target] = card
        turned += 1
    if move == TURN:
        state.stock_size -= turned
        state.waste_size += turned
    else:
        state.stock_size, state.waste_size = turned, 0
        state.redeals -= 1
    _write(game, move | 1 << COUNT_SHIFT)


@inner
def settle(state: State, game: Game) -> None:
    """Make the forced home moves, in the order the table makes its automatic ones."""
    if game.force == FORCE_NONE:
        return
    # Taking a card from a waste turned in groups would regroup the next pass.
    piles = game.columns + (game.turn == 1 or state.redeals == 0)
    fitting = fits_home(state)
    index = 0
    while index < piles:
        source = index if index < game.columns else WASTE
        card = state.top[source]
        face = card >> 1
        index += 1
        if fitting >> face & 1:
            unneeded = game.takes[face] & ~state.twice == 0
            safe = unneeded and state.twice >> (face - 1) & 1 != 0
            if safe or (game.force == FORCE_AUTOMATIC and (unneeded or face & 15 <= 2)):
                game.gambled |= not safe
                _carry(state, game, source | HOME << 4 | card << 8 | FORCED)
                fitting = fits_home(state)
                index = 0


@inner
def _shift_run(state: State, game: Game, move: int) -> None:
    """Move a run card by card through the spaces, for as long as forced moves let the plan work."""
    source, target, foot = move & 15, move >> 4 & 15, move >> 8
    count, card = 1, state.top[source]
    while card != foot:
        count, card = count + 1, state.below[card]
    game.slots[0], game.slots[1] = source, target
    spaces = 0
    for column in range(game.columns):
        if state.top[column] == 0 and column != target and spaces < PLAN_SPACES:
            game.slots[2 + spaces] = column
            spaces += 1
    for index in range(PLAN_STEPS):
        step = game.plans[spaces, count, index]
        start, end = game.slots[step & 15], game.slots[step >> 4]
        card = state.top[start]
        if step == 0 or card == 0 or not accepts(state, game, end, card):
            return
        _carry(state, game, start | end << 4 | card << 8)
        if fits_home(state) >> (state.top[start] >> 1) & 1:
            settle(state, game)


@inner
def play(state: State, game: Game, move: int) -> None:
    """Make a legal move and the forced moves that follow it."""
    source = move & 15
    if source == STOCK or move == REDEAL:
        _use_stock(state, game, move)
    elif game.lift == LIFT_TOP and state.top[source] != move >> 8:
        _shift_run(state, game, move)
        return
    else:
        _carry(state, game, move)
    settle(state, game)
