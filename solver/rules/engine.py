"""Which moves are legal, and what they do."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from solver.rules.cards import ACE, PACK, Card, Pile, card_name, rank
from solver.rules.errors import IllegalMoveError
from solver.rules.moves import HOME, REDEAL, STOCK, TURN, WASTE, Move
from solver.rules.position import Foundations, Position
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
    """How many cards, counted from the top, may be picked up."""
    if variant.lift is Lift.ANY or not column:
        return len(column)
    count = 1
    if variant.lift is Lift.RUN:
        for card, base in pairwise(reversed(column)):
            if card not in variant.builders[base]:
                break
            count += 1
    return count


def stock_move(position: Position) -> Move | None:
    """What a tap on the stock does."""
    if position.stock:
        return TURN
    return REDEAL if position.waste and position.redeals else None


def card_moves(position: Position) -> Iterator[Move]:
    """Every legal move but those of the stock."""
    variant = position.variant
    targets: dict[Card, list[int]] = {}
    for index, column in enumerate(position.columns):
        for card in takes(variant, column):
            targets.setdefault(card, []).append(index)
    for source, pile in (*enumerate(position.columns), (WASTE, position.waste[-1:])):
        if pile and _GOES_ON[pile[-1]] in position.foundations:
            yield Move(source, HOME)
        for count in range(1, liftable(variant, pile) + 1):
            for target in targets.get(pile[-count], ()):
                if target != source:
                    yield Move(source, target, count)


def legal_moves(position: Position) -> list[Move]:
    from_stock = stock_move(position)
    return [*([from_stock] if from_stock else []), *card_moves(position)]


def objection(position: Position, move: Move) -> str | None:
    """Why the move is illegal, in a few words, or None if it is legal."""
    if move.source == STOCK or move.target == STOCK:
        return _stock_objection(position, move)
    variant, width = position.variant, len(position.columns)
    for place, other in ((move.source, WASTE), (move.target, HOME)):
        if place != other and not 0 <= place < width:
            return f"There is no column {place + 1}."
    pile = position.pile(move.source)
    name = "The waste" if move.source == WASTE else f"Column {move.source + 1}"
    if not pile:
        return f"{name} is empty."
    if move.source == move.target:
        return "That card is already there."
    if not 1 <= move.count <= len(pile):
        return f"{name} does not hold {move.count} cards."
    if move.count > 1:
        if move.target == HOME:
            return "Cards go home one at a time."
        if move.source == WASTE or variant.lift is Lift.TOP:
            return "Only the top card can move."
        if move.count > liftable(variant, pile):
            return "Only a descending run can move together."
    card = pile[-move.count]
    if move.target == HOME:
        fits = _GOES_ON[card] in position.foundations
        return None if fits else f"The {card_name(card)} cannot go home yet."
    column = position.columns[move.target]
    if card in takes(variant, column):
        return None
    if not column:
        return "Only a King can fill a space."
    rule = _BUILD_RULE[variant.build]
    return f"{rule}: the {card_name(card)} cannot go on the {card_name(column[-1])}."


def _stock_objection(position: Position, move: Move) -> str | None:
    if move == stock_move(position):
        return None
    if move != REDEAL:
        return "The stock is empty." if move == TURN else "The stock can only be turned."
    if position.stock:
        return "The stock is not empty yet."
    return "The waste is empty." if position.redeals else "No passes are left."


def play(position: Position, move: Move) -> Position:
    """The position after a move. Raises IllegalMoveError, saying why, if it is not legal."""
    if reason := objection(position, move):
        raise IllegalMoveError(reason)
    variant, columns, stock, waste, foundations, redeals = position
    if move.source == STOCK:
        turned = stock[-variant.turn :][::-1]
        stock, waste = stock[: -variant.turn], waste + turned
    elif move.target == STOCK:
        stock, waste, redeals = waste[::-1], (), redeals - 1
    else:
        pile = position.pile(move.source)
        rest, lifted = pile[: -move.count], pile[-move.count :]
        changed = list(columns)
        if move.source == WASTE:
            waste = rest
        else:
            changed[move.source] = rest
        if move.target == HOME:
            index = foundations.index(_GOES_ON[lifted[0]])
            foundations = foundations[:index] + lifted + foundations[index + 1 :]
        else:
            changed[move.target] += lifted
        columns = tuple(changed)
    return Position(variant, columns, stock, waste, foundations, redeals)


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
