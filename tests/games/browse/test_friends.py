import pytest
from django.core.signing import Signer
from django.test import Client

from games.accounts.models import Player
from games.browse.models import Contender
from games.browse.templatetags.browse import challenge_link
from games.play.models import Game
from tests.conftest import PASSWORD
from tests.support.plays import act, start, win_at_once

DEAL = "/deals/adelaide/1/"


@pytest.fixture
def finch(make_member):
    player = make_member("Finch")
    win_at_once(start(player))
    return player


def test_a_link_compares_best_results_even_after_a_visit_to_the_table(member_client, member, finch):
    act(start(finch), "d", "resign")
    assert "Can you beat this?" in member_client.get(f"{DEAL}?with=FINCH").text
    act(start(member), "d", "resign")
    assert "Finch is ahead" in member_client.get(DEAL).text
    win_at_once(start(member))
    finch.games.update(assisted=True)
    assert "You are ahead" in member_client.get(DEAL).text


def get_link(client):
    return client.post(f"{DEAL}challenge/", follow=True).context["link"]


def accept(client, link):
    return client.post(f"{DEAL}accept/", {"challenge": client.get(link).context["invitation"]})


def test_a_new_guest_can_challenge_before_playing_and_sees_the_answer(client, db):
    link, friend = get_link(client), Client()
    assert get_link(client) == link
    assert "Who will do better?" in friend.get(link).text
    sender = Player.objects.get()  # Opening the link stored nobody.
    stuck = act(start(sender), "d")
    assert "Can you beat this?" in friend.get(link).text
    assert "Challenge a friend" in challenge_link(stuck)

    assert accept(friend, link).url == "/play/adelaide/1/"
    win_at_once(start(Player.objects.exclude(pk=sender.pk).get()))
    assert "Your friend is ahead" in client.get(DEAL).text
    assert "You are ahead" in friend.get(DEAL).text
    assert f'"{DEAL}#comparison">Compare' in challenge_link(stuck)


def test_a_challenge_follows_a_guest_into_an_account(client, db):
    link = get_link(guest := Client())
    accept(client, link)
    guest.post("/accounts/signup/", {"username": "robin", "password1": PASSWORD})
    assert [name for name, _ in client.get(DEAL).context["comparison"].friends] == ["robin"]
    guest.post("/accounts/logout/")
    accept(guest, link)
    guest.post("/accounts/login/", {"login": "robin", "password": PASSWORD})
    assert Contender.objects.count() == 2


def test_accepting_twice_is_once_and_a_private_player_stays_unnamed(member_client, member):
    link = get_link(sender := Client())
    Player.objects.filter(pk=member.pk).update(private=True)
    for _ in range(2):
        member_client.post(f"{DEAL}accept/", {"challenge": link.partition("=")[2]})
    assert sender.get(DEAL).context["comparison"].friends == [("Your friend", None)]
    assert member_client.post(f"{DEAL}accept/", {"challenge": "\0x"}).status_code == 404
    assert "nothing to compare" in sender.get(link.replace("/1/", "/2/")).text


def test_a_link_from_the_first_release_still_names_its_guest(client, guest):
    game = win_at_once(start(guest))
    signed = Signer(salt="browse.friends", sep=".").sign(game.pk.hex)
    assert "Can you beat this?" in client.get(f"{DEAL}?with=~{signed}").text
    assert "nothing to compare" in Client().get(f"{DEAL}?with=~{game.pk.hex}.x").text


@pytest.mark.parametrize("flag", ["private", "name_hidden"])
def test_a_private_or_hidden_player_looks_like_nobody(client, finch, flag):
    Player.objects.update(**{flag: True})
    page = client.get(f"{DEAL}?with=Finch").text
    assert "nothing to compare" in page
    assert "Finch" not in page
    assert "Won by 1 player" in page


def test_a_hidden_win_counts_nowhere_and_its_player_is_told(client, finch):
    Game.objects.update(hidden=True)
    context = client.get(f"{DEAL}?with=Finch").context
    assert context["comparison"].friends == [("Finch", None)]
    assert (context["leaders"], context["turnout"]) == ([], (0, 0, 0))
    client.force_login(finch.user)
    assert "hidden by staff" in client.get(DEAL).text


def test_the_leaders_are_each_players_best_win(client, member, finch):
    finch.games.update(moves=200)
    for moves, assisted in ((150, True), (300, False), (250, False)):
        won = win_at_once(start(member))
        Game.objects.filter(pk=won.pk).update(moves=moves, assisted=assisted)
    assert [game.moves for game in client.get(DEAL).context["leaders"]] == [200, 250]


@pytest.mark.parametrize("handle", ["<script>", "~", "~é.é", "🦊", "x" * 5000])
def test_a_mangled_link_still_shows_the_deal(client, db, handle):
    client.cookies["friend"] = "%00%ff"
    assert client.get(DEAL).status_code == 200
    page = client.get(DEAL, {"with": handle}).text
    assert "nothing to compare" in page
    assert "<script>" not in page
