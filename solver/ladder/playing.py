"""Whole games: the player chooses from the table, and the layout supplies what turns up."""

from solver.kernel.compiling import entry, inner, signed
from solver.ladder.dealing import reshuffle_unseen
from solver.ladder.layout import (
    ACES,
    BACK,
    CELL_FLOOR,
    CODES,
    COLUMN_FLOOR,
    MAX_LINE,
    STOCK,
    WASTE_FLOOR,
    Array,
    Layout,
    Player,
    Rules,
    Table,
    Thoughts,
)
from solver.ladder.table import (
    automatic_move,
    count_home,
    holds,
    make,
    move_of,
    note,
    push,
    source_of,
    target_of,
    top_of,
)
from solver.ladder.thinking import look, remember, seed_with

_IDLE_REDEALS = 2  # Made with no card played between them, before a player stops turning.
_LONGEST_GAME = MAX_LINE - 256  # The rest of the journal is for looking ahead.


@inner
def _set_out(table: Table, layout: Layout, rules: Rules, player: Player) -> None:
    table.written = table.cards_home = table.all_home = 0
    table.ready = ACES
    for card in range(CODES):
        table.home[card] = 0
    for card in range(CODES):
        if layout.home[card]:
            count_home(table, rules, card, signed(layout.home[card]))
    for pile in range(rules.waste + 1):
        table.height[pile] = 0
        floor = COLUMN_FLOOR if pile < rules.columns else CELL_FLOOR
        table.cards[pile, 0] = WASTE_FLOOR if pile == rules.waste else floor
        for index in range(1, layout.height[pile] + 1):
            card = BACK if index <= layout.face_down[pile] else signed(layout.cards[pile, index])
            push(table, rules, player, pile, card)


@inner
def _show_waste(table: Table, layout: Layout, rules: Rules, player: Player) -> None:
    table.height[rules.waste] = 0
    table.waste_waits = rules.turn > 1 and layout.redeals > 0
    if layout.waste_size:
        push(table, rules, player, rules.waste, signed(layout.waste[layout.waste_size - 1]))


@inner
def _turn(table: Table, layout: Layout, rules: Rules) -> None:
    """Turn from the stock or, if that is empty, turn the waste over."""
    if layout.stock_size:
        note(table, move_of(signed(STOCK), rules.waste, signed(1)))
        for _ in range(min(rules.turn, layout.stock_size)):
            layout.stock_size -= 1
            layout.waste[layout.waste_size] = layout.stock[layout.stock_size]
            layout.waste_size += 1
    else:
        note(table, move_of(rules.waste, signed(STOCK), signed(1)))
        for index in range(layout.waste_size):
            layout.stock[index] = layout.waste[layout.waste_size - 1 - index]
        layout.stock_size, layout.waste_size = layout.waste_size, 0
        layout.redeals -= 1


@inner
def _play(table: Table, layout: Layout, rules: Rules, player: Player, move: int) -> bool:
    """Make a move, if not 0, and the automatic ones. Say whether a new card came into view."""
    news = False
    move = move or automatic_move(table, rules)
    while move:
        make(table, rules, player, move)
        source = source_of(move)
        if source == rules.waste:
            layout.waste_size -= 1
            _show_waste(table, layout, rules, player)
            news = True
        elif top_of(table, source) == BACK:
            table.height[source] -= 1
            layout.face_down[source] -= 1
            card = signed(layout.cards[source, table.height[source] + 1])
            push(table, rules, player, source, card)
            news = True
        move = automatic_move(table, rules)
    return news


@inner
def _play_game(
    table: Table, layout: Layout, rules: Rules, player: Player, thoughts: Thoughts, first: int
) -> None:
    _set_out(table, layout, rules, player)
    thoughts.remembered = tries = idle_redeals = length = 0
    if source_of(first) == STOCK or target_of(first) == STOCK:
        _turn(table, layout, rules)
    elif first:
        thoughts.plan[0], length = first, 1
    _show_waste(table, layout, rules, player)
    looked = False  # Nothing has moved since a look that found nothing.
    while table.written < _LONGEST_GAME:
        home, news = table.cards_home, False
        for step in range(max(length, 1)):
            foreseen = table.cards_home
            news |= _play(table, layout, rules, player, thoughts.plan[step] if length else 0)
            if news and table.cards_home > foreseen:
                break  # What turned up may have changed the table.
        if news or table.cards_home > home:
            thoughts.remembered = tries = idle_redeals = 0
            looked = False
        elif length and thoughts.remembered:
            remember(table, rules, thoughts)
        can_turn = layout.stock_size or (
            layout.waste_size and layout.redeals and idle_redeals < _IDLE_REDEALS
        )
        length, depth, stuck = 0, player.glance, False
        if looked and can_turn and not holds(thoughts.places, top_of(table, rules.waste)):
            depth = 0
        while depth and not length:
            length = look(table, rules, player, thoughts, depth, stuck)
            looked = not length and not thoughts.slipped
            if depth < player.depth:
                depth = player.depth
            elif can_turn or stuck:
                depth = 0
            elif not length:
                depth, stuck = player.stuck_depth, True
        if not length:
            if not can_turn:
                return
            idle_redeals += not layout.stock_size
            _turn(table, layout, rules)
            _show_waste(table, layout, rules, player)
        elif not thoughts.gained:
            if tries == player.tries:
                return
            tries += 1
            idle_redeals = min(idle_redeals, _IDLE_REDEALS - 1)
            remember(table, rules, thoughts)


@entry
def play_games(
    layouts: Array,
    all_rules: Array,
    players: Array,
    tables: Array,
    all_thoughts: Array,
    first_seed: int,
    reshuffle: bool,
    first: int,
    homes: Array,
) -> int:
    """Play `layouts[0]` once for each element of `homes`, note the cards home, and count the wins.

    Each game opens with the move `first`, unless that is 0. `layouts[1]` is scratch space, and the
    last game's moves are left in the table's journal.
    """
    rules, table, thoughts = all_rules[0], tables[0], all_thoughts[0]
    wins = 0
    for game in range(len(homes)):
        seed = first_seed + game
        layouts[1] = layouts[0]
        seed_with(thoughts, seed)
        if reshuffle:
            reshuffle_unseen(layouts[1], rules, thoughts)
        _play_game(table, layouts[1], rules, players[seed % len(players)], thoughts, first)
        homes[game] = table.cards_home
        wins += table.cards_home == 52 * rules.packs
    return wins
