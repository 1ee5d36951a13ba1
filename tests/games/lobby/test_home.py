import pytest
from django.contrib.staticfiles import finders

from games.accounts.models import Player
from solver.rules import VARIANTS
from tests.support.dailies import make_board, monday, win_today  # noqa: F401
from tests.support.plays import act, start

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("monday")]


def test_a_visitor_sees_every_game_and_is_not_recorded(client):
    page = client.get("/").text
    assert all(f'href="/play/{key}/"' in page for key in VARIANTS)
    assert page.count('class="picture"') == len(VARIANTS)
    assert "Continue" not in page
    assert not Player.objects.exists()


def test_the_page_refreshes_itself_until_the_boards_are_ready(client):
    assert 'hx-trigger="every' in client.get("/").text
    for key in VARIANTS:
        make_board(key)
    assert 'hx-trigger="every' not in client.get("/").text


def test_a_player_sees_what_to_continue_and_their_daily(member_client, member):
    act(start(member, "roosevelt"), "d")
    win_today(member)
    page = member_client.get("/").text
    assert "Continue Roosevelt" in page
    assert page.count("Daily won") == 1
    assert "1-day streak" in page


def test_a_paused_game_is_not_pictured(member_client, member):
    game = act(start(member, number=77), "d", "pause")
    tile = member_client.get("/").context["tiles"][0]
    assert tile["game"] == game
    assert tile["position"].columns != game.position.columns


def test_the_manifest_makes_the_site_installable(client):
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    assert all(finders.find(icon["src"].removeprefix("/static/")) for icon in manifest["icons"])
