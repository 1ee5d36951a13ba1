"""Telling a long history, which is work for a worker, from one that a request can go through."""

from typing import Any

from django.db.models import CASCADE, ManyToOneRel, QuerySet

from games.accounts.models import Player

BATCH = 200


def full_batch(player: Player) -> QuerySet[Any] | None:
    """BATCH of the player's rows from one table, or None if no table holds as many."""
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.on_delete is CASCADE:
            rows = relation.field.model._base_manager.filter(**{relation.field.name: player})
            keys = list(rows.order_by().values_list("pk", flat=True)[:BATCH])
            if len(keys) == BATCH:
                return rows.filter(pk__in=keys)
    return None
