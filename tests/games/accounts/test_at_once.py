"""What one tab does while another ends the same player: both happen, in some order."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from games.accounts.models import Player, User
from games.play.models import Game
from tests.conftest import PASSWORD

ROUNDS = 4
JSON = "application/json"
CHANGES = {
    "deal": lambda tab: tab.post("/api/v1/games/", {"variant": "outback", "deal": 7}, JSON),
    "race": lambda tab: tab.post("/api/v1/races/", {"mode": "turns"}, JSON),
    "preference": lambda tab: tab.patch("/api/v1/me/preferences/", {"sound": True}, JSON),
    "token": lambda tab: tab.post("/accounts/tokens/"),
}


def in_two_tabs(client, first, second):
    both_ready = Barrier(2)

    def run(request):
        tab = Client()
        tab.cookies = deepcopy(client.cookies)
        both_ready.wait(60)
        try:
            return request(tab)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(run, (first, second)))


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_while_the_account_is_deleted(transactional_db, make_member, change):
    for _ in range(ROUNDS):
        client = Client()
        client.force_login(make_member("wren").user)
        changed, deleted = in_two_tabs(
            client,
            CHANGES[change],
            lambda tab: tab.post("/accounts/delete/", {"password": PASSWORD}),
        )
        assert (changed.status_code < 500, deleted.status_code) == (True, 302)
        assert not User.objects.exists()


def test_a_game_dealt_during_a_merge_is_never_lost(transactional_db, member):
    login = {"login": "wren", "password": PASSWORD}
    for _ in range(ROUNDS):
        guest = Client()
        CHANGES["preference"](guest)
        dealt, logged_in = in_two_tabs(
            guest, CHANGES["deal"], lambda tab: tab.post("/accounts/login/", login)
        )
        assert logged_in.status_code == 302
        assert dealt.status_code != 201 or Game.objects.filter(pk=dealt.json()["id"]).exists()
    assert Player.objects.get(pk=member.pk).sound
