"""The daily in a player's data download. Each attempt's result is that of its game."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from games.accounts import export
from games.accounts.models import Player
from games.daily import streaks


@export.section("daily_attempts")
def daily_attempts(player: Player) -> Iterator[dict[str, Any]]:
    rows = player.attempts.order_by("pk").values_list("board__day", "board__variant", "game")
    for day, variant, game in rows:
        yield {"day": day, "variant": variant, "game": game}


@export.section("daily_streaks")
def daily_streaks(player: Player) -> Iterator[dict[str, Any]]:
    for key, run in streaks.streaks_of(player).items():
        if run.longest:
            yield {"variant": key or None, **asdict(run)}
