import random

import pytest
from django.test import Client

from games.daily import streak_table, streaks
from games.daily.streaks import Run
from games.play import services
from solver.rules import VARIANTS
from tests.support.dailies import DAY, MONDAY, begin, enter, local, make_board, win_today
from tests.support.plays import act, win_at_once

pytestmark = pytest.mark.usefixtures("monday")


def have_won(player, pattern, key="adelaide"):
    """A letter for each day up to today: W for won, . for not."""
    for back, letter in enumerate(reversed(pattern)):
        if letter == "W":
            enter(player, make_board(key, MONDAY - back * DAY))
    streaks.rebuild(player.pk)


def day_by_day(pattern):
    """The rules, followed as a player would with a pencil."""
    current = longest = freezes = 0
    for index, letter in enumerate(pattern):
        if letter == "W":
            current += 1
            longest = max(longest, current)
            freezes += current % 7 == 0 and freezes < 2
        elif index == len(pattern) - 1:
            break
        elif freezes:
            freezes -= 1
        else:
            current = 0
    return Run(current, longest, freezes, pattern.endswith("W"))


@pytest.mark.parametrize(
    ("pattern", "current", "longest", "freezes"),
    [
        (".", 0, 0, 0),
        ("WW.", 2, 2, 0),
        ("WW..", 0, 2, 0),
        ("WWW.W", 1, 3, 0),
        ("W" * 7, 7, 7, 1),
        ("W" * 7 + "..", 7, 7, 0),
        ("W" * 7 + "...", 0, 7, 0),
        ("W" * 7 + ".W", 8, 8, 0),
        ("W" * 7 + "..W", 1, 7, 0),
        ("W" * 21, 21, 21, 2),
        ("W" * 21 + "..W", 22, 22, 0),
        ("W" * 21 + "...W", 1, 21, 0),
        ("W" * 10 + ".WWWW", 14, 14, 1),
    ],
)
def test_streaks_and_freezes(member, pattern, current, longest, freezes):
    have_won(member, pattern)
    assert streaks.streaks_of(member)[""] == Run(current, longest, freezes, pattern[-1] == "W")


def test_a_400_day_history_gives_the_same_streak_on_every_device(member, time_machine):
    pattern = "".join(random.Random(5).choices("W.", [9, 1], k=370)) + "W" * 30
    have_won(member, pattern)
    expected = day_by_day(pattern)

    for path in ("/daily/", "/players/wren/"):
        device = Client()
        device.force_login(member.user)
        assert f"data-streak>{expected.current}<" in device.get(path).text
    for idle in range(5):
        time_machine.move_to(local(MONDAY + idle * DAY))
        assert streaks.streaks_of(member)["adelaide"] == day_by_day(pattern + "." * idle)


def test_any_board_keeps_the_overall_streak_and_each_variant_has_its_own(member):
    have_won(member, "W.W.")
    have_won(member, ".WW.", "outback")
    runs = streaks.streaks_of(member)
    assert [runs[key].current for key in ("", "adelaide", "outback", "roosevelt")] == [3, 1, 2, 0]


def test_an_assisted_win_counts_and_a_loss_does_not(member):
    act(begin(member, "outback"), "d", "resign")
    assert streaks.streaks_of(member)[""].current == 0
    game = begin(member)
    services.mark_assisted(game)
    win_at_once(game)
    win_today(member, "lady-jane")
    assert streaks.streaks_of(member)[""].current == 1


def test_the_calendar_shows_wins_and_the_days_that_freezes_bridged(member):
    have_won(member, "W" * 14 + ".W..")
    have_won(member, "W..", "outback")
    shown = [((MONDAY - day.day).days, day.wins, day.frozen) for day in streaks.calendar(member)]
    assert shown[-4:] == [(4, 1, False), (3, 0, True), (2, 2, False), (1, 0, True)]
    assert len(streaks.calendar(member, VARIANTS["outback"])) == 1


def test_the_table_pages_through_ties_and_drops_broken_streaks(make_member):
    patterns = {"ash": "WW", "birch": "WWW.", "cedar": "WW", "elm": "WWWW..", "fir": "W"}
    players = {name: make_member(name) for name in patterns}
    for name, pattern in patterns.items():
        have_won(players[name], pattern)

    first = streak_table.table(players["fir"], size=2)
    second = streak_table.table(None, cursor=first.next, size=2)
    rows = [(row.place, row.name, row.days) for row in first.rows + second.rows]
    assert rows == [(1, "birch", 3), (2, "ash", 2), (2, "cedar", 2), (4, "fir", 1)]
    assert (first.mine.place, first.players, second.next) == (4, 4, None)
    assert streak_table.table(None, longest=True).rows[0].name == "elm"
    assert streak_table.table(None, VARIANTS["outback"]).rows == []


@pytest.mark.parametrize("flag", ["private", "name_hidden"])
def test_the_table_names_no_private_or_hidden_player(client, member, flag):
    have_won(member, "W")
    assert "/players/wren/" in client.get("/streaks/").text
    setattr(member, flag, True)
    member.save()
    assert "wren" not in client.get("/streaks/").text
