import pytest

from games.api.tokens import make_token
from games.play.models import Game
from tests.support.api import Api

NEW_GAME = {"variant": "adelaide", "deal": "1"}


@pytest.mark.parametrize("scheme", ["Bearer", "Token", "bearer"])
def test_a_token_plays_as_its_member_and_gets_no_cookie(guest_api, member, scheme):
    headers = {"Authorization": f"{scheme} {make_token(member.user)}"}
    reply = guest_api.send("POST", "games/", NEW_GAME, headers=headers)
    assert Game.objects.get().player == member
    assert not reply.cookies


def test_a_token_outranks_a_session(api, member, make_member):
    api.client.force_login(make_member("tern").user)
    api.start()
    assert Game.objects.get().player == member


@pytest.mark.parametrize("header", ["Bearer wrong", "Bearer", "Bearer é", "Basic d3Jlbjp4", "x"])
def test_a_bad_token_is_refused_and_makes_no_guest(guest_api, header):
    reply = guest_api.send("POST", "games/", NEW_GAME, headers={"Authorization": header})
    assert (reply.status_code, reply["WWW-Authenticate"]) == (401, "Bearer")
    assert not Game.objects.exists()


def test_an_inactive_members_token_fails(api, member):
    member.user.is_active = False
    member.user.save()
    assert api.refusal("GET", "me/") == (401, "bad_token")


def test_a_token_opens_no_page(api):
    assert api.client.get("/accounts/settings/", headers=api.headers).status_code == 302


def test_any_get_gives_a_csrf_cookie_but_no_session(guest_api):
    assert list(guest_api.send("GET", "variants/").cookies) == ["csrftoken"]


def test_a_guest_has_the_same_game_in_the_api_and_on_the_page(guest_api):
    game = guest_api.act(guest_api.start(assists=False), "d")
    assert game["id"] in guest_api.client.get("/play/adelaide/").text


@pytest.mark.parametrize("logged_in", [False, True])
@pytest.mark.parametrize("forgery", [{"X-CSRFToken": ""}, {"Origin": "https://other.example"}])
def test_a_session_needs_the_csrf_header(guest_api, member, logged_in, forgery):
    if logged_in:
        guest_api.client.force_login(member.user)
    guest_api.get("me/")
    game = guest_api.start()
    route, body = f"games/{game['id']}/actions/", {"action": "d", "version": 0}
    assert guest_api.refusal("POST", route, body, headers=forgery) == (403, "csrf_failed")
    assert guest_api.act(game, "d")["version"] == 1


def test_a_form_on_another_site_cannot_replace_a_guests_session(guest_api):
    reply = guest_api.send("POST", "games/", NEW_GAME, headers={"Origin": "https://other.example"})
    assert reply.status_code == 403
    assert "sessionid" not in reply.cookies


def test_another_players_game_looks_like_no_game(api, make_member):
    game, other = api.start(), Api(make_member("tern"))
    theirs, nobodys = (other.send("GET", f"games/{id}/").json() for id in (game["id"], "7"))
    assert theirs == nobodys
