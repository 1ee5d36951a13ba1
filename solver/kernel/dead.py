"""Positions that cannot be won, for games built in suit whose spaces take only Kings.

The position is played out under kinder rules, in which nothing gained is ever lost: a card once
uncovered stays free to build on, and a space once made takes every King. Whatever can happen in
the real game can happen there, no later. So if a card fails to get home even then, it never will.
"""

from solver.kernel.compiling import inner
from solver.kernel.instructions import lowest_bit
from solver.kernel.layout import FACES, KINGS, STOCK, WASTE, Game, State
from solver.kernel.play import climb

# What is known of a card, in `game.loose`.
_UNCOVERED = 1  # It can be the top of a column.
_PARTED = 2  # It can leave the card it lies on.


@inner
def _has_landing(state: State, game: Game, card: int) -> bool:
    """Whether a card it builds on can be uncovered other than as part of its own load."""
    for base in range((card | 1) + 1, (card | 1) + 3):
        if game.loose[base] & _UNCOVERED:
            carrier = base
            while carrier and carrier != card and not game.loose[carrier] & _PARTED:
                carrier = state.below[carrier]
            if carrier != card:
                return True
    return False


@inner
def is_dead(state: State, game: Game) -> bool:
    # Masks of faces come in pairs, one for each copy.
    held0 = held1 = 0  # In a column, not yet parted.
    free0 = free1 = 0  # Can be on top of a column or the waste.
    wanted = 0
    for card in range(128):
        game.loose[card] = 0
    for column in range(game.columns):
        card = state.top[column]
        game.loose[card] = _UNCOVERED
        wanted |= game.takes[card >> 1]
        free0 |= (~card & 1) << (card >> 1)
        free1 |= (card & 1) << (card >> 1)
        while card:
            held0 |= (~card & 1) << (card >> 1)
            held1 |= (card & 1) << (card >> 1)
            card = state.below[card]

    # Cards of the talon are `offered` once they can be on top of the waste. `game.pile` holds the
    # turned stock cards that cannot have been played yet; the waste as it stands lies under them.
    offered0 = offered1 = 0
    stock, waste, turned = state.top[STOCK], state.top[WASTE], 0
    any_order = state.redeals > 0 or game.turn > 1
    while (stock and (any_order or game.blind)) or (waste and state.redeals):
        card = stock if stock else waste
        stock, waste = (state.below[stock], waste) if stock else (stock, state.below[waste])
        offered0 |= (~card & 1) << (card >> 1)
        offered1 |= (card & 1) << (card >> 1)
    free0, free1 = free0 | offered0, free1 | offered1

    while True:
        once = climb(state.once, free0 | free1)
        twice = climb(state.twice, free0 & free1 | state.once & (free0 | free1))
        if twice & FACES == FACES:
            return False
        homing = (once << 1 & ~state.once | twice << 1) & FACES
        changed = False

        for copy in range(2):
            held, free = (held1, free1) if copy else (held0, free0)
            unhindered = free & homing | wanted & KINGS
            candidates = held & (wanted | unhindered)
            while candidates:
                face = lowest_bit(candidates)
                candidates &= candidates - 1
                card = 2 * face + copy
                if unhindered >> face & 1 or _has_landing(state, game, card):
                    changed = True
                    held0 &= ~((1 - copy) << face)
                    held1 &= ~(copy << face)
                    base = state.below[card]
                    game.loose[card] |= _PARTED
                    game.loose[base] |= _UNCOVERED
                    wanted |= game.takes[base >> 1]
                    free0 |= (~base & 1) << (base >> 1)
                    free1 |= (base & 1) << (base >> 1)

        while (offered0 | offered1) & wanted:
            changed = True
            face = lowest_bit((offered0 | offered1) & wanted)
            copy = ~offered0 >> face & 1
            offered0 &= ~((1 - copy) << face)
            offered1 &= ~(copy << face)
            game.loose[2 * face + copy] = _UNCOVERED | _PARTED
            wanted |= game.takes[face]

        # Play the waste's top card if it can go anywhere; turn only when nothing else is left.
        card = game.pile[turned - 1] if turned else waste
        while not changed and not (wanted | homing) >> (card >> 1) & 1:
            if stock == 0:
                return True
            card = game.pile[turned] = stock
            stock, turned = state.below[stock], turned + 1
        if (wanted | homing) >> (card >> 1) & 1:
            waste, turned = (waste, turned - 1) if turned else (state.below[waste], 0)
            bit0, bit1 = (~card & 1) << (card >> 1), (card & 1) << (card >> 1)
            offered0, offered1 = offered0 | bit0, offered1 | bit1
            free0, free1 = free0 | bit0, free1 | bit1
