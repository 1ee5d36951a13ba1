"""Tuning the evaluation's weights, by trying opposite random changes on one deal after another."""

import json
import math
from collections.abc import Callable

import numpy as np

from solver.classic import frontier
from solver.classic.attempt import Attempt
from solver.classic.encoding import RULES_OF_THUMB, encode_rules, encode_state, weights_path
from solver.classic.layout import FEATURES
from solver.kernel.layout import Array
from solver.rules import Variant, deal
from solver.sweep import Budget

_FIRST_DEAL = 500_001
_ROOM = 6000
_LENGTH = 100  # Of the vector of weights: only their ratios matter.
_SPREAD, _STEP = 3.0, 0.08
_FREE_NODES = 300  # Searches much smaller than this are all as good as instant.
_MOVES_PER_E = 20  # A line so much shorter is worth a search e times as large.
_FAILED_LENGTH = 150


def fit(variant: Variant, games: int, report: Callable[[str], None]) -> None:
    generator = np.random.default_rng(0)
    weights = np.array([RULES_OF_THUMB.get(feature, 0) for feature in FEATURES], float)
    counted = np.array([_counts(variant, feature) for feature in FEATURES])
    weights *= counted
    history = [weights]
    for game in range(games):
        position = deal(variant, _FIRST_DEAL + game)
        root, rules = encode_state(position), encode_rules(position)
        change = generator.normal(size=len(FEATURES)) * counted
        more, less = (_cost(root, rules, weights + way * _SPREAD * change) for way in (1, -1))
        weights = weights + _STEP * (less - more) * change
        weights *= _LENGTH / np.linalg.norm(weights)
        history.append(weights)
        report(f"Game {game + 1:,} of {games:,}")
    settled = _whole(np.mean(history[2 * len(history) // 3 :], axis=0))
    text = json.dumps(dict(zip(FEATURES, settled, strict=True)), indent=2)
    weights_path(variant).write_text(text + "\n", "utf-8")


def _counts(variant: Variant, feature: str) -> bool:
    """Whether the feature can vary in this game."""
    if "face_down" in feature:
        return bool(variant.face_down)
    if "reserve" in feature or feature == "within_reach":
        return bool(variant.stock_size or variant.cells)
    return feature != "turns_made" or bool(variant.stock_size)


def _cost(root: Array, rules: Array, weights: Array) -> float:
    rules["weights"] = _whole(weights)
    attempt, budget = Attempt(root, rules, _ROOM), Budget()
    length = _FAILED_LENGTH
    if attempt.run(budget) == frontier.WON:
        length = attempt.taps(attempt.shortened(attempt.winning_line()))
    return math.log(_FREE_NODES + budget.used) + length / _MOVES_PER_E


def _whole(weights: Array) -> list[int]:
    return [round(10 * weight) for weight in weights]
