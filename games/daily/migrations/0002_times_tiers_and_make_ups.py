from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def fill(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Boards take the times that the zone gave them until now, and keep them from here on."""
    database, now = schema_editor.connection.alias, timezone.now()
    boards, attempts, streaks = (
        apps.get_model("daily", name).objects.using(database)
        for name in ("Board", "Attempt", "Streak")
    )

    def midnight(day: date) -> datetime:
        return datetime.combine(day, time(), ZoneInfo(settings.DAILY_TIME_ZONE)).astimezone(UTC)

    for day in set(boards.values_list("day", flat=True)):
        boards.filter(day=day).update(
            opens_at=midnight(day),
            closes_at=midnight(day + timedelta(days=1)) + timedelta(hours=1),
            has_tiers=midnight(day) > now,
        )
    attempts.filter(game__assisted=True).update(tier=2)
    streaks.update(expires_at=now)


class Migration(migrations.Migration):
    dependencies = [("daily", "0001_initial")]

    operations = [
        migrations.RemoveIndex("attempt", "ranking"),
        migrations.RemoveConstraint("attempt", "one_attempt"),
        migrations.RenameField("attempt", "merit", "sort_key"),
        migrations.AddField(
            "attempt",
            "tier",
            models.PositiveSmallIntegerField(
                choices=[(0, "Clean"), (1, "Unassisted"), (2, "Assisted")], default=1
            ),
        ),
        migrations.AddField("board", "opens_at", models.DateTimeField(null=True)),
        migrations.AddField("board", "closes_at", models.DateTimeField(null=True)),
        migrations.AddField(
            "board",
            "has_tiers",
            models.BooleanField(
                default=True,
                help_text="Clean games rank first, and programs last. Not so in release 1.0.",
            ),
        ),
        migrations.AddField(
            "streak",
            "expires_at",
            models.DateTimeField(
                help_text="When time alone may change it. Empty for a broken streak.", null=True
            ),
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
