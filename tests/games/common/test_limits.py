from datetime import UTC, datetime

import pytest
import time_machine

from games.common.errors import RateLimited
from games.common.limits import Limit


def test_a_limit_is_per_player_names_itself_and_lifts_with_the_minute():
    limit = Limit("waves", 2)
    with time_machine.travel(datetime(2030, 1, 1, 0, 0, 45, tzinfo=UTC), tick=False) as clock:
        for who in (1, 1, 2):
            limit.spend(who)
        with pytest.raises(RateLimited, match="2 waves per minute") as refusal:
            limit.spend(1)
        assert refusal.value.retry_after == 15
        clock.shift(15)
        limit.spend(1)


def test_a_batched_limit_never_refuses_early_and_then_keeps_refusing():
    limit = Limit("blinks", 20, batch=5)
    with time_machine.travel(datetime(2030, 1, 1, tzinfo=UTC), tick=False):
        for _ in range(24):
            limit.spend(1)
        for _ in range(3):
            with pytest.raises(RateLimited, match="20 blinks per minute"):
                limit.spend(1)
        limit.spend(2)


@pytest.mark.parametrize("batch", [1, 5])
def test_many_can_be_spent_at_once(batch):
    limit = Limit(f"nods by {batch}", 20, batch=batch)
    with time_machine.travel(datetime(2030, 1, 1, tzinfo=UTC), tick=False):
        limit.spend(1, 20)
        with pytest.raises(RateLimited):
            limit.spend(1, 7)
