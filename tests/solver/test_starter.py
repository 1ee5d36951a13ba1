from collections import Counter

import pytest

from solver import starter
from solver.appraisal import appraise
from solver.results import Difficulty, Verdict
from solver.rules import VARIANTS, deal, replay
from tests.solver.positions import holds_with_automatic_moves

WINNABLE = {
    "adelaide": 2400,
    "lady-jane": 2400,
    "australian": 2400,
    "outback": 500,
    "forty-thieves": 500,
    "roosevelt": 200,
}


@pytest.mark.parametrize("key", WINNABLE)
def test_every_deal_is_there_and_every_line_wins(key):
    variant = VARIANTS[key]
    appraisals = list(starter.read(variant))
    assert [found.number for found in appraisals] == list(range(1, len(appraisals) + 1))
    won = [found for found in appraisals if found.verdict is Verdict.WON]
    assert len(won) >= WINNABLE[key]
    grades = Counter(found.difficulty for found in won)
    assert set(grades) == set(Difficulty)
    assert min(grades.values()) > len(won) / 12
    for found in won:
        assert replay(deal(variant, found.number), found.moves).won
    for found in won[::20]:
        assert holds_with_automatic_moves(deal(variant, found.number), found.moves)


@pytest.mark.parametrize("key", WINNABLE)
def test_the_catalogue_is_what_the_solver_finds(key):
    """This fails when the search or the weights change: run `patience starter` again."""
    for _, found in zip(range(4), starter.read(VARIANTS[key]), strict=False):
        assert found == appraise(VARIANTS[key], found.number)


def test_it_is_small_enough_to_ship():
    assert sum(starter.path_of(variant).stat().st_size for variant in VARIANTS.values()) < 5e6
