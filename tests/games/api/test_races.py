from datetime import timedelta

import pytest

from games.race.models import Race


def test_the_bots_moves_cause_no_409(guest_api, time_machine):
    time_machine.move_to("2027-03-01 12:00Z", tick=False)
    race = guest_api.post("races/", 201, mode="Simultaneous", level=3)
    assert (race["status"], race["level"], race["you"]["stock"]) == ("playing", "hard", 24)
    for _ in range(5):
        time_machine.shift(timedelta(seconds=2))
        later = guest_api.get(f"races/{race['id']}/")
    assert later["rival"] != race["rival"]
    assert guest_api.act(race, "d")["you"]["stock"] == 23


def test_keys_and_versions_work_as_in_a_game(api):
    race = api.post("races/", 201, mode="simultaneous")
    route = f"races/{race['id']}/actions/"
    for _ in range(2):
        assert api.post(route, action="d", version=0, key="a")["you"]["stock"] == 23
    assert api.refusal("POST", route, {"action": "d", "version": 0}) == (409, "stale_version")
    assert api.refusal("POST", route, {"action": "undo", "version": 1})[0] == 400


def test_two_programs_can_race_in_turns(api, guest_api):
    invitation = api.post("races/", 201, mode="turns", friend=True)
    assert (invitation["status"], invitation["you"]["columns"]) == ("waiting", [])
    route = f"races/{invitation['id']}/"
    assert guest_api.refusal("GET", route) == (404, "not_found")
    assert guest_api.post(f"{route}join/")["status"] == "playing"

    waiter, mover = sorted([api, guest_api], key=lambda side: len(side.get(route)["legal"]))
    assert waiter.get(route)["legal"] == []
    turned = mover.act(mover.get(route), "d")
    assert turned["legal"] == []
    assert waiter.get(route)["rival"]["waste"] == turned["you"]["waste"]
    assert mover.act(turned, "resign")["status"] == "over"
    assert waiter.get(route)["result"] == "won"


@pytest.mark.parametrize(
    "body",
    [{}, {"mode": "x"}, {"mode": "turns", "level": 0}, {"mode": "turns", "friend": 1}],
)
def test_a_bad_request_starts_no_race(api, body):
    assert api.refusal("POST", "races/", body) == (400, "bad_input")
    assert not Race.objects.exists()
