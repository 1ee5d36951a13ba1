"""Spotting positions that are lost even under kinder rules, where nothing gained is lost again."""

from solver.classic.cards import children, holds, is_card, only, parents, ranks_down, ranks_up
from solver.classic.layout import GROUND, PACK, Rules, State
from solver.classic.play import foundation_tops
from solver.classic.talon import within_reach
from solver.kernel.compiling import inner
from solver.kernel.instructions import lowest_bit


@inner
def _could_surface(state: State, rules: Rules, gone: int) -> int:
    """The talon's cards that other turns of three could bring up, if any of `gone` may leave."""
    cards = size = gone_before = previous = 0
    for index in range(rules.talon_size):
        card = only(rules.talon[index]) & state.reserve
        if card:
            size = size + 1 if size < 2 else 0
            cards |= card if gone_before >= size else 0
            cards |= previous if card & gone else 0
            gone_before += card & gone != 0
            previous = card
    return cards


@inner
def _has_base(state: State, card: int, bare: int, gone: int) -> bool:
    """Whether one of its parents is bare, and no longer has to be part of its own load."""
    bases = parents(only(card)) & bare
    while bases:
        under = lowest_bit(bases)
        bases ^= only(under)
        while is_card(under) and under != card and not holds(gone, under):
            under = state.below[under]
        if under != card:
            return True
    return False


@inner
def is_dead(state: State, rules: Rules) -> bool:
    """For a game without cells."""
    in_columns = PACK & ~(state.home | state.reserve)
    movable = in_columns & ~state.face_down | within_reach(state, rules)
    bare, home = state.tops, state.home
    kings = rules.space_takes if state.spaces else 0
    gone = surfaced_for = 0  # The cards that can leave where they are now.
    while True:
        movable |= bare
        if rules.takes_back:
            movable |= foundation_tops(state) | ranks_down(gone, 1) & state.home
        homeward = ranks_up(home, 1) & ~home & (bare | movable & state.reserve)
        home |= homeward
        placed = movable & (children(bare) | kings)
        before = bare, gone
        bare |= placed & ~in_columns
        gone |= (placed | homeward) & ~in_columns
        leaving = (placed | homeward) & in_columns & ~gone
        while leaving:
            card = lowest_bit(leaving)
            leaving ^= only(card)
            if (
                holds(homeward | kings, card)
                or not rules.lifts_any
                or _has_base(state, card, bare, gone)
            ):
                gone |= only(card)
                if state.below[card] == GROUND:
                    kings = rules.space_takes
                else:
                    bare |= only(state.below[card])
        if not in_columns & ~gone and not state.reserve & ~movable:
            return False
        if not homeward and before == (bare, gone):
            if rules.turn == 1 or surfaced_for == gone & state.reserve:
                return home & PACK != PACK
            surfaced_for = gone & state.reserve
            movable |= _could_surface(state, rules, gone)
