from datetime import UTC, datetime, timedelta

import pytest

from games.common.errors import BadInput
from games.common.paging import LAST, cursor_at, paginate
from games.play.models import Game

ORDERS = [("moves", "pk"), ("-moves", "-pk"), ("-moves", "pk"), ("-created_at", "-pk"), ("score",)]


@pytest.fixture
def games(guest):
    start = datetime(2027, 1, 1, microsecond=7, tzinfo=UTC)
    Game.objects.bulk_create(
        Game(player=guest, score=n, moves=n // 3, created_at=start + timedelta(seconds=n // 3))
        for n in range(8)
    )
    return Game.objects.all()


@pytest.mark.parametrize("order", ORDERS)
def test_pages_cover_ties_once_each_in_both_directions(games, order):
    expected = list(games.order_by(*order))
    forwards, cursor = [], ""
    while cursor is not None:
        page = paginate(games, order, cursor, size=2, related=["player"])
        forwards, cursor = forwards + page.rows, page.next
    backwards, cursor = [], LAST
    while cursor is not None:
        page = paginate(games, order, cursor, size=3)
        backwards, cursor = page.rows + backwards, page.previous
    assert forwards == backwards == expected
    assert paginate(games, order, cursor_at(expected[4], order)).rows == expected[4:]


@pytest.mark.parametrize("cursor", ["x", "a", "1", "1.2.3", "1.", f"{2**63}.{'0' * 32}", "1.2"])
def test_a_cursor_from_elsewhere_is_refused(games, cursor):
    with pytest.raises(BadInput, match="not a place"):
        paginate(games, ("moves", "pk"), cursor)
