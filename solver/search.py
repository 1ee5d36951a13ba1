"""Settle a position: find a winning line, or prove that there is none.

>>> from solver.rules import deal, get_variant
>>> solve(deal(get_variant("adelaide"), 1), seconds=1).verdict
<Verdict.WON: 'won'>
"""

import math
from collections.abc import Iterator
from functools import cache

from solver.cache import is_compiled, mark_compiled
from solver.checking import checked
from solver.encoding import encode_game, encode_state
from solver.kernel import beam
from solver.kernel.layout import FORCE_AUTOMATIC, FORCE_SAFE, Array
from solver.results import Result, Verdict
from solver.rules import VARIANTS, Position, deal
from solver.sweep import DEFAULT_MEMORY, Budget, Sweep
from solver.weights import fitted

__all__ = ["is_compiled", "solve", "warm_up"]

_FIRST_WIDTH = 12
_WIDENING = 2.5


def solve(
    position: Position,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    automatic: bool = True,
    memory: int = DEFAULT_MEMORY,
) -> Result:
    """Search until the position is settled or a budget, `memory` in bytes included, runs out.

    With `automatic`, a winning line holds with the table's automatic moves on, and lists them.
    LOST is proved with them off, so a position that they alone spoil is UNKNOWN.
    Equal `nodes` give equal results. Threads may call this side by side.
    """
    budget = start_budget(seconds, nodes, memory)
    verdict, sweep = search(position, budget, automatic=automatic)
    moves = checked(position, sweep.line(shorten=True), automatic=automatic) if sweep else ()
    return Result(verdict, moves, budget.used, budget.elapsed)


@cache
def warm_up() -> None:
    """Compile the kernel, or load it from disk, so that no search has to."""
    variant = next(iter(VARIANTS.values()))
    games = encode_game(variant, FORCE_SAFE)
    sweep = Sweep(encode_state(deal(variant, 1)), games, fitted(variant).sighted, 1)
    sweep.run(Budget(nodes=1))
    sweep.line(shorten=True)
    mark_compiled()


def start_budget(seconds: float | None, nodes: int | None, memory: int = DEFAULT_MEMORY) -> Budget:
    """Check a caller's limits, and start the clock once the kernel is ready."""
    if seconds is None and nodes is None:
        raise ValueError("A search needs a budget: seconds, nodes or both.")
    if not all(limit is None or limit >= 0 for limit in (seconds, nodes, memory)):
        raise ValueError("A budget is a number, zero or more.")
    warm_up()
    return Budget(
        math.inf if seconds is None else seconds, math.inf if nodes is None else nodes, memory
    )


def search(position: Position, budget: Budget, *, automatic: bool) -> tuple[Verdict, Sweep | None]:
    """The verdict and, for a win, the sweep that holds its line."""
    root, weights = encode_state(position), fitted(position.variant).sighted
    games = encode_game(position.variant, FORCE_AUTOMATIC if automatic else FORCE_SAFE)
    verdict, sweep = widen(root, games, weights, budget)
    if verdict is Verdict.LOST and games["gambled"][0]:
        verdict, _ = widen(root, encode_game(position.variant, FORCE_SAFE), weights, budget)
        return (Verdict.LOST if verdict is Verdict.LOST else Verdict.UNKNOWN), None
    return verdict, sweep


def widen(
    root: Array, games: Array, weights: Array, budget: Budget
) -> tuple[Verdict, Sweep | None]:
    """Sweep ever wider, until one sweep wins or runs dry with nothing left out."""
    for width in _widths(budget.widest):
        sweep = Sweep(root, games, weights, width)
        outcome = sweep.run(budget)
        if outcome == beam.WON:
            return Verdict.WON, sweep
        if outcome == beam.PAUSED:
            break
        if not sweep["narrowed"]:
            return Verdict.LOST, None
        del sweep  # Free its memory before the next takes more.
    return Verdict.UNKNOWN, None


def _widths(widest: int) -> Iterator[int]:
    width = _FIRST_WIDTH
    while width < widest:
        yield width
        width = int(width * _WIDENING)
    if widest > 0:
        yield widest
