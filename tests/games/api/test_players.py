import pytest

from games.accounts.models import Player
from tests.support.plays import act, start, win_at_once


def test_a_newcomer_has_empty_records_and_is_not_made_a_guest(guest_api):
    me = guest_api.get("me/")
    assert (me["name"], me["daily_streak"], me["records"]["adelaide"]["played"]) == (None, 0, 0)
    assert guest_api.get("me/history/") == {"results": [], "next": None}
    assert guest_api.get("me/calendar/") == {"days": []}
    assert guest_api.get("me/preferences/")["send_home"] is True
    assert not Player.objects.exists()


def test_me_holds_records_and_what_is_under_way(api, member):
    won = win_at_once(start(member))
    game, race = api.act(api.start(deal=2), "d"), api.post("races/", 201, mode="turns")
    me = api.get("me/")
    record = me["records"]["adelaide"]
    assert (me["name"], record["won"], record["best"]["id"]) == ("wren", 1, str(won.pk))
    assert [each["id"] for each in me["games_under_way"]] == [game["id"]]
    assert me["races_under_way"] == [race["id"]]


def test_history_is_paged_newest_first(api, guest_api, member):
    for number in (1, 2, 3):
        act(start(member, number=number), "d", "resign")
    act(start(member, "outback"), "d", "resign")
    first = api.get("me/history/?variant=adelaide&limit=2")
    assert [game["deal"] for game in first["results"]] == ["3", "2"]
    assert [game["deal"] for game in api.get(first["next"])["results"]] == ["1"]
    assert len(guest_api.get("players/WREN/history/")["results"]) == 4


def test_a_private_profile_is_closed_to_others(api, guest_api, member):
    game = act(start(member), "d", "resign")
    routes = ("players/wren/", "players/wren/history/", f"games/{game.pk}/replay/")
    assert guest_api.get(routes[0])["records"]["adelaide"]["played"] == 1
    Player.objects.update(private=True)
    assert [guest_api.send("GET", route).status_code for route in routes] == [403, 403, 404]
    assert [api.send("GET", route).status_code for route in routes] == [200] * 3


def test_a_replay_gives_the_position_after_any_action(api):
    turned = api.act(api.start(assists=False), "d")
    route = f"games/{turned['id']}/replay/"
    assert api.refusal("GET", route) == (403, "game_not_over")
    api.act(turned, "undo", "resign")
    replay = api.get(f"{route}?move=1")
    assert replay["actions"] == ["d", "undo"]
    assert replay["position"].items() <= turned.items()
    assert api.refusal("GET", f"{route}?move=3") == (400, "bad_input")


def test_a_guest_can_change_preferences(guest_api):
    before = guest_api.get("me/preferences/")
    changes = {"send_home": False, "theme": "dark"}
    assert guest_api.send("PATCH", "me/preferences/", changes).json() == before | changes
    assert guest_api.get("me/preferences/") == before | changes


@pytest.mark.parametrize("fault", [{"theme": "puce"}, {"theme": []}, {"sound": 1}, {"user": True}])
def test_one_wrong_preference_changes_none(api, fault):
    changes = {"left_handed": True, **fault}
    assert api.refusal("PATCH", "me/preferences/", changes) == (400, "bad_input")
    assert api.get("me/preferences/")["left_handed"] is False
