"""A best-first search, which keeps every position it makes."""

from solver.classic.dead import is_dead
from solver.classic.evaluation import evaluate
from solver.classic.layout import NO_MOVE, State
from solver.classic.moves import list_moves
from solver.classic.play import is_won, play, position_key
from solver.kernel.compiling import entry, inner, signed
from solver.kernel.hashing import is_new
from solver.kernel.heap import pop, push
from solver.kernel.layout import Array

PAUSED, WON, DRY, FULL = range(4)

_PLACE_BITS = 32
_LAST_PLACE = (1 << _PLACE_BITS) - 1


@inner
def _ticket(score: int, place: int) -> int:
    """Sorts by score, and then the newest first."""
    return score << _PLACE_BITS | _LAST_PLACE - place


@inner
def _place_of(ticket: int) -> int:
    return _LAST_PLACE - (ticket & _LAST_PLACE)


@inner
def _awaits_a_card(state: State) -> bool:
    """In a blind search, whether a face-down card has been uncovered."""
    return state.tops & state.face_down != 0


@entry
def advance(
    searches: Array, rulebook: Array, pool: Array, queue: Array, seen: Array, pause_at: int
) -> int:
    """Search on from `pool[0]`. After WON, the last position stored is the won one.

    DRY means that every position within reach has been tried, and FULL that the pool is.
    """
    search, rules = searches[0], rulebook[0]
    while search.queued or not search.stored:
        if search.nodes >= pause_at:
            return PAUSED
        if search.stored:
            search.queued -= 1
            place = _place_of(pop(queue, search.queued))
            if rules.prune and not rules.cells and is_dead(pool[place], rules):
                continue
            count = list_moves(pool[place], rules, search.moves, True)
        else:
            place, count, search.moves[0] = 0, 1, NO_MOVE
            search.stored = 1
        if search.stored + count > len(pool):
            return FULL
        for index in range(count):
            if search.nodes == search.most_nodes:
                return PAUSED
            search.nodes += 1
            pool[search.stored] = pool[place]
            state = pool[search.stored]
            play(state, rules, search.moves[index])
            key = position_key(state, rules)
            if not is_new(seen, key, search.stamp):
                continue
            state.parent, state.move = place, search.moves[index]
            state.depth += 1
            search.stored += 1
            if is_won(state):
                return WON
            score = evaluate(state, rules) + (signed(key >> 48) * search.noise >> 16)
            if not _awaits_a_card(state):
                push(queue, search.queued, _ticket(score, search.stored - 1))
                search.queued += 1
    return DRY
