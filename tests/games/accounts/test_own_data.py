import json
from datetime import timedelta

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from games.accounts import export
from games.accounts.models import Player, User
from games.api.tokens import make_token
from games.daily.attempts import start_attempt
from games.play.services import mark_solution_seen
from games.race import services as races
from solver.rules import VARIANTS, encode_position
from tests.conftest import PASSWORD
from tests.support import dailies, plays

ADELAIDE = VARIANTS["adelaide"]


@pytest.fixture
def busy_member(member):
    """A member with something in every table that can refer to a player."""
    plays.win_at_once(plays.start(member, "roosevelt"))
    plays.act(plays.start(member), "d", "undo")
    mark_solution_seen(member, ADELAIDE, 5)
    dailies.make_board()
    plays.win_at_once(start_attempt(member, ADELAIDE).game)
    races.start_race(member, races.parse_mode("turns"), races.parse_level("easy"))
    make_token(member.user)
    return member


def download(client):
    return b"".join(client.get("/accounts/download/").streaming_content).decode()


def rows_about_players():
    return {
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models()
        for field in model._meta.concrete_fields
        if field.related_model in (User, Player) and model.objects.exclude(**{field.name: None})
    }


def test_the_download_holds_everything(member_client, busy_member, make_member):
    plays.start(make_member("finch"), number=4242)
    data = json.loads(download(member_client))
    assert data["account"]["name"] == "wren"
    assert data["preferences"]["send_home"] is True
    assert [game["variant"] for game in data["games"]] == ["roosevelt", "adelaide", "adelaide"]
    assert [step["action"] for step in data["games"][1]["log"]] == ["deal", "d", "undo"]
    assert len(data) >= 8
    assert all(data.values())


def test_the_download_keeps_the_secrets_of_the_cards(member_client, member, time_machine):
    closes_at = timezone.now() + timedelta(hours=1)
    game = plays.start(member, number=123456789012345678, closes_at=closes_at)
    text = download(member_client)
    assert game.deal not in text
    assert encode_position(game.position).split("/")[2] not in text
    assert member.user.password not in text
    time_machine.move_to(closes_at)
    assert game.deal in download(member_client)


def test_downloads_are_limited(member_client, member, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    for _ in range(export.DOWNLOADS.count):
        export.DOWNLOADS.spend(member.pk)
    assert member_client.get("/accounts/download/").status_code == 429


def test_deleting_needs_the_password(member_client):
    assert "not your password" in member_client.post("/accounts/delete/", {"password": "x"}).text
    assert "required" in member_client.post("/accounts/delete/", {"password": ""}).text
    assert User.objects.exists()


def test_deleting_leaves_nothing_of_the_player(member_client, busy_member):
    phone = Client()
    phone.force_login(busy_member.user)
    assert len(rows_about_players()) >= 7
    page = member_client.post("/accounts/delete/", {"password": PASSWORD}, follow=True).text
    assert "are deleted" in page
    assert not rows_about_players()
    assert not User.objects.exists()
    assert not Player.objects.exists()
    assert phone.get("/accounts/settings/").status_code == 302
