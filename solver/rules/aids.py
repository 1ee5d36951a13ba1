"""What the table does for the player: automatic moves, the finish, taps, and dead ends."""

from collections.abc import Collection, Hashable, Iterable, Iterator

from solver.rules.cards import Card, Pile, cards_up_to, rank, suit
from solver.rules.engine import card_moves, foundation_for, piles_in_play, play, takes
from solver.rules.moves import HOME, WASTE, Line, Move, cell_index, is_cell
from solver.rules.position import InView, Position

# Bounds the cost of a request on contrived positions; sorted columns need one step per card.
_FINISH_STEP_LIMIT = 400
# "Going round" is asked after every move, so it gives up early on a table with room to move.
_ROUND_LIMIT = 400
_ROUND_MOVE_LIMIT = 12


def automatic_move(position: Position) -> Move | None:
    """The first card that goes home by itself: columns left to right, cells, then the waste."""
    for source, card in _ready_for_home(position):
        # Taking a card from a waste turned in groups would regroup the next pass.
        if source == WASTE and position.variant.turn > 1 and position.redeals:
            continue
        if source in position.taken_back:
            continue
        if rank(card) <= 2 or all(
            _all_home(position, other) for other in position.variant.builders[card]
        ):
            return Move(source, HOME)
    return None


def finishing_line(position: Position) -> Line | None:
    """With stock and waste empty, the moves that take every card straight home, if any do.

    It waits for the last face-down card, or its answer would tell what they are.
    """
    if position.stock or position.waste or any(position.face_down):
        return None
    seen: set[object] = set()
    pending: list[tuple[Position, Line]] = [(position, ())]
    while pending and len(seen) < _FINISH_STEP_LIMIT:
        position, line = pending.pop()
        if position.won:
            return line
        if position.layout not in seen:
            seen.add(position.layout)
            pending += [
                (play(position, move), (*line, move)) for move in _finishing_tries(position)
            ]
    return None


def settle(
    position: Position, *, send_home: bool = True, finish: bool = True
) -> tuple[Position, Line]:
    """Make the automatic moves that are due; return the new position and those moves."""
    made: list[Move] = []
    while send_home and (move := automatic_move(position)):
        position = play(position, move)
        made.append(move)
    for move in (finish and not position.taken_back and finishing_line(position)) or ():
        position = play(position, move)
        made.append(move)
    return position, tuple(made)


def is_idle(position: InView, move: Move) -> bool:
    """Whether the move only shifts a whole column into a space."""
    return (
        move.source >= 0
        and move.target >= 0
        and not position.face_up[move.target]
        and move.count == len(position.face_up[move.source]) + position.face_down[move.source]
    )


def turns_up(position: InView, move: Move) -> bool:
    """Whether the move uncovers a face-down card."""
    return (
        move.source >= 0
        and position.face_down[move.source] > 0
        and move.count == len(position.face_up[move.source])
    )


def is_stuck(position: Position) -> bool:
    """No card can move, and nothing left to turn brings up one that can."""
    if position.won or any(not is_idle(position, move) for move in card_moves(position)):
        return False
    return not _can_place_any(position, _cards_to_come(position))


def is_going_round(position: Position) -> bool:
    """Moves remain, but they lead only round a few positions with nothing new in them.

    New is a card going home, turning up or leaving the waste. The positions are listed, and past
    `_ROUND_LIMIT` of them the answer is no.
    """
    variant = position.variant
    if position.stock and position.redeals == variant.passes - 1:
        return False  # The next turn shows a card for the first time.
    to_come = {*position.waste[-1:], *_cards_to_come(position)}
    tops = position.foundations if variant.take_back else ()
    been_home = {card for top in tops for card in cards_up_to(top)}
    seen, pending = {_arrangement(position)}, [position]
    while pending:
        current = pending.pop()
        if _can_place_any(current, to_come):
            return False
        moves = [move for move in card_moves(current) if not is_idle(current, move)]
        if any(_is_new(current, move, been_home) for move in moves):
            return False
        if len(moves) > _ROUND_MOVE_LIMIT:
            return False
        for move in moves:
            after = play(current, move)
            if (arrangement := _arrangement(after)) not in seen:
                seen.add(arrangement)
                pending.append(after)
        if len(seen) > _ROUND_LIMIT:
            return False
    return not (position.won or is_stuck(position))


def tap_move(position: InView, choices: Iterable[Move]) -> Move | None:
    """Of one card's legal moves, what a tap does: home, the first build, a space, or a cell."""

    def sort_key(move: Move) -> tuple[int, int]:
        if move.target == HOME:
            return 0, 0
        if is_cell(move.target):
            return 3, cell_index(move.target)
        return 1 if position.face_up[move.target] else 2, move.target

    return min(choices, key=sort_key, default=None)


def _cards_to_come(position: Position) -> Pile:
    """Each card that turning alone brings to the top of the waste.

    With no card taken, every later pass is like the next one.
    """
    turn, stock = position.variant.turn, position.stock[::-1]
    passes = (stock, position.waste + stock) if position.redeals else (stock,)
    return tuple(card for cards in passes for card in cards[turn - 1 :: turn] + cards[-1:])


def _can_place_any(position: Position, cards: Collection[Card]) -> bool:
    return any(
        not takes(position.variant, column).isdisjoint(cards) for column in position.columns
    ) or any(foundation_for(position.foundations, card) is not None for card in cards)


def _is_new(position: Position, move: Move, been_home: Collection[Card]) -> bool:
    if move.target == HOME:
        return position.pile(move.source)[-1] not in been_home
    return turns_up(position, move)


def _arrangement(position: Position) -> Hashable:
    """The same whichever column or cell holds what."""
    return tuple(sorted(position.columns)), frozenset(position.cells)


def _ready_for_home(position: Position) -> Iterator[tuple[int, Card]]:
    for source, pile in piles_in_play(position):
        if pile and foundation_for(position.foundations, pile[-1]) is not None:
            yield source, pile[-1]


def _all_home(position: Position, card: Card) -> bool:
    """Whether every copy of the card is on a foundation."""
    tops = [top for top in position.foundations if top and suit(top) == suit(card)]
    return sum(rank(top) >= rank(card) for top in tops) == position.variant.packs


def _finishing_tries(position: Position) -> list[Move]:
    """Home moves worth trying, the most promising last.

    Twins can compete for one foundation, and the wrong one may block the other for good.
    A card with no such rival is simply played.
    """
    ready = sorted(_ready_for_home(position), key=lambda found: -rank(found[1]))
    for source, card in reversed(ready):
        copies_out = sum(column.count(card) for column in position.columns)
        places = sum(foundation_for((top,), card) is not None for top in position.foundations)
        if places >= copies_out:
            return [Move(source, HOME)]
    return [Move(source, HOME) for source, _ in ready]
