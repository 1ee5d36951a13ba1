"""Trying plans on guesses at the face-down cards."""

from solver.classic.frontier import WON, advance
from solver.classic.play import play
from solver.kernel.compiling import entry
from solver.kernel.layout import Array


@entry
def try_plan(
    plan: Array,
    guesses: Array,
    searches: Array,
    rulebook: Array,
    pool: Array,
    queue: Array,
    seen: Array,
) -> tuple[int, int]:
    """Follow the plan in each guess, and search on a little.

    Returns how many of the searches won, and the positions they made.
    """
    search = searches[0]
    made = wins = 0
    for index in range(len(guesses)):
        pool[0] = guesses[index]
        for step in range(len(plan)):
            play(pool[0], rulebook[0], plan[step])
        search.nodes = search.stored = search.queued = search.stalled = 0
        for slot in range(len(seen)):
            seen[slot] = 0
        if advance(searches, rulebook, pool, queue, seen, search.most_nodes) == WON:
            wins += 1
        made += search.nodes
    return wins, made
