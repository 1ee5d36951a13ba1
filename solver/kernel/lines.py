"""Turning a sweep's trail into a short line of single moves.

To see whether a line still wins without one of its moves, the rest is followed by intent ("this
card onto that one") and not by column, since leaving out a move changes where cards are.
"""

from solver.kernel.compiling import entry, inner, signed
from solver.kernel.hashing import position_key
from solver.kernel.layout import (
    BASE_SHIFT,
    FORCED,
    HOME,
    LIFT_ANY,
    LIFT_RUN,
    MAX_LINE,
    TURN,
    WASTE,
    Array,
    Game,
    State,
)
from solver.kernel.moves import stock_move
from solver.kernel.play import accepts, fits_home, is_won, play, settle

_MISSES_ALLOWED = 4  # Later moves that may fall away with the one left out.


@inner
def _can_lift(state: State, game: Game, source: int, card: int) -> bool:
    above = state.top[source]
    while above and above != card:
        base = state.below[above]
        in_run = game.lift == LIFT_RUN and game.takes[base >> 1] >> (above >> 1) & 1 != 0
        if source == WASTE or not (in_run or game.lift == LIFT_ANY):
            return False
        above = base
    return above != 0


@inner
def _move_for(state: State, game: Game, intent: int) -> int:
    """The legal move that does what a journal record did, or 0."""
    source, target, card = intent & 15, intent >> 4 & 15, intent >> 8 & 127
    if card == 0:
        return stock_move(state)
    tried = 0
    while not _can_lift(state, game, source, card):
        if tried > game.columns:
            return 0
        source = tried if tried < game.columns else WASTE
        tried += 1
    if target == HOME:
        fits = state.top[source] == card and fits_home(state) >> (card >> 1) & 1 != 0
        return source | HOME << 4 | card << 8 if fits else 0
    base = intent >> BASE_SHIFT & 127
    if source != WASTE and state.below[card] == base:
        return 0
    # The very card it was put on, else another of the same rank.
    for mask in (127, 30):
        for offset in range(game.columns):
            column = (target + offset) % game.columns
            alike = (state.top[column] ^ base) & mask == 0
            if alike and column != source and accepts(state, game, column, card):
                return source | column << 4 | card << 8
    return 0


@inner
def _follow(state: State, game: Game, intents: Array, start: int, end: int, dropped: int) -> None:
    misses = 0
    for index in range(start, end):
        if index == dropped:
            continue
        move = _move_for(state, game, intents[index])
        if move:
            play(state, game, move)
        elif misses == _MISSES_ALLOWED:
            return
        else:
            misses += 1


@inner
def _chosen_moves(game: Game, intents: Array) -> int:
    """Copy the journal's unforced moves to `intents` and return how many there are."""
    count = 0
    for index in range(game.written):
        if not game.journal[index] & FORCED:
            intents[count] = game.journal[index]
            count += 1
    return count


@inner
def _trim(states: Array, game: Game, intents: Array) -> bool:
    """Go once through the winning line in the journal, and say whether it got shorter."""
    before = length = game.written
    count = _chosen_moves(game, intents)
    states[1] = states[0]
    game.written = 0
    settle(states[1], game)
    index = signed(0)
    while index < count:
        prefix, intent = game.written, intents[index]
        card = intent >> 8 & 127
        again = index + 1
        while again < count and intents[again] >> 8 & 127 != card:
            again += 1
        # Leave the move out, or send the card straight to where it goes next.
        for attempt in range(2 if card and again < count else 1):
            states[2] = states[1]
            if attempt:
                intents[index] = intents[again]
            _follow(states[2], game, intents, index, count, again if attempt else index)
            if is_won(states[2]) and game.written < length:
                length, count = game.written, _chosen_moves(game, intents)
                game.written = prefix
                break
            intents[index], game.written = intent, prefix
        else:
            _follow(states[1], game, intents, index, index + 1, count)
            index += 1
    return length < before


@inner
def retrace(trail: Array, last: int, moves: Array) -> int:
    """List the moves that led to `trail[last]`, latest first, and return how many there are."""
    count = 0
    while last and count < len(moves):
        moves[count] = trail[last] & 0xFFFF
        count, last = count + 1, trail[last] >> 16
    return count


@entry
def spell_out(states: Array, games: Array, trail: Array, last: int, intents: Array) -> None:
    """Write the line that ends at `trail[last]` in the journal, forced moves included.

    `states` (3,) starts with the root; the line's end is left at [1]. `intents` is (MAX_LINE,).
    """
    game = games[0]
    count = retrace(trail, last, intents)
    states[1] = states[0]
    game.written = 0
    settle(states[1], game)
    for index in range(count - 1, -1, -1):
        play(states[1], game, intents[index])


@entry
def shorten(states: Array, games: Array, intents: Array) -> None:
    """Shorten the winning line in the journal until no move can be left out."""
    while games[0].written < MAX_LINE and _trim(states, games[0], intents):
        pass


@inner
def _outcome(states: Array, game: Game, intents: Array, urgent: int, count: int) -> int:
    """A hash of the talon after the urgent moves, and of the position after them all."""
    states[1] = states[0]
    settle(states[1], game)
    _follow(states[1], game, intents, signed(0), urgent, count)
    talon = states[1].talon_cards
    _follow(states[1], game, intents, urgent, count, count)
    return talon + position_key(states[1], game)


@entry
def postpone(states: Array, games: Array, intents: Array) -> None:
    """Of the journal's moves, which end with a turn, make only those that cannot wait.

    A move from a column can as well be made after the turn, when more is known, unless a card
    from the waste depends on it. The new line's end is left at `states[1]`.
    """
    game = games[0]
    count = urgent = max(_chosen_moves(game, intents) - 1, 0)
    goal = _outcome(states, game, intents, urgent, count)
    for index in range(count - 1, -1, -1):
        intent = intents[index]
        for later in range(index, urgent - 1):
            intents[later] = intents[later + 1]
        intents[urgent - 1] = intent
        if _outcome(states, game, intents, urgent - 1, count) == goal:
            urgent -= 1
        else:
            for later in range(urgent - 1, index, -1):
                intents[later] = intents[later - 1]
            intents[index] = intent
    game.written = 0
    intents[urgent] = TURN
    _outcome(states, game, intents, urgent + 1, urgent + 1)
