import pytest

from tests.support.api import Api
from tests.support.circles import win
from tests.support.dailies import MONDAY
from tests.support.plays import start, win_at_once

pytestmark = pytest.mark.usefixtures("monday")


@pytest.fixture
def finch(make_member):
    return make_member("finch")


@pytest.fixture
def friend(finch):
    return Api(finch)


@pytest.fixture
def route(api, friend):
    circle = api.post("circles/", 201, name="The Nest")
    friend.post(
        "circles/join/", invitation=f"https://x.example/circles/join/{circle['invitation']}/"
    )
    return f"circles/{circle['id']}/"


def test_a_circle_from_making_to_deleting(api, friend, guest_api, route, finch, member):
    assert guest_api.get("circles/") == {"results": []}
    assert guest_api.refusal("POST", "circles/", {"name": "x"}) == (403, "login_required")
    code = api.get(route)["invitation"]
    changed = api.send("PATCH", route, {"games": ["Outback"], "inviting": False}).json()
    assert (changed["name"], changed["games"], changed["invitation"]) == (
        "The Nest",
        ["outback"],
        None,
    )
    assert api.refusal("PATCH", route, {"games": []}) == (400, "bad_input")
    assert friend.refusal("PATCH", route, {"name": "Mine"}) == (403, "not_owner")
    assert not api.post(f"{route}hand-over/", member=finch.pk)["is_owner"]
    left = friend.post(f"{route}remove/", member=member.pk)["members"]
    assert [each["name"] for each in left] == ["finch"]
    assert api.refusal("POST", "circles/join/", {"invitation": code}) == (404, "not_found")
    assert friend.post(f"{route}delete/") == {"results": []}


def test_tables_give_replays_once_the_board_closes(api, friend, route, finch, time_machine):
    game = win(finch)
    day = f"{route}days/{MONDAY}/"
    (board,) = api.get(day)["results"][0]["boards"]
    assert (board["tier"], board["points"], board["replay"]) == ("clean", 4, None)
    time_machine.shift(7 * 24 * 3600)
    assert api.get(day)["results"][0]["boards"][0]["replay"] == str(game.pk)
    for table in ("weeks", "months"):
        rows = api.get(f"{route}{table}/{MONDAY}/")["results"]
        assert [(row["name"], row["points"]) for row in rows] == [("finch", 4), ("wren", 0)]
    assert api.get(f"{route}winners/")["results"][0]["names"] == ["finch"]
    assert friend.post(f"{route}leave/") == {"results": []}


def test_the_deal_of_the_week_and_challenges(api, friend, route, finch):
    assert friend.refusal("GET", f"{route}deal/") == (404, "no_deal")
    api.post(f"{route}deal/", variant="adelaide", deal=1)
    api.post(f"{route}challenges/", 201, member=finch.pk, variant="adelaide", deal="1")
    win_at_once(start(finch))
    assert [row["name"] for row in friend.get(f"{route}deal/")["results"]] == ["finch"]
    assert api.get(f"{route}challenges/")["results"][0]["theirs"]["status"] == "won"
    race = api.post(f"{route}challenges/", 201, member=finch.pk, mode="turns")
    assert friend.get(f"races/{race['race']}/")["rival"]["name"] == "wren"
    assert api.refusal("POST", f"{route}challenges/", {"member": finch.pk}) == (400, "bad_input")
    assert friend.refusal("POST", f"{route}call-off/", {"challenge": race["id"]})[1] == "too_late"
