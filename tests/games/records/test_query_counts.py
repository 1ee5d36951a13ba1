"""However much has been played, each page makes the same few queries."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.daily import attempts
from games.records import tally
from solver.rules import VARIANTS
from tests.support.dailies import DAY, MONDAY, enter, make_board, win_today

pytestmark = pytest.mark.usefixtures("monday")

BUDGETS = {
    "/daily/": 11,
    "/daily/adelaide/2027-03-01/": 13,
    "/daily/adelaide/2027-02-28/": 14,
    "/daily/archive/?month=2027-02": 7,
    "/streaks/": 8,
    "/streaks/?variant=adelaide&by=longest": 8,
    "/records/": 10,
    "/players/wren/": 10,
    "/players/wren/adelaide/": 10,
}


def count_queries(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    return sum("SAVEPOINT" not in query["sql"] for query in queries)


def test_pages(member, member_client, make_member):
    def fetch(path):
        assert member_client.get(path).status_code == 200

    def counts():
        return {path: count_queries(lambda p=path: fetch(p)) for path in BUDGETS}

    enter(member, make_board(day=MONDAY - DAY))
    win_today(member)
    few = counts()
    assert {path: count for path, count in few.items() if count > BUDGETS[path]} == {}

    for index in range(30):
        rival = make_member(f"rival{index}")
        for day in (MONDAY, MONDAY - DAY):
            enter(rival, make_board(day=day), moves=100 + index)
        enter(member, make_board(list(VARIANTS)[index % len(VARIANTS)], MONDAY - (2 + index) * DAY))
        tally.rebuild(rival.pk)
    tally.rebuild(member.pk)
    assert counts() == few


def test_starting_an_attempt(member, make_member):
    win_today(make_member("early"))
    assert count_queries(lambda: attempts.start_attempt(member, VARIANTS["adelaide"])) <= 11
