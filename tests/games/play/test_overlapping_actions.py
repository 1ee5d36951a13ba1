"""A move is read without the player's lock, so something else may get in before it is saved."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction
from django.utils import timezone

from games.common.errors import BadInput, Stale
from games.play import actions, services
from games.play.models import Status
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
            actions.act(guest, game.pk, "d", game.version)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        held = services.lock_game(guest, game.pk)
        turning = pool.submit(turn)
        wait_for(is_a_lock_awaited, 10)
        change(held)
    with pytest.raises(refusal):
        turning.result()
    assert game.steps.filter(action="d").count() == 1
