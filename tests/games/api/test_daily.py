import pytest

from tests.support.api import Api
from tests.support.dailies import DAY, MONDAY, enter, local, make_board, solved_board, win_today

pytestmark = pytest.mark.usefixtures("db", "monday")

BOARD = f"daily/adelaide/{MONDAY}/"


def test_there_is_one_attempt_and_its_deal_is_secret(api):
    make_board()
    offers = api.get("daily/")["boards"]
    assert [offer["state"] for offer in offers[:2]] == ["new", "preparing"]
    game = api.act(api.post("daily/Adelaide/attempt/"), "d")
    assert (game["deal"], game["daily"]) == (None, True)
    assert api.post("daily/adelaide/attempt/") == game
    assert api.get("daily/")["boards"][0]["game"] == game["id"]


def test_the_daily_needs_an_account_and_a_board(api, guest_api):
    assert guest_api.refusal("POST", "daily/adelaide/attempt/") == (403, "login_required")
    assert api.refusal("POST", "daily/adelaide/attempt/") == (503, "not_ready")


def test_a_hint_needs_no_consent_but_the_coach_does(api):
    solved_board()
    game = f"games/{api.post('daily/adelaide/attempt/')['id']}"
    assert api.refusal("POST", f"{game}/coach/") == (403, "consent_needed")
    assert api.post(f"{game}/hint/")["verdict"] == "won"


def test_a_future_board_is_not_found(api):
    make_board(day=MONDAY + DAY)
    assert api.refusal("GET", f"daily/adelaide/{MONDAY + DAY}/") == (404, "not_found")


def test_the_ranking_is_paged_and_holds_your_own_entry(api, member, make_member):
    board = make_board()
    for moves, player in enumerate([make_member("auk"), make_member("tern"), member], 150):
        enter(player, board, moves=moves)
    first = api.get(f"{BOARD}?limit=2")
    assert [entry["name"] for entry in first["ranking"]] == ["auk", "tern"]
    assert (first["players"], first["mine"]["place"], first["mine"]["seconds"]) == (3, 3, 300)
    last = api.get(first["next"])
    assert (last["ranking"], last["next"]) == ([first["mine"]], None)


def test_number_solution_and_replays_open_after_the_hour_of_grace(member, guest_api, time_machine):
    board, game = solved_board(), win_today(member)
    time_machine.move_to(local(MONDAY + DAY, 0, 59))
    assert guest_api.get(BOARD)["deal"] is None
    for route in (f"{BOARD}solution/", f"games/{game.pk}/replay/"):
        assert guest_api.refusal("GET", route)[0] in (403, 404)

    time_machine.move_to(local(MONDAY + DAY, 1, 0))
    closed = guest_api.get(BOARD)
    assert closed["deal"] == board.deal
    assert guest_api.get(f"{BOARD}solution/")["actions"] == board.line.split()
    assert guest_api.get(f"games/{closed['ranking'][0]['replay']}/replay/")["deal"] == board.deal


def test_wins_show_in_the_streak_the_calendar_and_the_table(api, member, time_machine):
    win_today(member)
    time_machine.move_to(local(MONDAY + DAY))
    win_today(member, "outback")
    me = api.get("me/")
    assert (me["daily_streak"], me["records"]["outback"]["daily"]["current"]) == (2, 1)
    assert len(api.get("me/calendar/")["days"]) == 2
    assert api.get("me/calendar/?variant=adelaide")["days"] == [
        {"date": str(MONDAY), "wins": 1, "frozen": False, "late": False}
    ]
    row = {"place": 1, "name": "wren", "profile": "wren", "days": 2}
    assert Api().get("streaks/?longest=true")["results"] == [row]
    assert api.get("streaks/?variant=outback")["mine"] == {**row, "days": 1}
