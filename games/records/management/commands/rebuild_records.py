from typing import Any

from django.core.management.base import BaseCommand

from games.accounts.models import Player
from games.records import tally


class Command(BaseCommand):
    help = "Derive records, rankings and streaks from the games again. The site may stay up."

    def handle(self, *args: Any, **options: Any) -> None:
        ids = list(Player.objects.order_by("pk").values_list("pk", flat=True))
        for done, player_id in enumerate(ids, 1):
            tally.rebuild(player_id)
            if done % 1000 == 0:
                self.stderr.write(f"{done:,} of {len(ids):,} players", style_func=str)
        self.stdout.write(f"Rebuilt the records of {len(ids):,} players.")
