"""Everything that changes a player's games waits for that player's lock."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction
from django.utils import timezone

from games.accounts.players import lock_player
from games.common.errors import BadInput, Forbidden, Stale
from games.play import actions, log, services
from games.play.models import Game, Status
from tests.support.plays import act, start
from tests.support.servers import wait_for


def give_up(game):
    services.end_game(game, Status.RESIGNED, timezone.now())


def undo(game):
    act(game, "undo")


def is_a_lock_awaited():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()[0]


@pytest.mark.parametrize(("change", "refusal"), [(give_up, BadInput), (undo, Stale)])
def test_a_move_waits_for_the_lock_and_sees_what_its_holder_did(
    postgres_only, transactional_db, guest, change, refusal
):
    game = act(start(guest), "d")

    def turn():
        try:
            actions.act(guest, game.pk, ["d"], game.version)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        held = services.lock_game(guest, game.pk)
        turning = pool.submit(turn)
        wait_for(is_a_lock_awaited, 10)
        change(held)
    with pytest.raises(refusal):
        turning.result()
    game.refresh_from_db()
    assert [entry.action for entry in log.entries(game)].count("d") == 1


@pytest.mark.parametrize(
    "change",
    [
        lambda game: start(game.player, number=2),
        lambda game: services.open_game(game.player, game.rules, 2),
        lambda game: services.mark_solution_seen(game.player, game.rules, 2),
        services.mark_assisted,
    ],
)
def test_a_change_that_meets_a_deletion_is_refused(postgres_only, transactional_db, guest, change):
    game = start(guest)

    def run():
        try:
            change(game)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        held = lock_player(guest.pk)
        running = pool.submit(run)
        wait_for(is_a_lock_awaited, 10)
        held.delete()
    with pytest.raises(Forbidden, match="closed your account"):
        running.result()
    assert not Game.objects.exists()
