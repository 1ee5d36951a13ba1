import pytest

from games.circles import challenges
from games.circles.models import Challenge
from games.race import actions
from games.race.models import Race
from tests.support import races
from tests.support.catalogues import list_deals
from tests.support.circles import client_of
from tests.support.plays import act, start, win_at_once

WEEK = 7 * 24 * 3600


@pytest.fixture
def send(member_client, home, finch):
    def post(**form):
        return member_client.post(f"{home}challenges/", {"member": finch.pk, **form}, follow=True)

    return post


def states(*players):
    return [challenges.duels_of(player)[0].state for player in players]


def test_both_see_a_deal_waiting_and_how_it_ended(send, member_client, member, finch, robin, home):
    list_deals(9)
    for _ in range(2):
        assert "You challenged finch" in send(variant="adelaide").text
    number, rival = int(Challenge.objects.get().deal), client_of(finch)
    for page in (home, "/circles/"):
        assert f'href="/play/adelaide/{number}/">Play' in rival.get(page).text
    assert "challenged" not in client_of(robin).get(home).text
    assert "challenged you to Adelaide" in rival.get("/daily/").text

    act(start(member, number=number), "d", "resign")
    assert states(member, finch) == ["waiting", "waiting"]
    win_at_once(start(finch, number=number))
    win_at_once(start(member, number=number))  # A second try does not count.
    assert "finch beat you" in member_client.get(home).text
    assert "challenged" not in rival.get("/daily/").text
    assert "You beat wren" in rival.get(home).text


def test_a_challenger_stands_on_a_game_played_before(send, member, finch):
    win_at_once(start(member, number=1234))
    win_at_once(start(finch, number=1234))
    send(variant="adelaide", deal=" #1,234")
    assert states(finch) == ["waiting"]
    act(start(finch, number=1234), "d", "resign")
    assert states(member, finch) == ["won", "lost"]


def test_a_challenge_lapses_after_a_week(send, member, finch, time_machine):
    win_at_once(start(member))
    send(variant="adelaide", deal=1)
    time_machine.shift(WEEK + 1)
    win_at_once(start(finch))
    assert states(member, finch) == ["lapsed", "lapsed"]


def test_a_race_is_kept_for_the_two_and_its_end_is_shown(send, member, finch, robin, home):
    for _ in range(2):
        send(mode="simultaneous")
    race = Challenge.objects.get().race
    assert race.get_absolute_url() in client_of(finch).get(home).text
    assert client_of(robin).post(f"{race.get_absolute_url()}join/").status_code == 403
    for player in (member, finch):
        actions.look(player, race.pk)
    races.act(member, race.pk, "resign")
    assert states(member, finch) == ["lost", "won"]


@pytest.mark.parametrize("form", [{"mode": "turns"}, {"variant": "adelaide", "deal": 1}])
def test_declining_is_seen_by_both(send, member, finch, robin, home, form):
    send(**form)
    decline = f"{home}challenges/{Challenge.objects.get().pk}/call-off/"
    assert "no such challenge" in client_of(robin).post(decline, follow=True).text
    for _ in range(2):
        assert "is called off" in client_of(finch).post(decline, follow=True).text
    assert states(member, finch) == ["called_off", "called_off"]
    assert not Race.objects.filter(ended_at=None).exists()


def test_a_challenge_that_has_been_taken_up_cannot_be_withdrawn(send, member_client, finch, home):
    send(variant="adelaide", deal=1)
    act(start(finch), "d")
    withdraw = f"{home}challenges/{Challenge.objects.get().pk}/call-off/"
    assert "too late" in member_client.post(withdraw, follow=True).text


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({"variant": "adelaide", "deal": "x"}, "is not a deal number"),
        ({"variant": "adelaide"}, "being prepared"),
        ({"mode": "blitz"}, "is not a form of race"),
        ({"mode": "turns", "member": "x"}, "Choose a member"),
        ({"mode": "turns", "member": 10**30}, "not another member"),
    ],
)
def test_a_bad_challenge_names_its_cause(send, form, reason):
    assert reason in send(**form).text
    assert not Challenge.objects.exists()


def test_the_owner_sets_the_deal_of_the_week_from_its_page(
    member_client, member, finch, robin, home, make_member, time_machine
):
    share = "/circles/deals/adelaide/7/"
    assert share in member_client.get("/deals/adelaide/7/").text
    assert "deal of the week" in member_client.get(share).text
    assert "deal of the week" not in client_of(finch).get(share).text
    for number in (6, 7):
        member_client.post(f"{home}deal/set/", {"variant": "adelaide", "deal": number})
    assert "Adelaide, deal 7" in client_of(finch).get(home).text

    act(start(member, number=7), "d", "resign")
    for player in (finch, make_member("outsider")):
        win_at_once(start(player, number=7))
    time_machine.shift(WEEK)
    win_at_once(start(robin, number=7))
    assert "Adelaide, deal 7" not in member_client.get(home).text
    table = member_client.get(f"{home}deal/?week=2027-03-03").context["page"]
    assert [game.player for game in table] == [finch, member]
