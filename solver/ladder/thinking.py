"""Choosing what to do. Nothing here is given the layout, so nothing here can peek."""

from solver.kernel.compiling import inner, signed, unsigned
from solver.ladder.layout import (
    COLUMN_FLOOR,
    HOME,
    MAX_REMEMBERED,
    Player,
    Rules,
    Table,
    Thoughts,
)
from solver.ladder.table import (
    automatic_move,
    holds,
    list_moves,
    make,
    source_of,
    take_back,
    target_of,
    top_of,
)

_NEAR = 4  # A card that can go home counts as near under fewer cards than this.
_ATTENTION = 12  # Nobody looks further down a line that has already branched more ways than this.
_WORST = -(2**40)


@inner
def _mixed(word: int) -> int:
    """SplitMix64's finaliser."""
    bits = unsigned(word)
    bits = (bits ^ bits >> unsigned(30)) * unsigned(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> unsigned(27)) * unsigned(0x94D049BB133111EB)
    return signed(bits ^ bits >> unsigned(31))


@inner
def seed_with(thoughts: Thoughts, seed: int) -> None:
    thoughts.random = _mixed(seed)


@inner
def random_below(thoughts: Thoughts, limit: int) -> int:
    thoughts.random = signed(unsigned(thoughts.random) + unsigned(0x9E3779B97F4A7C15))
    return (_mixed(thoughts.random) & 0xFFFFFFFF) * limit >> 32


@inner
def _untidiness(table: Table, rules: Rules, player: Player) -> int:
    total = room = 0
    for pile in range(rules.waste + 1):
        height = table.height[pile]
        total += table.untidiness[pile, height]
        room += height == 0 and pile != rules.waste
        if table.held[pile, height] & table.ready and pile < rules.columns:
            for depth in range(min(_NEAR, height)):
                if holds(table.ready, signed(table.cards[pile, height - depth])):
                    total -= player.near * (_NEAR - depth)
    return total + (player.cramped >> room)


@inner
def _fingerprint(table: Table, rules: Rules) -> int:
    """Of the columns, in any order."""
    total = 0
    for pile in range(rules.columns):
        word = COLUMN_FLOOR
        for index in range(1, table.height[pile] + 1):
            word = signed(unsigned(word) * unsigned(1_000_003)) ^ signed(table.cards[pile, index])
        total = signed(unsigned(total) + unsigned(_mixed(word)))
    return total


@inner
def remember(table: Table, rules: Rules, thoughts: Thoughts) -> None:
    thoughts.positions[thoughts.remembered % MAX_REMEMBERED] = _fingerprint(table, rules)
    thoughts.remembered += 1


@inner
def _is_new(table: Table, rules: Rules, thoughts: Thoughts) -> bool:
    if thoughts.remembered:
        fingerprint = _fingerprint(table, rules)
        for index in range(min(thoughts.remembered, MAX_REMEMBERED)):
            if thoughts.positions[index] == fingerprint:
                return False
    return True


@inner
def look(
    table: Table, rules: Rules, player: Player, thoughts: Thoughts, depth: int, stuck: bool
) -> int:
    """Find the plan of up to `depth` moves that tidies the table most, and return its length.

    A player who is stuck overlooks nothing, and will take the plan that does least harm.
    """
    before = _untidiness(table, rules, player)
    best, length, level = _WORST, 0, signed(0)
    last = thoughts.places = thoughts.slipped = signed(0)
    listing = True
    while level >= 0:
        if listing:
            thoughts.left[level] = list_moves(table, rules, thoughts, level, last)
            thoughts.mark[level] = table.written
            thoughts.breadth[level] = thoughts.left[level] * (
                thoughts.breadth[level - 1] if level else 1
            )
            listing = False
        take_back(table, rules, player, thoughts.mark[level])
        if not thoughts.left[level]:
            level -= 1
            continue
        thoughts.left[level] -= 1
        move = last = thoughts.path[level] = signed(thoughts.choices[level, thoughts.left[level]])
        if not level and not stuck and random_below(thoughts, signed(1000)) < player.slip:
            thoughts.slipped = 1
            continue
        spent = thoughts.spent[level] + player.effort
        if target_of(move) == HOME:
            needed = rules.takes[top_of(table, source_of(move))] & ~(table.all_home | table.ready)
            spent += player.hasty * (needed != 0)
        while move:
            make(table, rules, player, move)
            move = automatic_move(table, rules)
        gain = before - _untidiness(table, rules, player) - spent
        if gain > 0 or stuck:
            # However careless the choice, a useful plan comes before a useless one.
            liking = gain + random_below(thoughts, player.noise) + player.noise * (gain > 0)
            if liking > best and _is_new(table, rules, thoughts):
                best, length = liking, level + 1
                for step in range(length):
                    thoughts.plan[step] = thoughts.path[step]
        if level + 1 < depth and thoughts.breadth[level] <= _ATTENTION * (1 + 3 * stuck):
            level += 1
            thoughts.spent[level] = spent
            listing = True
    thoughts.gained = best >= player.noise
    return length
