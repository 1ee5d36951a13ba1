"""Why a card cannot move: what it needs, and where that is. It reads only what is in view."""

from collections.abc import Collection
from typing import NamedTuple

from solver.rules.cards import (
    KING,
    PACK,
    RANK_NAMES,
    RANKS,
    Card,
    card_name,
    cards_up_to,
    count_of_cards,
    is_red,
    rank,
    suit,
)
from solver.rules.engine import foundation_for, objection, place_name, room_for, takes
from solver.rules.identity import CardId, face_of
from solver.rules.moves import HOME, WASTE, Move, is_foundation
from solver.rules.variants import Build, Lift
from solver.rules.visibility import Spot, VisiblePosition


class Need(NamedTuple):
    text: str
    cards: tuple[CardId, ...] = ()  # The ones to light.


def why_not(view: VisiblePosition, move: Move) -> Need | None:
    """Why a move is illegal, or None if it is legal."""
    rule = objection(view, move)
    if rule is None:
        return None
    spot = Spot(move.source, move.count)
    card_id = view.card_id(spot)
    if card_id is None or move.source == move.target or is_foundation(move.source):
        return Need(rule)
    card = face_of(card_id)
    if pinned := _pinned(view, spot, card):
        return pinned
    if move.target == HOME:
        return _need_for_home(view, spot, card)
    column = view.columns[move.target] if 0 <= move.target < len(view.columns) else ()
    if column and card not in takes(view.variant, column):
        return _need_for_column(view, spot, card)
    return Need(rule)


def why_no_move(view: VisiblePosition, spot: Spot) -> Need:
    """What to say when a tapped card, or the stock, has no legal move."""
    card_id = view.card_id(spot)
    if card_id is None:
        return Need("No passes are left." if view.waste_count else "There is no card to turn.")
    card = face_of(card_id)
    if is_foundation(spot.place) and not view.variant.take_back:
        return Need("In this game, a card that is home stays there.")
    if pinned := _pinned(view, spot, card):
        return pinned
    if spot.size > 1 and foundation_for(view.foundations, card) is not None:
        return _need_for_home(view, spot, card)
    for target, column in enumerate(view.columns):
        fits = target != spot.place and card in takes(view.variant, column)
        if fits and spot.size > room_for(view, target):
            return Need(objection(view, Move(spot.place, target, spot.size)) or "")
    return _need_for_column(view, spot, card)


def _pinned(view: VisiblePosition, spot: Spot, card: Card) -> Need | None:
    """Why the card cannot even be picked up."""
    if spot.size <= (view.liftable(spot.place) if spot.place >= 0 else 1):
        return None
    if spot.place == WASTE or view.variant.lift is Lift.TOP:
        rule = "only the top card can move"
    else:
        rule = "only a run moves together"
    text = f"The {card_name(card)} is under {count_of_cards(spot.size - 1)}, and {rule}."
    return Need(text, _top_of(view, spot))


def _need_for_home(view: VisiblePosition, spot: Spot, card: Card) -> Need:
    name = card_name(card)
    if foundation_for(view.foundations, card) is not None:
        load = count_of_cards(spot.size - 1)
        return Need(f"The {name} can go home once it is clear of {load}.", _top_of(view, spot))
    heights = (rank(top) for top in view.foundations if top and suit(top) == suit(card))
    reached = max((height for height in heights if height < rank(card)), default=0)
    wanted = RANKS[reached] + suit(card)
    where, cards = _whereabouts(view, {wanted})
    return Need(f"The {name} must wait for the {card_name(wanted)}, which is {where}.", cards)


def _need_for_column(view: VisiblePosition, spot: Spot, card: Card) -> Need:
    variant, name = view.variant, card_name(card)
    if rank(card) == KING:
        at_foot = spot.place >= 0 and spot.size == len(view.columns[spot.place])
        if at_foot and not view.face_down[spot.place]:
            return Need(f"The {name} heads a column already.")
        return Need(f"The {name} needs an empty column.")
    bases = {base for base in PACK if card in variant.builders[base]}
    below = view.card_id(Spot(spot.place, spot.size + 1)) if spot.place >= 0 else None
    built_on = below if below and face_of(below) in bases else None
    if built_on and len(bases) * variant.packs == 1:
        return Need(f"The {name} is on the {card_name(face_of(built_on))} already.", (built_on,))
    where, cards = _whereabouts(view, bases, spot, built_on)
    if variant.build is Build.SUIT:
        wanted = f"{'the other' if built_on else 'the'} {card_name(bases.pop())}"
        return Need(f"The {name} needs {wanted}, which is {where}.", cards)
    wanted = RANK_NAMES[rank(card)]
    if variant.build is Build.ALTERNATE_COLOURS:
        wanted = f"{'black' if is_red(card) else 'red'} {wanted}"
    article = "another" if built_on else "an" if wanted == "Eight" else "a"
    found = f"The {card_name(face_of(cards[0]))} is {where}" if cards else "None is free"
    return Need(f"The {name} needs {article} {wanted}. {found}.", cards)


def _whereabouts(
    view: VisiblePosition,
    faces: Collection[Card],
    asker: Spot | None = None,
    ignored: CardId | None = None,
) -> tuple[str, tuple[CardId, ...]]:
    """Where the easiest of these cards to reach is, in words, and its id if it is in view."""
    own_column = asker.place if asker and asker.place >= 0 else None
    found = [
        (spot.place < 0, spot.place == own_column, spot.size, spot.place, card)
        for card, spot in view.spots.items()
        if face_of(card) in faces and card != ignored and not is_foundation(spot.place)
    ]
    if not found:
        home = sum(card in faces for top in view.foundations for card in cards_up_to(top))
        all_home = home + bool(ignored) == len(faces) * view.variant.packs
        return "home already" if all_home else "not in view", ()
    elsewhere, same_column, size, place, card = min(found)
    if elsewhere:
        return f"in {place_name(place)}", (card,)
    if same_column:
        return "in the same column", (card,)
    where = f"under {count_of_cards(size - 1)}" if size > 1 else f"free in {place_name(place)}"
    return where, (card,)


def _top_of(view: VisiblePosition, spot: Spot) -> tuple[CardId, ...]:
    return (view.ids.waste if spot.place == WASTE else view.ids.columns[spot.place])[-1:]
