"""A variant's rules in words, all taken from its record."""

from dataclasses import dataclass

from solver.rules import VARIANTS, Build, Lift, Space, Variant

_BUILD = {
    Build.SUIT: "down in suit",
    Build.ALTERNATE_COLOURS: "down in alternating colours",
    Build.ANY_SUIT: "down by rank, in any suit",
}
_LIFT = {
    Lift.ANY: "any card, with all that lies on it",
    Lift.RUN: "a descending run, suits mixed freely",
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
        "Build": _BUILD[variant.build],
        "Lift": _LIFT[variant.lift],
        "A space takes": _SPACE[variant.space],
        "Cards a turn": str(variant.turn),
        "Passes": str(variant.passes),
    }


def relatives(variant: Variant) -> list[Relative]:
    """The variants whose rules differ least from this one's."""
    ours = facts(variant)
    others = [
        Relative(other, [(k, ours[k], rule) for k, rule in facts(other).items() if rule != ours[k]])
        for other in VARIANTS.values()
        if other != variant
    ]
    return sorted(others, key=lambda relative: len(relative.differences))[:_RELATIVES]
