"""A search that keeps every position it makes, and explores them in short best-first dives.

One long best-first search would spend itself under an early mistake. A dive ends when it stops
making progress, and the next starts from an untried position near the root, so none repeats
another's work and together they make a proof.
"""

from solver.classic.dead import is_dead
from solver.classic.evaluation import evaluate
from solver.classic.layout import MAX_MOVES, NO_MOVE, Search
from solver.classic.moves import list_moves
from solver.classic.play import is_won, play, position_key
from solver.kernel.compiling import entry, inner, signed, unsigned
from solver.kernel.hashing import is_new, mix
from solver.kernel.heap import pop, push
from solver.kernel.layout import Array

PAUSED, WON, DRY, FULL = range(4)

_SAMPLE = 32
_PLACE_BITS = 32
_LAST_PLACE = (1 << _PLACE_BITS) - 1
_WORST_SCORE = 1 << 30
_STAMP = 1


@inner
def _ticket(score: int, place: int) -> int:
    """Sorts by score, and then the newest first."""
    return score << _PLACE_BITS | _LAST_PLACE - place


@inner
def _start_of_dive(search: Search, pool: Array) -> int:
    """The shallowest in a sample of the untried positions, or 0 if none is left."""
    while search.oldest < search.stored and pool[search.oldest].tried:
        search.oldest += 1
    if search.oldest == search.stored:
        return 0
    best = 0
    for index in range(_SAMPLE):
        draw = signed(mix(mix(unsigned(_SAMPLE * search.nodes + index))) >> 1)
        place = search.oldest + draw % (search.stored - search.oldest)
        if not pool[place].tried and (not best or pool[place].depth < pool[best].depth):
            best = place
    return best or search.oldest


@inner
def _next_place(search: Search, pool: Array, queue: Array) -> int:
    if search.stalled > search.most_stalled or not 0 < search.queued < len(queue) - MAX_MOVES:
        search.queued, search.stalled, search.best_score = 0, 0, _WORST_SCORE
        return _start_of_dive(search, pool)
    search.queued -= 1
    search.stalled += 1
    ticket = pop(queue, search.queued)
    if ticket >> _PLACE_BITS < search.best_score:
        search.best_score, search.stalled = ticket >> _PLACE_BITS, 0
    return _LAST_PLACE - (ticket & _LAST_PLACE)


@entry
def advance(
    searches: Array, rulebook: Array, pool: Array, queue: Array, seen: Array, pause_at: int
) -> int:
    """Search on from `pool[0]`. After WON, the last position stored is the won one.

    DRY means that every position within reach has been tried, and FULL that the pool is.
    """
    search, rules = searches[0], rulebook[0]
    if search.regrown:
        search.regrown = False
        for place in range(1, search.stored):
            is_new(seen, position_key(pool[place], rules), _STAMP)
    while search.nodes < pause_at:
        if search.stored + MAX_MOVES > len(pool):
            return FULL
        if search.stored:
            place = _next_place(search, pool, queue)
            if not place:
                return DRY
            pool[place].tried = True
            if rules.spot_dead and is_dead(pool[place], rules):
                continue
            count = list_moves(pool[place], rules, search.moves, rules.thrifty)
        else:
            place, count, search.moves[0] = 0, 1, NO_MOVE
            search.stored, search.oldest, search.best_score = 1, 1, _WORST_SCORE
        for index in range(count):
            if search.nodes == search.most_nodes:
                return PAUSED
            search.nodes += 1
            pool[search.stored] = pool[place]
            state = pool[search.stored]
            play(state, rules, search.moves[index])
            if not is_new(seen, position_key(state, rules), _STAMP):
                continue
            state.parent, state.move, state.tried = place, search.moves[index], False
            state.depth += 1
            search.stored += 1
            if is_won(state):
                return WON
            push(queue, search.queued, _ticket(evaluate(state, rules), search.stored - 1))
            search.queued += 1
    return PAUSED
