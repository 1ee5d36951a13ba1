"""Two-player Australian Patience and its bot. Standard library only; private to the site."""

from solver.race.bot import Level, choose
from solver.race.engine import (
    ACTION_LIMIT,
    Action,
    Call,
    act,
    beaten_card,
    can_play,
    is_over,
    leader,
    legal_actions,
    objection,
    parse_action,
    seat_objection,
)
from solver.race.state import (
    SEATS,
    Mode,
    RaceState,
    decode_state,
    encode_state,
    other,
    start,
)
from solver.race.view import view_from

__all__ = [
    "ACTION_LIMIT",
    "SEATS",
    "Action",
    "Call",
    "Level",
    "Mode",
    "RaceState",
    "act",
    "beaten_card",
    "can_play",
    "choose",
    "decode_state",
    "encode_state",
    "is_over",
    "leader",
    "legal_actions",
    "objection",
    "other",
    "parse_action",
    "seat_objection",
    "start",
    "view_from",
]
