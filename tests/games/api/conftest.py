import pytest

from games.deals import catalogue
from solver.results import Appraisal, Difficulty, Verdict
from solver.rules import VARIANTS
from tests.support.api import Api
from tests.support.dailies import monday  # noqa: F401
from tests.support.plays import winning_line


@pytest.fixture
def api(member):
    return Api(member)


@pytest.fixture
def guest_api(db):
    return Api()


@pytest.fixture
def known_line(db):
    """Puts Adelaide deal 1 in the catalogue."""
    line = winning_line("adelaide", 1)
    catalogue.record(VARIANTS["adelaide"], [Appraisal(1, Verdict.WON, line, Difficulty.EASY)])
    return [str(move) for move in line]
