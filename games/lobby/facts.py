"""A variant's rules in words, all taken from its record."""

from dataclasses import dataclass

from games.common.offered import offered_variants
from solver.rules import Build, Lift, Space, Variant

_BUILD = {
    Build.SUIT: "down in suit",
    Build.ALTERNATE_COLOURS: "down in alternating colours",
    Build.ANY_SUIT: "down by rank, in any suit",
}
_LIFT = {
    Lift.ANY: "any face-up card, with all that lies on it",
    Lift.RUN: "a run of cards in sequence",
    Lift.TOP: "the top card only",
}
_SPACE = {Space.KING: "only a King", Space.ANY: "any card"}
_RELATIVES = 2


@dataclass(frozen=True)
class Relative:
    variant: Variant
    differences: list[tuple[str, str, str]]  # The subject, this game's rule, the relative's.


def facts(variant: Variant) -> dict[str, str]:
    low, high = min(variant.heights), max(variant.heights)
    return {
        "Packs": str(variant.packs),
        "Columns": f"{len(variant.heights)}, of {low if low == high else f'{low} to {high}'} cards",
        "Face down": f"{sum(variant.face_down)} cards" if variant.face_down else "none",
        "Build": _BUILD[variant.build],
        "Lift": _LIFT[variant.lift],
        "A space takes": _SPACE[variant.space],
        "Stock": _stock(variant),
        "Passes": _passes(variant),
        "Cells": str(variant.cells or "none"),
    }


def relatives(variant: Variant) -> list[Relative]:
    """The offered variants whose rules differ least from this one's."""
    others = [compare(variant, other) for other in offered_variants() if other != variant]
    return sorted(others, key=lambda relative: len(relative.differences))[:_RELATIVES]


def compare(variant: Variant, other: Variant) -> Relative:
    ours = facts(variant)
    return Relative(
        other, [(k, ours[k], rule) for k, rule in facts(other).items() if rule != ours[k]]
    )


def _stock(variant: Variant) -> str:
    if not variant.stock_size:
        return "none"
    return "turned singly" if variant.turn == 1 else f"turned {variant.turn} at a time"


def _passes(variant: Variant) -> str:
    if not variant.stock_size:
        return "none"
    return "no limit" if variant.endless else str(variant.passes)
