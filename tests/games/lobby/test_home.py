from datetime import timedelta

import pytest
from django.contrib.staticfiles import finders
from django.utils import timezone

from games.accounts.models import Player
from games.deals import catalogue
from solver.rules import VARIANTS
from tests.support.catalogues import made_up_win
from tests.support.dailies import monday, win_today  # noqa: F401
from tests.support.plays import act, start

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("monday")]


def test_a_visitor_sees_every_game_and_is_not_recorded(client):
    page = client.get("/").text
    assert all(f'href="/play/{key}/"' in page for key in VARIANTS)
    assert page.count('class="picture"') == len(VARIANTS)
    assert "Continue" not in page
    assert not Player.objects.exists()


def test_a_game_is_described_by_its_usual_deal(client):
    usual, picked = made_up_win(1, 0.1, length=240), made_up_win(1_000_000, 1.0)
    catalogue.record(VARIANTS["outback"], [usual, picked])
    page = client.get("/").text
    assert page.count('class="badge ') == page.count('class="badge hard"') == 1
    assert "About 12 min" in page


def test_a_newcomer_is_led_to_the_lesson_and_a_player_is_not(member_client, member):
    start(member)
    assert "Learn Adelaide in two minutes" in member_client.get("/").text
    win_today(member)
    page = member_client.get("/").text
    assert "Learn Adelaide" not in page
    assert "1-day streak" in page


def test_continue_offers_the_game_last_played(member_client, member, time_machine):
    adelaide = act(start(member), "d")
    time_machine.shift(60)
    act(start(member, "forty-thieves"), "d")
    assert "Continue Forty Thieves" in member_client.get("/").text
    time_machine.shift(60)
    act(adelaide, "d")
    assert "Continue Adelaide" in member_client.get("/").text


def test_a_puzzle_is_offered_once_it_is_due(member_client, member, time_machine):
    due = timezone.now() + timedelta(hours=1)
    member.puzzles.create(variant="adelaide", opens_at=due, due_at=due)
    assert "/puzzles/" not in member_client.get("/").text
    time_machine.move_to(due)
    assert "/puzzles/" in member_client.get("/").text


def test_only_the_games_offered_are_shown(member_client, member, settings):
    act(start(member), "d")
    settings.GAMES = ["roosevelt"]
    page = member_client.get("/").text
    assert page.count('class="picture"') == 1
    assert "/adelaide/" not in page


def test_a_paused_game_is_not_pictured(member_client, member):
    game = act(start(member, number=77), "d", "pause")
    tile = member_client.get("/").context["family"][0]
    assert tile.game == game
    assert tile.position.columns != game.position.columns


def test_the_manifest_makes_the_site_installable(client):
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    assert all(finders.find(icon["src"].removeprefix("/static/")) for icon in manifest["icons"])
