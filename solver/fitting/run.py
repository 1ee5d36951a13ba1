"""A whole fitting run."""

from collections.abc import Callable
from dataclasses import replace
from itertools import cycle

import numpy as np

from solver.appraisal import NODES_PER_EFFORT, try_deal
from solver.fitting import TRAINING_DEALS
from solver.fitting.leaning import tune_lean
from solver.fitting.self_play import SelfPlay
from solver.kernel.layout import Array
from solver.results import Verdict
from solver.rules import Variant, deal
from solver.weights import UNFITTED_LIMITS, Fitted, fitted, leaning, save

Report = Callable[[str], None]

_GRADED_WINS = 200
_MOST_EASING = 3  # A player given this many extra spaces has learned a different game.


def fit(
    variant: Variant, *, blind_games: int, games: int, rounds: int, graded: int, report: Report
) -> None:
    """Replace the variant's weights. The same arguments give the same weights on one machine."""
    play = SelfPlay(variant, cycle(TRAINING_DEALS))
    blind = play.train(blind_games, blind=True, report=report)
    too_hard_to_learn = play.easing > _MOST_EASING
    sighted = play.train(games, blind=False, report=report)
    lean = tune_lean(variant, sighted, cycle(reversed(TRAINING_DEALS)), rounds, report)
    if too_hard_to_learn:
        blind = leaning(sighted, lean / 2)
    save(variant, Fitted(sighted, lean, blind, UNFITTED_LIMITS))
    save(variant, replace(fitted(variant), grade_limits=grade_limits(variant, graded, report)))


def grade_limits(variant: Variant, most_deals: int, report: Report) -> Array:
    """The quartiles of hardness among winnable deals, so that each grade gets its share."""
    hardness: list[float] = []
    for number in TRAINING_DEALS[len(TRAINING_DEALS) * 3 // 4 :][:most_deals]:
        trial = try_deal(deal(variant, number), NODES_PER_EFFORT)
        if trial.result.verdict is Verdict.WON:
            hardness.append(trial.hardness)
            report(f"Graded {len(hardness)} winnable deals")
        if len(hardness) == _GRADED_WINS:
            break
    return np.quantile(hardness, (0.25, 0.5, 0.75)) if hardness else UNFITTED_LIMITS
