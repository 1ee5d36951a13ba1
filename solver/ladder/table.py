"""The table as a player sees it: its legal moves, made and taken back."""

from solver.kernel.compiling import inner, signed
from solver.ladder.layout import (
    ACES,
    BACK,
    HOME,
    LIFT_ANY,
    LIFT_RUN,
    MAX_CHOICES,
    NOWHERE,
    Player,
    Rules,
    Table,
    Thoughts,
)


@inner
def move_of(source: int, target: int, count: int) -> int:
    return source | target << 5 | count << 10


@inner
def source_of(move: int) -> int:
    return move & 31


@inner
def target_of(move: int) -> int:
    return move >> 5 & 31


@inner
def count_of(move: int) -> int:
    return move >> 10 & 127


@inner
def holds(cards: int, card: int) -> bool:
    return cards >> card & 1 != 0


@inner
def top_of(table: Table, pile: int) -> int:
    return signed(table.cards[pile, table.height[pile]])


@inner
def push(table: Table, rules: Rules, player: Player, pile: int, card: int) -> None:
    height = table.height[pile]
    base, held = signed(table.cards[pile, height]), table.held[pile, height]
    cost = table.untidiness[pile, height] + player.lying_on[base, card]
    cost += player.deep * height * (base == BACK)
    cost += player.blocking * (held & rules.lower_in_suit[card] != 0)
    cost += player.covering * (held & rules.lower[card] != 0)
    joined = rules.lift == LIFT_ANY or (rules.lift == LIFT_RUN and holds(rules.takes[base], card))
    table.liftable[pile, height + 1] = table.liftable[pile, height] * joined | 1 << card
    table.held[pile, height + 1] = held | 1 << card
    table.untidiness[pile, height + 1] = cost
    table.cards[pile, height + 1] = card
    table.height[pile] = height + 1


@inner
def count_home(table: Table, rules: Rules, card: int, change: int) -> None:
    """Put a card on its foundation, or with a change of -1 take it off."""
    copies = table.home[card] + change
    table.home[card] = copies
    table.cards_home += change
    below = rules.packs if holds(ACES, card) else signed(table.home[card - 1])
    above = card & 15 < 13 and table.home[card + 1] < copies
    table.ready = table.ready & ~(3 << card) | signed(copies < below) << card | above * 2 << card
    table.all_home = table.all_home & ~(1 << card) | signed(copies == rules.packs) << card


@inner
def _shift(table: Table, rules: Rules, player: Player, move: int, source: int, target: int) -> None:
    height = table.height[source]
    table.height[source] = height - count_of(move)
    for index in range(height - count_of(move) + 1, height + 1):
        push(table, rules, player, target, signed(table.cards[source, index]))


@inner
def note(table: Table, move: int) -> None:
    table.journal[table.written] = move
    table.written += 1


@inner
def _send_home(table: Table, rules: Rules, source: int) -> None:
    card = top_of(table, source)
    note(table, move_of(source, signed(HOME), signed(1)) | card << 17)
    table.height[source] -= 1
    count_home(table, rules, card, signed(1))


@inner
def make(table: Table, rules: Rules, player: Player, move: int) -> None:
    if target_of(move) == HOME:
        _send_home(table, rules, source_of(move))
    else:
        note(table, move)
        _shift(table, rules, player, move, source_of(move), target_of(move))


@inner
def take_back(table: Table, rules: Rules, player: Player, mark: int) -> None:
    """Undo moves until the journal holds `mark` of them."""
    while table.written > mark:
        table.written -= 1
        move = signed(table.journal[table.written])
        if target_of(move) == HOME:
            count_home(table, rules, move >> 17, signed(-1))
            push(table, rules, player, source_of(move), move >> 17)
        else:
            _shift(table, rules, player, move, target_of(move), source_of(move))


@inner
def automatic_move(table: Table, rules: Rules) -> int:
    """The move of the first card that goes home by itself, or 0."""
    for pile in range(rules.waste + 1 - table.waste_waits):
        card = top_of(table, pile)
        if holds(table.ready, card) and (card & 15 <= 2 or not rules.takes[card] & ~table.all_home):
            return move_of(pile, signed(HOME), signed(1))
    return 0


@inner
def list_moves(table: Table, rules: Rules, thoughts: Thoughts, level: int, last: int) -> int:
    """List the moves that follow on from the `last`, or all if that is 0, and count them.

    A move follows on if it digs further, or uses the card just uncovered or just moved.
    """
    dug = source_of(last) if last else NOWHERE
    built = target_of(last) if last else NOWHERE
    anywhere = nearby = spaces = free_cells = 0
    space = cell = NOWHERE
    for pile in range(rules.columns):
        takes = rules.takes[top_of(table, pile)]
        anywhere |= takes
        if not last or pile == dug or pile == built:  # noqa: SIM109
            nearby |= takes
        if not table.height[pile]:
            spaces += 1
            if space == NOWHERE or pile == dug:
                space = pile
    for pile in range(rules.waste - 1, rules.columns - 1, -1):
        if not table.height[pile]:
            free_cells += 1
            cell = pile
    thoughts.places |= nearby | table.ready
    room = (free_cells + 1) << spaces if rules.cells else MAX_CHOICES
    found = 0
    for source in range(rules.waste + 1):
        height = table.height[source]
        free = not last or source == dug
        if not height or top_of(table, source) == BACK or found > MAX_CHOICES - 64:
            continue
        if holds(table.ready, top_of(table, source)) and (free or built == HOME):
            thoughts.choices[level, found] = move_of(source, signed(HOME), signed(1))
            found += 1
        if source == built:
            continue
        if free and cell != NOWHERE and source < rules.columns:
            thoughts.choices[level, found] = move_of(source, cell, signed(1))
            found += 1
        wanted = anywhere if free else nearby
        count, more = 0, table.liftable[source, height] & wanted != 0
        while more and count < room and found < MAX_CHOICES - 16:
            card = signed(table.cards[source, height - count])
            count += 1
            base = signed(table.cards[source, height - count])
            in_run = count < height and rules.lift == LIFT_RUN and holds(rules.takes[base], card)
            more = in_run or (rules.lift == LIFT_ANY and count < height and base != BACK)
            if not holds(wanted, card):
                continue
            # Into a space goes as much of a run as can, but never a whole column.
            fits = count == room >> 1 if in_run else count <= room >> 1
            spaced = fits and (count < height or source >= rules.columns)
            for target in range(rules.columns):
                if (
                    holds(rules.takes[top_of(table, target)], card)
                    and target != source
                    and (free or target == dug or target == built)  # noqa: SIM109
                    and (table.height[target] or (target == space and spaced))
                ):
                    thoughts.choices[level, found] = move_of(source, target, count)
                    found += 1
    return found
