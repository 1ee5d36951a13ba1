"""Fill in, from the logs, what games did not yet record."""

from typing import Any

from django.db import migrations
from django.db.models import Count, Exists, OuterRef, Subquery
from django.utils import timezone

SAME_DEAL = {name: OuterRef(name) for name in ("player", "variant", "deal")}


def derive(apps: Any, editor: Any) -> None:
    games, steps, helps, analyses = (
        apps.get_model("play", name).objects.using(editor.connection.alias)
        for name in ("Game", "Step", "Assistance", "Analysis")
    )
    for action, counter in (("undo", "undos"), ("restart", "restarts")):
        taken = steps.filter(game=OuterRef("pk"), action=action)
        count = taken.values("action").annotate(count=Count("*")).values("count")
        games.filter(Exists(taken)).update(**{counter: Subquery(count)})

    earlier = games.filter(**SAME_DEAL, touched=True, created_at__lt=OuterRef("created_at"))
    games.filter(Exists(earlier)).update(first_try=False)

    assisted = games.filter(assisted=True).order_by("ended_at")
    helps.bulk_create(
        (
            helps.model(player_id=player, variant=variant, deal=deal, since=ended or timezone.now())
            for player, variant, deal, ended in assisted.values_list(*SAME_DEAL, "ended_at")
        ),
        batch_size=1000,
        ignore_conflicts=True,
    )
    games.filter(Exists(helps.filter(**SAME_DEAL)), status="playing").update(assisted=True)

    # These ran against the clock, perhaps on a busy machine, so they may be searched again.
    analyses.filter(verdict="unknown").update(seconds=0)


class Migration(migrations.Migration):
    dependencies = [("play", "0002_fair_results")]

    operations = [migrations.RunPython(derive)]
