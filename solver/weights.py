"""What `patience fit` has learned of each variant, kept in data/VARIANT.npz."""

from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

import numpy as np

from solver.kernel import features as f
from solver.kernel.layout import ON_HIGHER, ON_LOWER, ON_NOTHING, Array
from solver.rules import Variant

FOLDER = Path(__file__).with_name("data")
UNIT = 256  # A score this much lower makes a position e times as likely to be on a winning line.


@dataclass(frozen=True)
class Fitted:
    sighted: Array  # int16 (PHASES, FEATURES), for the search.
    blind: Array  # The same for the player who does not peek.
    grade_limits: Array  # The hardness at which Medium, Hard and Expert begin.

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **asdict(self))


@cache
def fitted(variant: Variant) -> Fitted:
    """A variant that has not been fitted gets rules of thumb."""
    path = FOLDER / f"{variant.key}.npz"
    if not path.exists():
        return Fitted(rules_of_thumb(), rules_of_thumb(), np.array([2.0, 4.0, 6.0]))
    with np.load(path) as arrays:
        return Fitted(**arrays)


def rules_of_thumb() -> Array:
    """Where fitting starts: get cards home, keep low ones out of the waste, sort the columns."""
    weights = np.zeros(f.FEATURES)

    def rows(table: int, first: int, count: int = 1) -> Array:
        return weights[table + first * f.ROW : table + (first + count) * f.ROW].reshape(count, -1)

    ranks = np.arange(f.ROW)
    rows(f.LATE, 2 * f.IN_SEQUENCE, 6)[:] = 0.3
    rows(f.LATE, 2 * f.IN_WASTE, 2)[:] = 1.6 - 0.08 * ranks
    rows(f.LINK, ON_NOTHING)[:] = 1.0 - 0.5 * (ranks == 13)
    rows(f.LINK, ON_HIGHER)[:] = 0.6
    rows(f.LINK, ON_LOWER)[:] = 0.9
    rows(f.BLOCKS, 4, 2)[:] = 0.3
    rows(f.WASTE_BLOCKS, 1, 2)[:] = 0.2
    return np.tile(np.rint(UNIT * weights).astype(np.int16), (f.PHASES, 1))
