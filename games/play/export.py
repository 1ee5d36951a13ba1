"""Solo games in a player's data download. Positions stay out: they hold the unturned cards."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Prefetch

from games.accounts import export
from games.accounts.models import Player
from games.play.models import SeenSolution, Step


@export.section("games")
def games(player: Player) -> Iterator[dict[str, Any]]:
    log = Prefetch("steps", Step.objects.order_by("version"))
    for game in player.games.order_by("created_at").prefetch_related(log).iterator(chunk_size=20):
        yield {
            "id": game.pk,
            "variant": game.variant,
            "deal": game.public_deal,
            "daily": game.is_daily,
            "status": game.status,
            "cards_home": game.score,
            "moves": game.moves,
            "seconds": round(game.clock.total_seconds(), 3),
            "assisted": game.assisted,
            "hidden": game.hidden,
            "created_at": game.created_at,
            "ended_at": game.ended_at,
            "log": [{"action": step.action, "moves": step.line} for step in game.steps.all()],
        }


@export.section("solutions_seen")
def solutions_seen(player: Player) -> Iterator[dict[str, Any]]:
    for seen in SeenSolution.objects.filter(player=player).order_by("pk"):
        yield {"variant": seen.variant, "deal": seen.deal}
