"""What public lists share: cursors, names, and counts that are costly only when they are large."""

import re
from collections.abc import Callable
from typing import TypeVar

from django.core.cache import cache

from games.accounts.models import Player
from games.common.errors import BadInput

PAGE_SIZE = 25
BAD_CURSOR = "That is not a place in this list. Start again from its first page."

_CURSOR = re.compile(r"([0-9]{1,19})\.([0-9]{1,18})")
_CROWD = 10_000
_CROWD_SECONDS = 20

Key = TypeVar("Key")


def parse_cursor(text: str) -> tuple[int, int]:
    """The sort value and id of a page's first row."""
    match = _CURSOR.fullmatch(text)
    if match is None or int(match[1]) >= 2**63:
        raise BadInput(BAD_CURSOR, code="bad_cursor")
    return int(match[1]), int(match[2])


def profile_name(player: Player) -> str | None:
    """The name in the address of the player's profile, if others may open it."""
    if player.user is None or player.private or player.name_hidden:
        return None
    return player.user.username


def crowd_counts(name: str, count: Callable[[], dict[Key, int]]) -> dict[Key, int]:
    """Counts of a few players are always fresh; those of a crowd are kept for some seconds."""
    counts = cache.get(f"daily:counts:{name}")
    if counts is None:
        counts = count()
        if sum(counts.values()) >= _CROWD:
            cache.set(f"daily:counts:{name}", counts, _CROWD_SECONDS)
    return counts
