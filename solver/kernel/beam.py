"""One sweep of the search: best first within each stage, and a stage for each step of the stock.

A position competes only with others that have seen the same cards. Once the stock is spent, each
card played from the waste starts a stage. No move leads back to an earlier stage, so only two are
ever held, and the table of positions seen is small enough to stay in the processor's cache.
"""

from typing import Any

import numpy as np

from solver.kernel.compiling import entry, inner, signed, unsigned
from solver.kernel.dead import is_dead
from solver.kernel.evaluation import evaluate, phase_of
from solver.kernel.layout import MAX_MOVES, REDEAL, STOCK, TURN, WASTE, Array, Game, State
from solver.kernel.moves import list_moves
from solver.kernel.play import is_won, play, settle

Sweep = Any

# Why `advance` returned.
PAUSED, STAGE_DONE, WON, ENDED, STOCK_SEEN = range(5)

SWEEP = np.dtype(
    [
        ("width", "i8"),  # Positions expanded in a stage.
        ("noise", "i8"),  # The most that chance adds to a score.
        ("seed", "u8"),
        ("crowding", "i8"),
        ("stepwise", "?"),  # Return after every stage.
        ("narrowed", "?"),  # Something was left unexpanded, so the sweep proves nothing.
        ("open", "?"),  # A stage is under way.
        ("nodes", "i8"),
        ("stage", "i8"),
        ("phase", "i8"),
        ("held", "i8"),  # Positions in this stage's half of the pool.
        ("waiting", "i8"),  # Positions in the other half.
        ("queued", "i8"),
        ("expanded", "i8"),
        ("best", "i8"),  # The lowest score of those expanded in this stage.
        ("trailed", "i8"),
        ("last", "i8"),  # Where in the trail the line found ends.
    ],
    align=True,
)

_STAMP_BITS = 10
_MIXER = 0x9E37_79B9_7F4A_7C15
_INDEX = 0xFFFF_FFFF
_WORST = 1 << 62
_CROWD_COST = (100 * np.log2(1 + np.arange(4096))).astype(np.int16)


@inner
def _mix(key: int) -> int:
    key *= unsigned(_MIXER)
    return key ^ key >> 32


@inner
def _key_of(state: State, game: Game) -> int:
    """A hash that ignores the order of the columns and which twin is which in them."""
    key = _mix(state.talon_key + unsigned(state.stock_size + 256 * state.redeals))
    for column in range(game.columns):
        card, chain = state.top[column], unsigned(0 if game.prune else column)
        while card:
            chain = _mix(chain + game.keys[card | 1])
            card = state.below[card]
        key += _mix(chain)  # Adding, unlike XOR, does not cancel twin columns.
    return key


@inner
def _is_new(seen: Array, key: int, stage: int) -> bool:
    """Add a key to an open-addressed set. Entries stamped with an earlier stage count as empty."""
    stamp = unsigned(stage)
    stamped = key >> _STAMP_BITS << _STAMP_BITS | stamp
    mask = unsigned(len(seen) - 1)
    slot = key & mask
    while seen[slot] != stamped:
        if seen[slot] ^ seen[slot] >> _STAMP_BITS << _STAMP_BITS != stamp:
            seen[slot] = stamped
            return True
        slot = (slot + unsigned(1)) & mask
    return False


@inner
def _push(queue: Array, size: int, item: int) -> None:
    while size and queue[(size - 1) >> 1] > item:
        queue[size] = queue[(size - 1) >> 1]
        size = (size - 1) >> 1
    queue[size] = item


@inner
def _pop(queue: Array, size: int) -> int:
    """Take the least item from a binary heap that is left with `size` items."""
    least, item, hole = queue[0], queue[size], 0
    while 2 * hole + 1 < size:
        child = 2 * hole + 1
        child += queue[child + 1] < queue[child]
        if item <= queue[child]:
            break
        queue[hole] = queue[child]
        hole = child
    queue[hole] = item
    return least


@inner
def _offer(
    sweep: Sweep,
    game: Game,
    state: State,
    index: int,
    weights: Array,
    queue: Array,
    seen: Array,
    crowds: Array,
) -> bool:
    """Queue a position unless this stage has met it."""
    key = _key_of(state, game)
    if not _is_new(seen, key, sweep.stage):
        return False
    score = evaluate(state, game, weights[sweep.phase], None)
    if sweep.noise:
        score += signed(_mix(_mix(key + sweep.seed)) >> 32) * sweep.noise >> 32
    if sweep.crowding:
        slot = _mix(state.talon_key + unsigned(state.once + 3 * state.twice)) & unsigned(
            len(crowds) - 1
        )
        count = crowds[slot] & 4095 if crowds[slot] >> 12 == sweep.stage else 0
        score += _CROWD_COST[count] * sweep.crowding // 100
        crowds[slot] = sweep.stage << 12 | min(count + 1, 4095)
    _push(queue, sweep.queued, (score << 32) + index)
    sweep.queued += 1
    return True


@inner
def ends_stage(state: State, move: int) -> bool:
    spent = state.top[STOCK] == 0 and state.redeals == 0
    return move in (TURN, REDEAL) or (spent and move & 15 == WASTE)


@inner
def _extend(sweep: Sweep, trail: Array, state: State) -> int:
    """Note how a position was reached, and return where."""
    trail[sweep.trailed] = state.parent << 16 | state.move
    sweep.trailed += 1
    return sweep.trailed - 1


@entry
def advance(
    sweeps: Array,
    games: Array,
    weights: Array,
    pool: Array,
    queue: Array,
    seen: Array,
    crowds: Array,
    trail: Array,
    node_limit: int,
) -> int:
    """Carry a sweep on until it has made `node_limit` positions or has something to report.

    `sweeps` and `games` hold one record each. `pool` (2, room) starts with the root at [1, 0].
    `weights` is (PHASES, FEATURES), `queue` (room,), and `seen` a power of two beyond `room`.
    A blind sweep commits to one position before each turn, and stops after the last turn.
    """
    sweep, game = sweeps[0], games[0]
    room = pool.shape[1]
    if sweep.stage == 0:
        settle(pool[1, 0], game)
    while True:
        if not sweep.open:
            if sweep.waiting == 0:
                return ENDED
            sweep.stage += 1
            sweep.held, sweep.waiting = sweep.waiting, 0
            sweep.queued, sweep.expanded, sweep.best, sweep.open = 0, 0, _WORST, True
            here = pool[sweep.stage & 1]
            if is_won(here[0]) or (game.blind and here[0].stock_size == 0):
                sweep.last = _extend(sweep, trail, here[0])
                return WON if is_won(here[0]) else STOCK_SEEN
            sweep.phase = phase_of(here[0], game)
            for index in range(sweep.held):
                _offer(sweep, game, here[index], index, weights, queue, seen, crowds)

        here, there = pool[sweep.stage & 1], pool[~sweep.stage & 1]
        while sweep.queued:
            full = max(sweep.held, sweep.waiting) + MAX_MOVES > room
            if sweep.expanded >= sweep.width or full or sweep.trailed + 2 > len(trail):
                sweep.narrowed = True
                break
            if sweep.nodes >= node_limit:
                return PAUSED
            sweep.queued -= 1
            item = _pop(queue, sweep.queued)
            state = here[item & _INDEX]
            if game.spot_dead and is_dead(state, game):
                continue
            parent = _extend(sweep, trail, state)
            # The last stage may be a long way from end to end, so only the pool limits it.
            sweep.expanded += state.top[STOCK] != 0 or state.top[WASTE] != 0
            for index in range(list_moves(state, game)):
                move = game.moves[index]
                onward = ends_stage(state, move)
                if onward and game.blind:
                    if item >= sweep.best:
                        continue
                    sweep.best, sweep.last, sweep.waiting = item, parent, 0
                half, slot = (there, sweep.waiting) if onward else (here, sweep.held)
                half[slot] = state
                child = half[slot]
                child.parent, child.move = parent, move
                game.written = 0
                play(child, game, move)
                sweep.nodes += 1
                if is_won(child) and not game.blind:
                    sweep.last = _extend(sweep, trail, child)
                    return WON
                if onward:
                    sweep.waiting += 1
                elif _offer(sweep, game, child, slot, weights, queue, seen, crowds):
                    sweep.held += 1
        sweep.open = False
        if sweep.stepwise:
            return STAGE_DONE
