from datetime import timedelta

import time_machine
from django.utils import timezone

from games.play import services
from games.play.models import Game
from tests.support.plays import act, start


def later(**delta):
    return time_machine.travel(timezone.now() + timedelta(**delta))


def test_only_untouched_games_are_pruned(guest):
    played, _ = act(start(guest), "d"), start(guest, number=2)
    with later(days=31):
        fresh = start(guest, number=3)
        services.prune_untouched_games()
    assert set(Game.objects.all()) == {played, fresh}


def test_an_abandoned_daily_is_closed_as_of_its_deadline(member):
    game = act(start(member, closes_at=timezone.now() + timedelta(hours=1)), "d")
    with later(hours=5):
        services.close_overdue_dailies()
    game.refresh_from_db()
    assert (game.status, game.ended_at) == ("resigned", game.closes_at)
