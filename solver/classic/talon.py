"""The stock and waste. With endless passes they are a set of cards, some of them within reach."""

from solver.classic.cards import holds, only
from solver.classic.layout import Rules, State
from solver.kernel.compiling import inner
from solver.kernel.instructions import bit_count


@inner
def within_reach(state: State, rules: Rules) -> int:
    """The cards of the reserve that can be played, after turning the stock if need be."""
    if rules.turn == 1:
        return state.reserve
    # Bit k stands for the card that tops a waste of k.
    whole_turns = 0x1249_2492_4924_9249
    sizes = whole_turns | whole_turns << state.waste_size | 1 << bit_count(state.reserve)
    reached = 0
    for index in range(rules.talon_size):
        card = rules.talon[index]
        present = state.reserve >> card & 1
        sizes >>= present
        reached |= only(card) * (sizes & present)
    return reached


@inner
def waste_size_at(state: State, rules: Rules, card: int) -> int:
    """How many cards the waste holds when this one tops it."""
    size = index = 0
    while rules.talon[index] != card:
        size += holds(state.reserve, rules.talon[index])
        index += 1
    return size + 1


@inner
def turns_to(state: State, rules: Rules, size: int) -> int:
    """The taps on the stock that make a waste of this size."""
    total, turn = bit_count(state.reserve), rules.turn
    ahead = size - state.waste_size
    if ahead >= 0 and (ahead % turn == 0 or size == total):
        return (ahead + turn - 1) // turn
    return (total - state.waste_size + turn - 1) // turn + 1 + size // turn


@inner
def phase(state: State, rules: Rules) -> int:
    """The size of the waste, or 0 if a new pass would bring the same cards within reach."""
    if rules.turn == 1 or state.waste_size % 3 == 0:
        return 0
    return 0 if state.waste_size == bit_count(state.reserve) else state.waste_size
