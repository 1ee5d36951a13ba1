"""The solo rules: small, immutable, and standard library only.

>>> position = deal(get_variant("adelaide"), 1)
>>> len(play(position, parse_move("d")).waste)
1
"""

from solver.rules.aids import automatic_move, finishing_line, is_idle, is_stuck, settle, tap_move
from solver.rules.cards import Card, Pile, card_name, is_red, rank, suit
from solver.rules.dealing import MAX_CATALOGUE_DEAL, MAX_DEAL, deal, parse_deal_number
from solver.rules.engine import legal_moves, objection, play, positions_along, replay, stock_move
from solver.rules.errors import (
    DealNumberError,
    IllegalMoveError,
    NotationError,
    RulesError,
    UnknownVariantError,
)
from solver.rules.guess import guess
from solver.rules.moves import (
    HOME,
    REDEAL,
    STOCK,
    TURN,
    WASTE,
    Line,
    Move,
    format_line,
    parse_line,
    parse_move,
)
from solver.rules.position import Position, decode_position, encode_position
from solver.rules.variants import VARIANTS, Build, Lift, Space, Variant, get_variant

__all__ = [
    "HOME",
    "MAX_CATALOGUE_DEAL",
    "MAX_DEAL",
    "REDEAL",
    "STOCK",
    "TURN",
    "VARIANTS",
    "WASTE",
    "Build",
    "Card",
    "DealNumberError",
    "IllegalMoveError",
    "Lift",
    "Line",
    "Move",
    "NotationError",
    "Pile",
    "Position",
    "RulesError",
    "Space",
    "UnknownVariantError",
    "Variant",
    "automatic_move",
    "card_name",
    "deal",
    "decode_position",
    "encode_position",
    "finishing_line",
    "format_line",
    "get_variant",
    "guess",
    "is_idle",
    "is_red",
    "is_stuck",
    "legal_moves",
    "objection",
    "parse_deal_number",
    "parse_line",
    "parse_move",
    "play",
    "positions_along",
    "rank",
    "replay",
    "settle",
    "stock_move",
    "suit",
    "tap_move",
]
