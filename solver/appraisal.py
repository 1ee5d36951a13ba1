"""What the catalogue records of a deal: its verdict, a line and how hard it is for a person."""

import math
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace

from solver.encoding import encode_game, encode_state
from solver.kernel import beam
from solver.kernel.layout import FORCE_AUTOMATIC
from solver.nopeek import Player, play_without_peeking
from solver.results import Appraisal, Difficulty, Result, Verdict
from solver.rules import Position, Variant, deal
from solver.search import solve, warm_up
from solver.sweep import Budget, Sweep
from solver.weights import fitted

NODES_PER_EFFORT = 300_000
_MEMORY = 400 * 2**20

# From careful to careless, so that both the games nearly always won and the rest are spread out.
PANEL = (
    Player(width=30, patient=True),
    Player(width=20, whim=0.3, seed=1, patient=True),
    Player(width=20, whim=0.5, seed=2),
    Player(width=12, whim=1, seed=3),
    Player(width=8, whim=1, seed=4),
    Player(width=6, whim=2, seed=5),
    Player(width=4, whim=3, seed=6),
    Player(width=2, whim=4, seed=7),
)

# Fair deals graded, and then positions made, before the nearest grade will do.
_FAIR_DEALS_TRIED = 12
_FAIR_DEAL_NODES = 1_000_000
_SCOUT_WIDTH = 12


@dataclass(frozen=True)
class Trial:
    """How a deal went for the solver and, unless it proved the deal lost, for the panel."""

    result: Result
    winners: int

    @property
    def hardness(self) -> float:
        """The panel's losses; the search needed, as a fraction below one, breaks ties."""
        return len(PANEL) - self.winners + math.log2(1 + self.result.nodes) / 64


def try_deal(position: Position, nodes: int) -> Trial:
    result = solve(position, nodes=nodes, memory=_MEMORY)
    if result.verdict is Verdict.LOST:
        return Trial(result, 0)
    root = encode_state(position)
    winners = [player for player in PANEL if player.wins(root, position.variant, Budget())]
    if winners and result.verdict is not Verdict.WON:
        lucky = play_without_peeking(position, nodes=NODES_PER_EFFORT, player=winners[0])
        result = replace(lucky, nodes=result.nodes)
    return Trial(result, len(winners))


def appraise(variant: Variant, number: int, *, effort: int = 1) -> Appraisal:
    """Always the same for the same arguments. `effort` multiplies the search's budget."""
    if effort < 1:
        raise ValueError("Effort is a whole number from 1.")
    trial = try_deal(deal(variant, number), effort * NODES_PER_EFFORT)
    return _appraisal(variant, number, trial, effort)


def find_fair_deal(
    variant: Variant, numbers: Iterable[int], wanted: Difficulty | None = None
) -> Appraisal | None:
    """One of the deals that is won without peeking, preferring the grade `wanted`.

    After a bounded search the nearest grade will do. None if the numbers run out first.
    """
    warm_up()
    budget = Budget()
    fair: list[Appraisal] = []
    for number in numbers:
        position = deal(variant, number)
        if _is_promising(position, budget):
            trial = try_deal(position, NODES_PER_EFFORT)
            budget.used += trial.result.nodes
            found = _appraisal(variant, number, trial, 1)
            if found.won_without_peeking:
                if wanted in (None, found.difficulty):
                    return found
                fair.append(found)
        if len(fair) >= _FAIR_DEALS_TRIED or (fair and budget.used >= _FAIR_DEAL_NODES):
            break
    return min(fair, key=lambda found: abs((found.difficulty or 0) - (wanted or 0)), default=None)


def _is_promising(position: Position, budget: Budget) -> bool:
    """A deal that defeats one narrow sweep with the stock in view is seldom won without."""
    games = encode_game(position.variant, FORCE_AUTOMATIC)
    weights = fitted(position.variant).for_sweep(0)
    return Sweep(encode_state(position), games, weights, _SCOUT_WIDTH).run(budget) == beam.WON


def _appraisal(variant: Variant, number: int, trial: Trial, effort: int) -> Appraisal:
    verdict = trial.result.verdict
    if verdict is not Verdict.WON:
        return Appraisal(number, verdict, effort=effort)
    grade = Difficulty(1 + bisect_right(fitted(variant).grade_limits, trial.hardness))
    return Appraisal(number, verdict, trial.result.moves, grade, trial.winners > 0, effort)
