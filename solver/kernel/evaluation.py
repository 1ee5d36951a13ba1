"""How bad a position looks: a small neural network over its features, in whole numbers.

Each feature adds its row of weights to the hidden units. Neighbouring positions share most of
their columns and often their talon, so the sums for those are remembered by hash. The score is
`-UNIT * log(odds of winning)` for a position about to leave its stage.
"""

from solver.kernel import features as f
from solver.kernel.column_features import notice_column
from solver.kernel.compiling import inner, signed, unsigned
from solver.kernel.features import FEATURES, ROW, note
from solver.kernel.hashing import foundations_key, mix, talon_key
from solver.kernel.instructions import add_row, bit_count, sum_rows
from solver.kernel.layout import DEPTHS, HIDDEN, STOCK, WASTE, Array, Game, State
from solver.kernel.play import climb, fits_home
from solver.kernel.talon_features import HORIZONS, Talon, is_hidden, notice_talon

UNIT = 256
WEIGHT_UNIT = 512  # Of a feature's row.
PHASES = 5  # Quarters of the way through the stock's passes, then the end game.

# The weights, int16 (FEATURES + PHASES, HIDDEN), end with each phase's output weights. They are
# followed by tables of TALON and COLUMN records, whose lengths are powers of two.
Network = tuple[Array, Array, Array]


@inner
def phase_of(state: State, game: Game) -> int:
    left = state.stock_size + state.redeals * game.dealt_stock
    if left == 0:
        return PHASES - 1
    whole = max(game.passes * game.dealt_stock, left)
    return (whole - left) * (PHASES - 1) // whole


@inner
def _weigh(game: Game, n: int, weights: Array, sums: Array, tally: Array) -> None:
    sum_rows(weights, game.noticed, n, sums)
    if tally is not None:
        for index in range(n):
            tally[game.noticed[index]] += 1


@inner
def _notice_three(state: State, game: Game, n: int, table: int, card: int, wanted: int) -> int:
    """Where a card and the two beneath it could go."""
    fitting = fits_home(state)
    for which in range(3):
        if card:
            face = card >> 1
            row = 4 * which + 2 * (wanted >> face & 1) + (fitting >> face & 1)
            n = note(game, n, table + row * ROW + (face & 15))
            card = signed(state.below[card & 127])
    return n


@inner
def _notice_reach(state: State, game: Game, n: int, talon: Talon) -> int:
    """How many cards could go home from so deep in the columns and so far into the stock."""
    home = bit_count(state.once) + bit_count(state.twice)
    for depth in range(DEPTHS):
        for horizon in range(len(HORIZONS)):
            in_columns, in_stock = game.near_once[depth], talon.once[horizon]
            one = in_columns | in_stock
            both = game.near_twice[depth] | talon.twice[horizon] | in_columns & in_stock
            once, twice = climb(state.once, one), climb(state.twice, both | state.once & one)
            gain = f.SPAN[(bit_count(once) + bit_count(twice) - home) & 255]
            n = note(game, n, f.REACH + (len(HORIZONS) * depth + horizon) * ROW + gain)
    return n


@inner
def _notice_table(state: State, game: Game, talon: Talon) -> int:
    """Features of the columns, as `_add_columns` summed them up, against the talon."""
    wanted = signed(0)
    for index in range(game.columns):
        wanted |= game.takes[state.top[index] >> 1] * (state.top[index] != 0)
    n = note(game, signed(0), signed(f.ALWAYS))
    spaces = unbroken = 0
    for index in range(game.columns):
        face, foot, whole = state.top[index] >> 1, game.foot[index], game.unbroken[index]
        if face == 0:
            spaces += 1
            continue
        unbroken += whole
        takes = game.takes[face]
        row = 4 * (takes & talon.once[1] != 0) + 2 * (takes & talon.once[2] != 0)
        n = note(game, n, f.TOP + (row + (takes & talon.waste != 0)) * ROW + signed(face & 15))
        n = note(game, n, f.TOP_DUE + whole * ROW + talon.due[face])
        n = note(game, n, f.FOOT_DUE + whole * ROW + talon.due[foot])
        n = note(
            game, n, f.LANDING + (2 * whole + (wanted >> foot & 1)) * ROW + talon.landing[foot]
        )
    n = note(game, n, f.SPACES + spaces)
    n = note(game, n, f.UNBROKEN + unbroken + spaces)
    playable = wanted | fits_home(state)
    sets = (talon.once[1], talon.once[2], talon.once[3], talon.once[4], talon.waste, game.strays)
    for index in range(len(sets)):
        n = note(game, n, f.PLAYABLE + index * ROW + min(bit_count(sets[index] & playable), 15))
    coming = signed(0 if is_hidden(state, game) else state.top[STOCK])
    n = _notice_three(state, game, n, signed(f.NEXT), coming, wanted)
    n = _notice_three(state, game, n, signed(f.LAST), signed(state.top[WASTE]), wanted)
    return _notice_reach(state, game, n, talon)


@inner
def _add_columns(state: State, game: Game, weights: Array, columns: Array, tally: Array) -> None:
    foundations = foundations_key(state)
    game.strays = 0
    for depth in range(DEPTHS):
        game.near_once[depth] = game.near_twice[depth] = 0
    for index in range(game.columns):
        if state.top[index] == 0:
            continue
        key = mix(state.column_keys[index] + foundations)
        column = columns[key & unsigned(len(columns) - 1)]
        if column.key != key or tally is not None:
            column.key = key
            n = notice_column(state, game, signed(state.top[index]), column)
            _weigh(game, n, weights, column.sums, tally)
        add_row(game.hidden, column.sums)
        game.foot[index], game.unbroken[index] = column.foot, column.unbroken
        game.strays |= column.strays
        for depth in range(DEPTHS):
            game.near_twice[depth] |= game.near_once[depth] & column.faces[depth]
            game.near_once[depth] |= column.faces[depth]


@inner
def evaluate(state: State, game: Game, network: Network, tally: Array) -> int:
    """Lower is better. Call `position_key` first, for `state.column_keys`.

    For fitting, each feature is also counted in `tally` (FEATURES,) unless that is None.
    """
    weights, talons, columns = network
    key = talon_key(state)
    talon = talons[key & unsigned(len(talons) - 1)]
    if talon.key != key or tally is not None:
        talon.key = key
        _weigh(game, notice_talon(state, game, talon), weights, talon.sums, tally)
    for unit in range(HIDDEN):
        game.hidden[unit] = 0
    _add_columns(state, game, weights, columns, tally)
    _weigh(game, _notice_table(state, game, talon), weights, game.sums, tally)
    add_row(game.hidden, game.sums)
    add_row(game.hidden, talon.sums)

    output = weights[FEATURES + phase_of(state, game)]
    score = min(game.hidden[0], 0) * output[0]  # The first unit is not rectified.
    for unit in range(HIDDEN):
        score += max(game.hidden[unit], 0) * output[unit]
    return score // WEIGHT_UNIT
