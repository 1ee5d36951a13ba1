"""Why a hinted move is worth making.

A reason rests on the table and on the line up to the first card that it turns, so it is the same
however the unseen cards lie, and names none of them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from solver.rules.aids import turns_up
from solver.rules.cards import Card, card_name, rank, suit
from solver.rules.engine import foundation_for, play
from solver.rules.identity import CardId, face_of, track_twins
from solver.rules.moves import HOME, STOCK, WASTE, Move, is_cell
from solver.rules.position import Position
from solver.rules.useful import is_useful
from solver.rules.variants import Lift
from solver.rules.visibility import Spot, VisiblePosition, visible

_HORIZON = 12  # Moves of the line that are searched for what the first one is for.


class Purpose(Enum):
    """Each value is its sentence."""

    WINS = "This is the last card."
    TURNS_UP = "This turns up a face-down card."
    FREES_FOR_HOME = "This frees the {card}, which can go home."
    LEADS_HOME = "The {card} can then follow it home."
    EMPTIES_FOR = "This empties a column for the {card}."
    EMPTIES = "This empties a column."
    MAKES_PLACE = "This makes a place for the {card}, on the {base}."
    FREES_TO_MOVE = "This uncovers the {card}, so that it can move."
    DIGS_FOR_HOME = "This digs towards the {card}, which goes home a few moves later."
    DIGS_TO_TURN_UP = "This is a step towards turning up a face-down card in that column."
    DIGS_TO_EMPTY = "This is a step towards emptying that column."
    FREES_CELL = "This frees a cell."
    SAVES_FROM_WASTE = "This gets the {card} out of the waste before a turn buries it."
    SHORTENS_WASTE = "This gets the {card} out of the waste, and uncovers the {base}."
    JOINS = "This puts the {card} in sequence, and uncovers the {base}."

    GOES_HOME = "This brings one more card home."
    NOTHING_USEFUL = "No card on the table has a useful move."
    UNSEEN_ORDER = "Nothing in view shows why: it suits the order of the cards you cannot see."
    REARRANGES = "This is the first step of a longer rearrangement."
    NOTHING_BETTER = "No other move looks better."


_GENERAL = {
    Purpose.GOES_HOME,
    Purpose.NOTHING_USEFUL,
    Purpose.UNSEEN_ORDER,
    Purpose.REARRANGES,
    Purpose.NOTHING_BETTER,
}


@dataclass(frozen=True)
class Reason:
    purpose: Purpose
    card: Card | None = None
    base: Card | None = None

    @property
    def is_specific(self) -> bool:
        return self.purpose not in _GENERAL

    def __str__(self) -> str:
        card, base = (face and card_name(face) for face in (self.card, self.base))
        return self.purpose.value.format(card=card, base=base)


class _Step(NamedTuple):
    """A move of a card, with the table on which it is made."""

    view: VisiblePosition
    move: Move

    @property
    def pile(self) -> tuple[CardId, ...]:
        """The cards in view where the move starts."""
        ids, source = self.view.ids, self.move.source
        if source == WASTE:
            return (ids.beneath, *ids.waste) if ids.beneath else ids.waste
        return ids.columns[source] if source >= 0 else (self.view.card_id(Spot(source)) or "",)

    @property
    def card(self) -> CardId:
        return self.pile[-self.move.count]

    @property
    def left(self) -> tuple[CardId, ...]:
        return self.pile[: -self.move.count]

    @property
    def base(self) -> CardId | None:
        """The card of a column on which it lands."""
        column = self.view.ids.columns[self.move.target] if self.move.target >= 0 else ()
        return column[-1] if column else None

    @property
    def empties(self) -> bool:
        return self.move.source >= 0 and not self.left and not turns_up(self.view, self.move)


def reason_for(position: Position, line: Sequence[Move], *, guessed: bool = False) -> Reason:
    """Why to make the first move of a winning line. For a guess, the line is that one move.

    >>> from solver.rules import KLONDIKE, deal, parse_line
    >>> print(reason_for(deal(KLONDIKE, 1), parse_line("4-f"), guessed=True))
    This turns up a face-down card.
    """
    view, move = visible(position), line[0]
    if STOCK in (move.source, move.target):
        if not view.movable:
            return Reason(Purpose.NOTHING_USEFUL)
    elif found := next(_card_reasons(position, line), None):
        return found
    if guessed:
        return Reason(Purpose.NOTHING_BETTER)
    unseen = view.stock_count or any(view.face_down) or STOCK in (move.source, move.target)
    return Reason(Purpose.UNSEEN_ORDER if unseen else Purpose.REARRANGES)


def _card_reasons(position: Position, line: Sequence[Move]) -> Iterator[Reason]:
    """True reasons, the most telling first."""
    first, *later = _steps(position, line)
    view, move = first
    if turns_up(view, move):
        yield Reason(Purpose.TURNS_UP)
    after = visible(play(position, move), track_twins(position, 0, move))
    card = face_of(first.card)
    uncovered = face_of(first.left[-1]) if first.left else None
    if after.won:
        yield Reason(Purpose.WINS)
    if uncovered and foundation_for(after.foundations, uncovered) is not None:
        yield Reason(Purpose.FREES_FOR_HOME, uncovered)
    for step in later:
        if step.card in view.spots or step.card == view.ids.beneath:
            yield from _use_made(first, step)
    if first.empties and (move.target < 0 or first.base):
        yield Reason(Purpose.EMPTIES)
    for step in later:
        if step.move.source == move.source and step.card in first.left:
            if turns_up(*step):
                yield Reason(Purpose.DIGS_TO_TURN_UP)
            elif step.empties:
                yield Reason(Purpose.DIGS_TO_EMPTY)
    for option in after.legal:
        step = _Step(after, option)
        if is_useful(after, option) and step.card in view.spots:
            yield from _use_made(first, step, at_once=True)
    if is_cell(move.source):
        yield Reason(Purpose.FREES_CELL)
    if move.source == WASTE:
        if view.stock_count:
            yield Reason(Purpose.SAVES_FROM_WASTE, card)
        elif uncovered:
            yield Reason(Purpose.SHORTENS_WASTE, card, uncovered)
    elif first.base and uncovered and card not in view.variant.builders[uncovered]:
        yield Reason(Purpose.JOINS, card, uncovered)
    if move.target == HOME:
        yield Reason(Purpose.GOES_HOME)


def _use_made(first: _Step, step: _Step, *, at_once: bool = False) -> Iterator[Reason]:
    """How a later step depends on the first."""
    if step.card == first.card:
        return
    source, card, moved = first.move.source, face_of(step.card), face_of(first.card)
    uncovered = first.left[-1] if first.left else None
    new_base = uncovered if source >= 0 else first.card
    if step.base and step.base == new_base:
        yield Reason(Purpose.MAKES_PLACE, card, face_of(step.base))
    elif first.empties and step.move.target == source and not step.base:
        yield Reason(Purpose.EMPTIES_FOR, card)
    elif step.move.target == HOME:
        if first.move.target == HOME and (suit(card), rank(card) - 1) == (suit(moved), rank(moved)):
            yield Reason(Purpose.LEADS_HOME, card)
        elif step.card in first.left and not at_once:
            yield Reason(Purpose.DIGS_FOR_HOME, card)
    elif step.card == uncovered and step.move.target >= 0 and _was_pinned(first):
        yield Reason(Purpose.FREES_TO_MOVE, card)


def _was_pinned(first: _Step) -> bool:
    """Whether the card under the moved one could not be lifted with it."""
    view, move = first
    if move.source == WASTE:
        return True
    return view.variant.lift is not Lift.ANY and view.liftable(move.source) == move.count


def _steps(position: Position, line: Sequence[Move]) -> Iterator[_Step]:
    """The line's moves, up to one that shows a new card."""
    twins = 0
    for move in line[:_HORIZON]:
        if STOCK in (move.source, move.target):
            return
        yield _Step(visible(position, twins), move)
        if turns_up(position, move):
            return
        twins, position = track_twins(position, twins, move), play(position, move)
