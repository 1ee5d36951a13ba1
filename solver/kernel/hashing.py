"""Hashes of positions, and the set of those already seen."""

from solver.kernel.compiling import inner, signed, unsigned
from solver.kernel.instructions import lowest_bit
from solver.kernel.layout import Array, Game, State

_STAMP_BITS = 10


@inner
def mix(key: int) -> int:
    key *= unsigned(0x9E37_79B9_7F4A_7C15)
    return key ^ key >> 32


@inner
def foundations_key(state: State) -> int:
    return mix(mix(mix(unsigned(state.once))) + unsigned(state.twice))


@inner
def talon_key(state: State) -> int:
    """A hash of everything but the columns."""
    turned = mix(unsigned(state.stock_size + 256 * state.redeals))
    return mix(state.talon_cards + turned + foundations_key(state))


@inner
def position_key(state: State, game: Game) -> int:
    """A hash that ignores the order of the columns and which twin is which in them.

    Only the columns that have changed are walked again.
    """
    stale = ((1 << game.columns) - 1) & ~signed(state.hashed)
    state.hashed |= stale
    while stale:
        column = lowest_bit(stale)
        stale &= stale - 1
        card, chain = state.top[column], unsigned(0 if game.prune else column)
        while card:
            chain = mix(chain + game.keys[card | 1])
            card = state.below[card]
        state.column_keys[column] = chain
    key = talon_key(state)
    for column in range(game.columns):
        key += mix(state.column_keys[column])  # Adding, unlike XOR, does not cancel twin columns.
    return key


@inner
def is_new(seen: Array, key: int, stage: int) -> bool:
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
