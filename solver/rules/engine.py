"""Which moves are legal, and what they do."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from solver.rules.cards import ACE, PACK, SUIT_NAMES, Card, Pile, card_name, rank, suit
from solver.rules.errors import IllegalMoveError
from solver.rules.moves import (
    HOME,
    REDEAL,
    STOCK,
    TURN,
    WASTE,
    Move,
    cell_index,
    cell_place,
    foundation_place,
    foundation_suit,
    is_cell,
    is_foundation,
)
from solver.rules.position import ClassicPosition, Foundations, InView, Position, cards_at
from solver.rules.variants import Build, Lift, Variant

# The foundation top that each card goes on: None, an empty pile, for an Ace.
_GOES_ON = {card: None if rank(card) == ACE else PACK[i - 1] for i, card in enumerate(PACK)}

_BUILD_RULE = {
    Build.SUIT: "Build down in suit",
    Build.ALTERNATE_COLOURS: "Build down in alternating colours",
    Build.ANY_SUIT: "Build down by rank",
}


def foundation_for(foundations: Foundations, card: Card) -> int | None:
    """The leftmost foundation that takes the card."""
    below = _GOES_ON[card]
    return foundations.index(below) if below in foundations else None


def takes(variant: Variant, column: Pile) -> frozenset[Card]:
    """The cards that may be placed on a column."""
    return variant.builders[column[-1]] if column else variant.space_fillers


def liftable(variant: Variant, column: Pile) -> int:
    """How many of these face-up cards, counted from the top, may be picked up."""
    if variant.lift is Lift.ANY or not column:
        return len(column)
    count = 1
    if variant.lift is Lift.RUN:
        for card, base in pairwise(reversed(column)):
            if card not in variant.builders[base]:
                break
            count += 1
    return count


def room_for(position: InView, target: int) -> int:
    """The most cards that can move onto a column at once. With cells, they pass through them."""
    if not position.cells:
        return position.variant.card_count
    spaces = sum(not column for index, column in enumerate(position.face_up) if index != target)
    return (position.cells.count(None) + 1) << spaces


def stock_move(position: InView) -> Move | None:
    """What a tap on the stock does."""
    if position.stock_count:
        return TURN
    return REDEAL if position.waste and position.redeals else None


def piles_in_play(position: InView) -> list[tuple[int, Pile]]:
    """Each place from which a card can go home, with its cards: columns, cells, then the waste."""
    cells = [(cell_place(index), (card,)) for index, card in enumerate(position.cells) if card]
    return [*enumerate(position.face_up), *cells, (WASTE, position.waste[-1:])]


def card_moves(position: InView) -> Iterator[Move]:
    """Every legal move but those of the stock."""
    variant, foundations, cells = position.variant, position.foundations, position.cells
    targets: dict[Card, list[int]] = {}
    for index, column in enumerate(position.face_up):
        for card in takes(variant, column):
            targets.setdefault(card, []).append(index)
    free_cells = [cell_place(index) for index, card in enumerate(cells) if card is None]
    for source, pile in piles_in_play(position):
        if not pile:
            continue
        if _GOES_ON[pile[-1]] in foundations:
            yield Move(source, HOME)
        for count in range(1, liftable(variant, pile) + 1):
            for target in targets.get(pile[-count], ()):
                if target != source and (count == 1 or count <= room_for(position, target)):
                    yield Move(source, target, count)
        if source >= 0:
            for target in free_cells:
                yield Move(source, target)
    if variant.take_back:
        for top in filter(None, foundations):
            for target in targets.get(top, ()):
                yield Move(foundation_place(suit(top)), target)


def legal_moves(position: InView) -> list[Move]:
    from_stock = stock_move(position)
    return [*([from_stock] if from_stock else []), *card_moves(position)]


def place_name(place: int) -> str:
    """
    >>> place_name(2), place_name(WASTE)
    ('column 3', 'the waste')
    """
    if is_cell(place):
        return f"cell {cell_index(place) + 1}"
    if is_foundation(place):
        return f"the {SUIT_NAMES[foundation_suit(place)]} foundation"
    return "the waste" if place == WASTE else f"column {place + 1}"


def objection(position: InView, move: Move) -> str | None:
    """Why the move is illegal, in a few words, or None if it is legal."""
    if move.source == STOCK or move.target == STOCK:
        return _stock_objection(position, move)
    return (
        _place_objection(position, move)
        or _lift_objection(position, move)
        or _landing_objection(position, move)
    )


def _stock_objection(position: InView, move: Move) -> str | None:
    if move == stock_move(position):
        return None
    if not position.variant.stock_size:
        return "This game has no stock."
    if move != REDEAL:
        return "The stock is empty." if move == TURN else "The stock can only be turned."
    if position.stock_count:
        return "The stock is not empty yet."
    return "The waste is empty." if position.redeals else "No passes are left."


def _place_objection(position: InView, move: Move) -> str | None:
    for place in (move.source, move.target):
        if place >= len(position.face_down) or (
            is_cell(place) and cell_index(place) >= len(position.cells)
        ):
            return f"There is no {place_name(place)}."
    if move.source == HOME or move.target == WASTE or is_foundation(move.target):
        return "A card cannot move that way."
    if is_foundation(move.source) and not position.variant.take_back:
        return "In this game, a card that is home stays there."
    return None


def _lift_objection(position: InView, move: Move) -> str | None:
    source, count = move.source, move.count
    pile = cards_at(position, source)
    if not pile:
        return f"{place_name(source).capitalize()} is empty."
    if source == move.target or (is_foundation(source) and move.target == HOME):
        return "That card is already there."
    if count == 1:
        return None
    if not 1 <= count <= len(pile):
        if source >= 0 and 0 < count <= len(pile) + position.face_down[source]:
            return "A face-down card cannot move."
        return f"{place_name(source).capitalize()} does not hold {count} cards."
    if move.target < 0:
        return "Cards go home one at a time." if move.target == HOME else "A cell holds one card."
    if source == WASTE or position.variant.lift is Lift.TOP:
        return "Only the top card can move."
    if count > liftable(position.variant, pile):
        return "Only a descending run can move together."
    return None


def _landing_objection(position: InView, move: Move) -> str | None:
    card = cards_at(position, move.source)[-move.count]
    if move.target == HOME:
        fits = _GOES_ON[card] in position.foundations
        return None if fits else f"The {card_name(card)} cannot go home yet."
    pile = cards_at(position, move.target)
    if is_cell(move.target):
        if move.source < 0:
            return "Only a column's top card can go into a cell."
        return "That cell is full." if pile else None
    if card not in takes(position.variant, pile):
        if not pile:
            return "Only a King can fill a space."
        rule = _BUILD_RULE[position.variant.build]
        return f"{rule}: the {card_name(card)} cannot go on the {card_name(pile[-1])}."
    if move.count > 1 and move.count > (room := room_for(position, move.target)):
        return f"The free cells and spaces are enough to move only {room} of these {move.count}."
    return None


def play(position: Position, move: Move) -> Position:
    """The position after a move. Raises IllegalMoveError, saying why, if it is not legal."""
    if reason := objection(position, move):
        raise IllegalMoveError(reason)
    variant, stock, waste = position.variant, position.stock, position.waste
    if move.source == STOCK:
        turned = stock[-variant.turn :][::-1]
        return position._replace(stock=stock[: -variant.turn], waste=waste + turned)
    if move.target == STOCK:
        redeals = position.redeals - (not variant.endless)
        return position._replace(stock=waste[::-1], waste=(), redeals=redeals)
    return _move_cards(position, move)


def _move_cards(position: Position, move: Move) -> Position:
    source, target, waste = move.source, move.target, position.waste
    columns, cells = list(position.columns), list(position.cells)
    foundations = list(position.foundations)
    lifted = position.pile(source)[-move.count :]
    card = lifted[0]

    if source >= 0:
        columns[source] = columns[source][: -move.count]
    elif source == WASTE:
        waste = waste[:-1]
    elif is_cell(source):
        cells[cell_index(source)] = None
    else:
        foundations[foundations.index(card)] = _GOES_ON[card]

    if target >= 0:
        columns[target] += lifted
    elif target == HOME:
        foundations[foundations.index(_GOES_ON[card])] = card
    else:
        cells[cell_index(target)] = card

    after = Position(
        position.variant,
        tuple(columns),
        position.stock,
        waste,
        tuple(foundations),
        position.redeals,
    )
    if not position.variant.classic:
        return after
    face_down = list(position.face_down)
    if source >= 0 and 0 < face_down[source] == len(columns[source]):
        face_down[source] -= 1
    taken_back = position.taken_back - {source, target}
    if is_foundation(source):
        taken_back |= {target}
    return ClassicPosition(*after, tuple(face_down), tuple(cells), taken_back)


def replay(position: Position, moves: Iterable[Move]) -> Position:
    """The position after a line of moves, each checked."""
    for move in moves:
        position = play(position, move)
    return position


def positions_along(position: Position, moves: Iterable[Move]) -> Iterator[Position]:
    """The starting position, then the one after each move."""
    yield position
    for move in moves:
        position = play(position, move)
        yield position
