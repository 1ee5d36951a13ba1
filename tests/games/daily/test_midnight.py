from datetime import date, timedelta
from itertools import groupby

import pytest

from games.common.errors import BadInput
from games.daily import attempts, days, rankings, streaks
from games.daily.models import Attempt
from games.play import services
from tests.support.dailies import DAY, MONDAY, begin, local, make_board, win_today
from tests.support.plays import act, win_at_once

TUESDAY = MONDAY + DAY

CLOCK_CHANGES = [
    ("Australia/Adelaide", date(2027, 4, 4), 25),
    ("Australia/Adelaide", date(2027, 10, 3), 23),
    ("America/New_York", date(2027, 3, 14), 23),
    ("America/New_York", date(2027, 11, 7), 25),
    ("Europe/London", date(2027, 3, 28), 23),
    ("Europe/London", date(2027, 10, 31), 25),
    ("America/Havana", date(2027, 3, 14), 23),  # Here the clocks change at midnight itself.
    ("America/Havana", date(2027, 11, 7), 25),
]


@pytest.fixture
def late_game(member, time_machine):
    """Begun on Monday at 23:59. It is now Tuesday, 00:01."""
    time_machine.move_to(local(MONDAY, 23, 59), tick=False)
    game = begin(member)
    time_machine.shift(120)
    make_board()
    return game


@pytest.mark.parametrize(("zone", "day", "hours"), CLOCK_CHANGES)
def test_clock_changes_skip_and_repeat_no_board_and_break_no_streak(
    member, settings, time_machine, zone, day, hours
):
    settings.DAILY_TIME_ZONE = zone
    time_machine.move_to(local(day - DAY, 0), tick=False)
    seen = []
    for _ in range(2 * (24 + hours + 24)):
        if days.today() not in seen:
            win_today(member)
        seen.append(days.today())
        time_machine.shift(1800)

    lengths = [(each, len(list(halves)) / 2) for each, halves in groupby(seen)]
    assert lengths == [(day - DAY, 24), (day, hours), (day + DAY, 24)]
    assert streaks.streaks_of(member)[""].current == 3
    assert days.closes_at(day - DAY).timestamp() - local(day, 0) == 3600


def test_begun_at_2359_and_won_at_0001_counts_for_its_own_day(member, late_game):
    win_at_once(late_game)
    entry = rankings.ranking(make_board(day=MONDAY), member).mine
    assert (entry.won, entry.elapsed) == (True, timedelta(minutes=2))
    assert [day.day for day in streaks.calendar(member)] == [MONDAY]
    assert streaks.streaks_of(member)[""] == streaks.Run(current=1, longest=1, won_today=False)
    assert attempts.todays_boards(member)[0].state == "new"


def test_a_reload_after_midnight_keeps_the_game_and_leaves_the_new_board(member_client, late_game):
    assert str(late_game.pk) in member_client.get("/daily/adelaide/").text
    assert "/daily/adelaide/2027-03-01/play/" in member_client.get("/daily/").text
    assert Attempt.objects.count() == 1


def test_both_days_attempts_can_be_reached(member, member_client, late_game):
    new_game = begin(member)
    assert str(new_game.pk) in member_client.get("/daily/adelaide/").text
    assert str(late_game.pk) in member_client.get("/daily/adelaide/2027-03-01/play/").text


def test_yesterdays_win_may_arrive_after_todays(member, time_machine):
    time_machine.move_to(local(MONDAY - DAY))
    win_today(member)
    time_machine.move_to(local(MONDAY, 23, 50))
    late_game = begin(member)
    time_machine.move_to(local(TUESDAY, 0, 10))
    assert streaks.streaks_of(member)[""].current == 1  # Monday is not missed yet.

    win_today(member, "lady-jane")
    win_at_once(late_game)
    runs = streaks.streaks_of(member)
    assert [runs[key].current for key in ("", "adelaide", "lady-jane")] == [3, 2, 1]


def test_after_the_hour_of_grace_the_attempt_ranks_as_it_stood(
    member, member_client, late_game, time_machine
):
    game = act(late_game, "d")
    time_machine.move_to(local(TUESDAY, 1))
    with pytest.raises(BadInput, match="over"):
        act(game, "d")
    assert "Start the clock" in member_client.get("/daily/adelaide/").text

    services.close_overdue_dailies()
    entry = rankings.ranking(make_board(day=MONDAY), member).mine
    assert (entry.playing, entry.score) == (False, game.score)
    assert entry.elapsed == timedelta(minutes=61)
