"""How bad a position looks: a sum of fitted weights, one for each thing noticed about it.

The heart of it is a rough timetable. A card *arrives* when it could first be on top of a pile:
soon in a column, in its turn in the stock, after the whole stock in the waste. It is *due* home
when it and one copy of every lower card of its suit have arrived. So the evaluation can tell a
card that is harmless to bury from one that the coming stock will be waiting for.

Given a `tally`, each function also counts the weights it used, for fitting.
"""

from solver.kernel import features as f
from solver.kernel.compiling import inner, lowest_bit, signed
from solver.kernel.layout import ON_HIGHER, STOCK, WASTE, Array, Game, State
from solver.kernel.play import fits_home

_NEVER = 255
_AFTER_STOCK = 6  # From the last turn of the stock to the start of digging in the waste.
_FEW, _DOZEN = 4, 12


@inner
def _weigh(weights: Array, tally: Array, index: int) -> int:
    index &= 0xFFFF  # Tells the compiler that it is not negative.
    if tally is not None:
        tally[index] += 1
    return weights[index]


@inner
def phase_of(state: State, game: Game) -> int:
    """Which set of weights suits this point in the stock."""
    left = state.stock_size + state.redeals * game.dealt_stock
    if left == 0:
        return f.PHASES - 1
    whole = max(game.passes * game.dealt_stock, left)
    return (whole - left) * (f.PHASES - 1) // whole


@inner
def _time_arrivals(state: State, game: Game) -> None:
    """Fill `arrival` and `place`, and list the piles in `order`, each top first and ended by 0."""
    for card in range(128):
        game.arrival[card] = 0
        game.place[card] = f.AT_HOME
    listed = 0
    for column in range(game.columns):
        card, time = state.top[column], 1
        while card:
            base = state.below[card]
            broken = game.link[card >> 1, base >> 1] >= ON_HIGHER
            game.arrival[card] = time
            game.place[card] = f.IN_SEQUENCE + broken
            game.order[listed] = card
            card, time, listed = base, time + 1 + broken, listed + 1
        game.order[listed] = 0
        listed += 1
    card, time = state.top[STOCK], 2
    while card:
        game.arrival[card] = 2 + state.stock_size // 2 if game.blind else time
        game.place[card] = f.IN_STOCK
        card, time = state.below[card], time + 1
    card, first = state.top[WASTE], listed
    while card:
        game.order[listed] = card
        card, listed = state.below[card], listed + 1
    game.order[listed] = 0
    for index in range(first, listed):
        card = game.order[index]
        ahead = listed - 1 - index if state.redeals else index - first
        game.arrival[card] = state.stock_size + _AFTER_STOCK + ahead
        game.place[card] = f.IN_WASTE


@inner
def _weigh_suits(state: State, game: Game, weights: Array, tally: Array) -> int:
    """Fill `due`, `need` and `soonest`. The copy to arrive first goes on the higher foundation."""
    score = 0
    spent = state.stock_size + _AFTER_STOCK
    for face in range(64):
        game.soonest[face] = _NEVER
    for zero in range(0, 64, 16):
        next_high = lowest_bit(~state.once >> zero)
        next_low = lowest_bit(~state.twice >> zero)
        due_first = due_second = 0
        for rank in range(next_low, 14):
            face = (zero + rank) & 63
            first = 2 * face + (game.arrival[2 * face + 1] < game.arrival[2 * face])
            second = first ^ 1
            arrival, place = game.arrival[second], game.place[second]
            slack = f.SIGNED_SPAN[(256 + due_second - arrival) & 511]
            due_second = max(due_second, arrival)
            game.due[second], game.need[second] = due_second, rank - next_low
            score += _weigh(weights, tally, f.SLACK + (4 * place + 2) * f.ROW + slack)
            late = 2 * place + (due_second >= spent)
            score += _weigh(weights, tally, f.LATE + late * f.ROW + rank)
            if rank >= next_high:
                arrival, place = game.arrival[first], game.place[first]
                slack = f.SIGNED_SPAN[(256 + due_first - arrival) & 511]
                due_first = max(due_first, arrival)
                game.due[first], game.need[first] = due_first, rank - next_high
                score += _weigh(weights, tally, f.SLACK + 4 * place * f.ROW + slack)
                late = 2 * place + (due_first >= spent)
                score += _weigh(weights, tally, f.LATE + late * f.ROW + rank)
            game.soonest[face] = arrival
    return score


@inner
def _landing_time(game: Game, face: int) -> int:
    return min(
        game.soonest[game.parents[face, 0]],
        game.soonest[game.parents[face, 1]],
        game.soonest[game.parents[face, 2]],
        game.soonest[game.parents[face, 3]],
    )


@inner
def _blocking(face: int, under: int, vital: int) -> int:
    """0, 1 or 2 as the card lies over no, a spare, or a vital lower card of its suit."""
    lower = (1 << face) - (1 << (face & 48))
    return int(under & lower != 0) + int(vital & lower != 0)


@inner
def _weigh_column(
    state: State, game: Game, start: int, end: int, weights: Array, tally: Array
) -> tuple[int, int]:
    """The score and the number of breaks of the column at `order[start:end]`."""
    foot = game.order[end - 1]
    breaks = game.arrival[foot] - (end - start)
    score = _weigh(weights, tally, f.BREAKS + (foot >> 1 & 15 == 13) * f.ROW + min(breaks, 15))
    score += _weigh(weights, tally, f.HEIGHT + (breaks == 0) * f.ROW + min(end - start, 15))
    under = vital = base = 0
    earliest, above = _NEVER, breaks
    for index in range(end - 1, start - 1, -1):
        card = signed(game.order[index & 255])
        face, due = card >> 1, game.due[card]
        rank, link = face & 15, game.link[face, base]
        broken = link >= ON_HIGHER
        above -= broken
        blocking = _blocking(face, under, vital)
        covering = f.SIGNED_SPAN[(256 + due - earliest) & 511]
        score += _weigh(weights, tally, f.LINK + link * f.ROW + rank)
        score += _weigh(weights, tally, f.COVERS + 2 * broken * f.ROW + covering)
        score += _weigh(weights, tally, f.BLOCKS + (3 * broken + blocking) * f.ROW + rank)
        score += _weigh(weights, tally, f.BURIED + min(above, 3) * f.ROW + game.need[card])
        if broken or base == 0:
            row = 2 * (blocking > 0) + (under >> game.parents[face, 0] & 1)
            landing = f.SPAN[_landing_time(game, face)]
            score += _weigh(weights, tally, f.LANDING + row * f.ROW + landing)
        vital |= (under | state.once) & 1 << face
        under |= 1 << face
        earliest, base = min(earliest, due), face
    return score, breaks


@inner
def _weigh_waste(state: State, game: Game, start: int, weights: Array, tally: Array) -> int:
    end = start
    while game.order[end]:
        end += 1
    score = under = vital = base = 0
    for index in range(end - 1, start - 1, -1):
        card = signed(game.order[index & 255])
        face = card >> 1
        rank, landing = face & 15, _landing_time(game, face)
        score += _weigh(weights, tally, f.WASTE_LINK + game.link[base, face] * f.ROW + rank)
        row = _blocking(face, under, vital)
        score += _weigh(weights, tally, f.WASTE_BLOCKS + row * f.ROW + rank)
        depth = f.DEPTH_ROW[(index - start) & 127]
        score += _weigh(weights, tally, f.WASTE_DEPTH + depth + game.need[card])
        row = landing > game.arrival[card]
        score += _weigh(weights, tally, f.WASTE_LANDING + row * f.ROW + f.SPAN[landing])
        vital |= (under | state.once) & 1 << face
        under |= 1 << face
        base = face
    return score


@inner
def evaluate(state: State, game: Game, weights: Array, tally: Array) -> int:
    """Lower is better. `weights` and `tally` have the shape (FEATURES,); `tally` may be None."""
    _time_arrivals(state, game)
    score = _weigh_suits(state, game, weights, tally)

    playable = fits_home(state)
    for column in range(game.columns):
        if state.top[column]:
            playable |= game.takes[state.top[column] >> 1]
    few = dozen = coming = 0
    card = 0 if game.blind else state.top[STOCK]
    for turn in range(_DOZEN):
        if card:
            dozen |= 1 << (card >> 1)
            few = dozen if turn < _FEW else few
            coming += playable >> (card >> 1) & 1
            card = state.below[card]
    score += _weigh(weights, tally, f.COMING + coming)

    start = spaces = unbroken = 0
    for _ in range(game.columns):
        end = start
        while game.order[end]:
            end += 1
        if end == start:
            spaces += 1
        else:
            cost, breaks = _weigh_column(state, game, start, end, weights, tally)
            face = game.order[start] >> 1
            row = 2 * (game.takes[face] & few != 0) + (game.takes[face] & dozen != 0)
            score += cost + _weigh(weights, tally, f.TOP + row * f.ROW + (face & 15))
            unbroken += breaks == 0
        start = end + 1
    score += _weigh(weights, tally, f.SPACES + spaces)
    score += _weigh(weights, tally, f.UNBROKEN + unbroken + spaces)
    return score + _weigh_waste(state, game, start, weights, tally)
