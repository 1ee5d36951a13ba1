"""Rate limits, counted in the cache so that they hold across processes."""

import time
from dataclasses import dataclass

from django.core.cache import cache

from games.common.errors import RateLimited

_PERIODS = {60: "minute", 3600: "hour"}


@dataclass(frozen=True)
class Limit:
    """At most `count` of something in each clock minute or hour."""

    what: str
    count: int
    seconds: int = 60

    def spend(self, who: object) -> None:
        """Count one for a player id or an address; raise RateLimited past the limit."""
        window, gone = divmod(int(time.time()), self.seconds)
        key = f"limit:{self.what.replace(' ', '-')}:{who}:{window}"
        try:
            spent = cache.incr(key)
        except ValueError:
            spent = 1 if cache.add(key, 1, 2 * self.seconds) else cache.incr(key)
        if spent > self.count:
            wait = self.seconds - gone
            raise RateLimited(
                f"The limit is {self.count:,} {self.what} per {_PERIODS[self.seconds]}. "
                f"Try again in {wait} s.",
                retry_after=wait,
            )


ACTIONS = Limit("actions", 6000)
HINTS = Limit("hint requests", 6000)
NEW_GAMES = Limit("new games", 300)
SEARCHES = Limit("fresh searches", 60)
NEW_GUESTS = Limit("new guests from one address", 600)
