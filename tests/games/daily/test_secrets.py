"""A board's number, line and replays stay secret until its day and the hour of grace are over."""

import pytest

from games.daily import rankings, streaks
from games.play import hints, services, solutions
from solver.rules import VARIANTS
from tests.support.dailies import DAY, MONDAY, SECRET, local, make_board, solved_board, win_today
from tests.support.plays import win_at_once

pytestmark = pytest.mark.usefixtures("monday")

BOARD = "/daily/adelaide/2027-03-01/"


def test_no_page_gives_the_number_away_until_the_board_closes(member, member_client, time_machine):
    solved_board()
    table = member_client.post("/daily/adelaide/", follow=True)
    game = win_today(member)
    time_machine.move_to(local(MONDAY + DAY, 0, 59))
    showing = [BOARD, "/records/", f"/replays/{game.pk}/", f"/games/{game.pk}/"]
    others = ["/daily/", "/daily/archive/", "/streaks/", "/players/wren/adelaide/"]
    for page in (table, *map(member_client.get, showing + others)):
        assert page.status_code == 200
        assert str(SECRET) not in page.text

    time_machine.move_to(local(MONDAY + DAY, 1))
    for path in showing:
        assert str(SECRET) in member_client.get(path).text


def test_solution_practice_and_replays_open_when_it_closes(client, member, time_machine):
    board = solved_board()
    game = win_today(member)
    paths = [f"{BOARD}solution/", f"{BOARD}practise/", f"/replays/{game.pk}/"]
    time_machine.move_to(local(MONDAY + DAY, 0, 59))
    assert [client.get(path).status_code for path in paths] == [403, 403, 403]
    assert rankings.ranking(board, None).entries[0].replay is None

    time_machine.move_to(local(MONDAY + DAY, 1))
    assert [client.get(path).status_code for path in paths] == [200, 302, 200]
    assert rankings.ranking(board, None).entries[0].replay == game.pk


@pytest.mark.parametrize("ending", ["", "solution/", "practise/", "play/"])
def test_a_future_board_is_not_found(member_client, ending):
    make_board(day=MONDAY + DAY)
    assert member_client.get(f"/daily/adelaide/2027-03-02/{ending}").status_code == 404


def test_the_archive_lists_published_boards_only(client, db):
    for offset in (-2, 0, 1):
        make_board(day=MONDAY + offset * DAY)
    march = client.get("/daily/archive/").text
    assert BOARD in march
    assert "2027-03-02" not in march
    assert "?month=2027-02" in march
    assert "/2027-02-27/" in client.get("/daily/archive/adelaide/?month=2027-02").text


def test_practice_changes_no_ranking_or_streak(member, member_client):
    board = solved_board(MONDAY - DAY)
    practice = member_client.get(f"{board.get_absolute_url()}practise/")
    assert practice.url == f"/play/adelaide/{SECRET}/"
    win_at_once(services.open_game(member, VARIANTS["adelaide"], SECRET))
    assert rankings.ranking(board, member).players == 0
    assert streaks.streaks_of(member)[""].longest == 0


def test_staff_see_no_open_or_future_secret(admin_client, member):
    past, today, future = (make_board(day=MONDAY + offset * DAY) for offset in (-1, 0, 1))
    game = win_today(member)
    paths = [f"/admin/daily/board/{board.pk}/change/" for board in (past, today)]
    paths += ["/admin/daily/board/", "/admin/play/game/", f"/admin/play/game/{game.pk}/change/"]
    pages = [admin_client.get(path) for path in paths]
    assert {page.status_code for page in pages} == {200}
    text = "".join(page.text for page in pages)
    assert past.deal in text
    assert not any(secret in text for secret in (today.deal, future.deal, game.snapshot))

    assert admin_client.get(f"/admin/daily/board/{future.pk}/change/").status_code == 302
    for path in ("/admin/daily/board/", "/admin/play/game/"):
        assert admin_client.get(path, {"deal__startswith": "1"}).status_code == 400


def test_a_boards_line_is_published_only_once_it_closes(member, time_machine):
    board = solved_board()
    assert solutions.published(board.rules, SECRET) is None
    time_machine.move_to(local(MONDAY + DAY, 1))
    assert len(solutions.published(board.rules, SECRET).moves) == board.par
    practice = services.open_game(member, board.rules, SECRET)
    assert hints.hint(member, practice.pk).verdict == "won"
