"""Between the plain rules and the ladder's records."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from inspect import unwrap

import numpy as np

from solver import rules
from solver.ladder import layout
from solver.ladder.layout import Array
from solver.ladder.players import PLAYERS, TASTES, Player, thumb_for
from solver.ladder.table import count_of, move_of, source_of, target_of
from solver.rules import Card, Lift, Line, Move, Position, Variant, rank, suit
from solver.rules.cards import KING, PACK, SUITS
from solver.rules.dealing import dealing_order
from solver.rules.moves import cell_place

_CODE_OF = {card: 16 * SUITS.index(suit(card)) + rank(card) for card in PACK}
_LIFTS = {Lift.TOP: layout.LIFT_TOP, Lift.RUN: layout.LIFT_RUN, Lift.ANY: layout.LIFT_ANY}


@cache
def encode_rules(variant: Variant) -> Array:
    columns = len(variant.heights)
    if columns > layout.MAX_COLUMNS or variant.cells > layout.MAX_CELLS or variant.packs > 2:
        raise ValueError("The ladder takes up to 13 columns, four cells and two packs.")
    records = np.zeros(1, layout.RULES)
    record = records[0]
    record["columns"], record["cells"] = columns, variant.cells
    record["waste"], record["packs"] = columns + variant.cells, variant.packs
    record["lift"], record["turn"] = _LIFTS[variant.lift], variant.turn
    record["dealt"], record["first_twister_deal"] = sum(variant.heights), variant.microsoft_below
    record["dealing_order"][: record["dealt"]] = dealing_order(variant)
    record["takes"][layout.COLUMN_FLOOR] = _set_of(variant.space_fillers)
    for card, code in _CODE_OF.items():
        lower = [other for other in PACK if rank(other) < rank(card)]
        record["takes"][code] = _set_of(variant.builders[card])
        record["lower"][code] = _set_of(lower)
        record["lower_in_suit"][code] = _set_of(c for c in lower if suit(c) == suit(card))
    return records


@cache
def encode_player(player: Player, variant: Variant) -> Array:
    """A record for each of its tastes."""
    records = np.zeros(TASTES, layout.PLAYER)
    for name in ("noise", "glance", "depth", "stuck_depth", "tries"):
        records[name] = getattr(player, name)
    records["slip"] = round(1000 * player.slip)
    codes = np.arange(layout.CODES)
    builds = encode_rules(variant)["takes"][0, :, None] >> codes & 1
    lowness = KING - codes % 16
    for taste, record in enumerate(records):
        thumb = thumb_for(player, variant).to_taste(f"{player.name} {taste}")
        for name in ("blocking", "covering", "deep", "near", "cramped", "hasty", "effort"):
            record[name] = getattr(thumb, name)
        lying_on = thumb.unsorted * (1 - builds)
        lying_on[layout.BACK] = thumb.face_down
        lying_on[layout.CELL_FLOOR] = thumb.cell
        lying_on[layout.COLUMN_FLOOR] = thumb.column + thumb.low_foot * lowness
        lying_on[layout.WASTE_FLOOR] = thumb.waste + thumb.low_waste * lowness
        record["lying_on"] = lying_on + thumb.card
    return records


@cache
def encode_ladder(variant: Variant) -> Array:
    """Every player's records, in an order in which they take turns."""
    return np.stack([encode_player(player, variant) for player in PLAYERS], axis=1).ravel()


def encode_layout(position: Position, *, stock_seen: bool = False) -> Array:
    """The position and a spare record. Raises ValueError unless it holds the variant's cards."""
    variant = position.variant
    piles = [*position.columns, *((card,) if card else () for card in position.cells)]
    home = [
        _CODE_OF[top] - step for top in position.foundations if top for step in range(rank(top))
    ]
    out = (card for pile in (*piles, position.stock, position.waste) for card in pile)
    if len(position.columns) != len(variant.heights) or Counter(home + _codes(out)) != Counter(
        _codes(PACK * variant.packs)
    ):
        raise ValueError(f"The position does not hold the cards and columns of {variant.name}.")
    records = np.zeros(2, layout.LAYOUT)
    record = records[0]
    for index, pile in enumerate(piles):
        record["height"][index] = len(pile)
        record["cards"][index, 1 : len(pile) + 1] = _codes(pile)
    record["face_down"][: len(position.columns)] = position.face_down
    for name, pile in (("stock", position.stock), ("waste", position.waste)):
        record[name][: len(pile)] = _codes(pile)
        record[f"{name}_size"] = len(pile)
    record["unseen_stock"] = 0 if stock_seen else len(position.stock)
    record["home"] = np.bincount(home, minlength=layout.CODES)
    record["redeals"] = layout.MAX_LINE if variant.endless else position.redeals
    return records


def encode_number(number: int) -> Array:
    return np.frombuffer(number.to_bytes(12, "little"), "<u4").astype(np.int64)


def encode_move(variant: Variant, move: Move) -> int:
    pile_of = {place: pile for pile, place in _places(variant).items()}
    return unwrap(move_of)(pile_of[move.source], pile_of[move.target], move.count)


def decode_journal(variant: Variant, table: layout.Table) -> Line:
    places, journal = _places(variant), table["journal"][: table["written"]]
    parts = (unwrap(part)(journal).tolist() for part in (source_of, target_of, count_of))
    return tuple(
        Move(places[source], places[target], count)
        for source, target, count in zip(*parts, strict=True)
    )


def _places(variant: Variant) -> dict[int, int]:
    """The rules' name for each pile."""
    places = [*range(len(variant.heights)), *map(cell_place, range(variant.cells)), rules.WASTE]
    return {**dict(enumerate(places)), layout.HOME: rules.HOME, layout.STOCK: rules.STOCK}


def _codes(cards: Iterable[Card]) -> list[int]:
    return [_CODE_OF[card] for card in cards]


def _set_of(cards: Iterable[Card]) -> int:
    return sum(1 << code for code in _codes(cards))
