"""Pack the logs of ended games. Each batch commits, so a run that is stopped resumes."""

from itertools import groupby
from operator import attrgetter
from typing import Any
from uuid import UUID

from django.db import migrations, transaction

from games.play import packing

BATCH = 200


def pack_ended_games(apps: Any, editor: Any) -> None:
    database = editor.connection.alias
    games, steps, logs = (
        apps.get_model("play", name).objects.using(database)
        for name in ("Game", "Step", "PackedLog")
    )
    unpacked = games.exclude(status="playing").filter(packed_log=None).order_by("pk")
    batch = [UUID(int=0)]
    while batch := list(unpacked.filter(pk__gt=batch[-1]).values_list("pk", flat=True)[:BATCH]):
        stored = steps.filter(game__in=batch)
        fields = ("game", "action", "line", "snapshot", "twins", "key")
        rows = stored.order_by("game", "version").values_list(*fields, named=True)
        with transaction.atomic(database):
            logs.bulk_create(
                logs.model(game_id=game, data=packing.pack(packing.summarize(list(history))))
                for game, history in groupby(rows, attrgetter("game"))
            )
            stored.delete()


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("play", "0003_derive_results")]

    operations = [migrations.RunPython(pack_ended_games)]
