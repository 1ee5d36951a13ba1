"""A casual clock counts only time at the table. A daily's never stops."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.play import services
from tests.support.plays import act, start


@pytest.fixture(autouse=True)
def _still_time(time_machine):
    time_machine.move_to(timezone.now(), tick=False)


def test_it_stops_after_five_idle_minutes(guest, time_machine):
    game = act(start(guest), "d")
    time_machine.shift(timedelta(minutes=4))
    game = act(game, "d")
    time_machine.shift(timedelta(hours=9))
    assert (game.clock, game.clock_runs) == (timedelta(minutes=9), False)
    game = act(game, "d")
    time_machine.shift(10)
    assert act(game, "resign").elapsed == timedelta(minutes=9, seconds=10)


def test_a_game_left_with_no_table_open_does_not_age(guest, time_machine):
    game = act(start(guest), "d")
    time_machine.shift(20)
    services.leave_table(guest, game.pk)
    time_machine.shift(timedelta(hours=9))
    game = services.return_to_table(guest, game.pk)
    time_machine.shift(3)
    assert (game.clock, game.version) == (timedelta(seconds=23), 1)


@pytest.mark.parametrize("texts", [[], ["d", "pause"], ["d", "resign"]])
def test_coming_back_starts_no_clock_that_was_not_running(guest, texts):
    assert not services.return_to_table(guest, act(start(guest), *texts).pk).clock_runs


def test_a_game_given_up_by_the_next_deal_ends_with_its_own_time(guest, time_machine):
    left = act(start(guest), "d")
    time_machine.shift(timedelta(days=2))
    act(start(guest, number=2), "d")
    left.refresh_from_db()
    assert left.elapsed == timedelta(minutes=5)


def test_a_dailys_goes_on(member, time_machine):
    game = act(start(member, closes_at=timezone.now() + timedelta(days=1)), "d")
    services.leave_table(member, game.pk)
    time_machine.shift(timedelta(hours=9))
    assert act(game, "resign").elapsed == timedelta(hours=9)
